// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {LockedLiquidity} from "./IThroneLauncher.sol";
import {ChallengeInfo, Position, Reign, TickerInfo} from "./IThroneRegistry.sol";

/// @notice Where and when an answer was read, and from what code.
struct Context {
    uint64 chainId;
    uint64 time;
    uint64 l2Block;
    uint64 minReign;
    uint64 tickerCount;
    uint64 challengeCount;
    bytes32 registryCodeHash;
    bytes32 hookCodeHash;
    bytes32 launcherCodeHash;
    bytes32 lensCodeHash;
    bytes32 poolManagerCodeHash;
}

/// @notice What a token says of itself now. Untrusted. A value means nothing unless its flag is set.
struct TokenFacts {
    string name;
    string symbol;
    uint8 decimals;
    uint256 totalSupply;
    bool nameOk;
    bool symbolOk;
    bool decimalsOk;
    bool totalSupplyOk;
}

/// @notice A ticker's pool. Only `key` is set while `exists` is false.
struct PoolFacts {
    bool exists;
    PoolKey key;
    PoolId id;
    uint16 cutBps;
    // As the PoolManager has them: anyone can push the price above `locked.tickUpper`, where there is no liquidity.
    uint160 sqrtPriceX96;
    int24 tick;
    uint128 liquidity;
    // Uniswap's own fee in millionths: the low 12 bits for buys, the high 12 for sells.
    uint24 protocolFee;
    LockedLiquidity locked;
    // True if the locked position is the pool's only one, so that these facts price any swap exactly.
    bool soleLiquidity;
}

/// @notice A ticker's fees in one currency. Claimed is `accrued - unclaimed`, once `termsRead == termCount`.
/// Until then, add the hook's `crownUnclaimed` from term `termsRead` on to `unclaimed`.
struct FeeTotals {
    uint256 accrued;
    uint256 unclaimed;
    uint64 termCount;
    uint64 termsRead;
}

struct ReignRow {
    uint64 index;
    Reign reign;
    uint256 earnedEth;
    uint256 earnedToken;
}

/// @notice A challenge, with the viewer's part in it.
struct ChallengeRow {
    ChallengeInfo info;
    Position position;
    uint256 claimable;
}

struct ViewerFacts {
    uint256 ethBalance;
    uint256 tokenBalance;
    bool tokenBalanceOk;
    // From all the viewer's thrones, since one claim pays them together.
    uint256 owedEth;
    uint256 owedToken;
}

/// @notice All of a ticker's page. Only `context` and `validSymbol` are set while `registered` is false.
struct TickerPage {
    Context context;
    bool validSymbol;
    bool registered;
    TickerInfo info;
    TokenFacts token;
    PoolFacts pool;
    FeeTotals ethFees;
    FeeTotals tokenFees;
    // Both newest first: `reigns[0]` is in progress and `challenges[0]`, if any, is the latest.
    ReignRow[] reigns;
    ChallengeRow[] challenges;
    ViewerFacts viewer;
}

/// @notice A line of the directory. All zero if the ticker is not registered.
struct TickerRow {
    TickerInfo info;
    TokenFacts token;
    bool hasPool;
    bool launched;
    uint256 accruedEth;
    uint256 accruedToken;
    ChallengeInfo latestChallenge;
}

/// @notice A throne that a wallet holds, or one whose token it is still owed.
struct Holding {
    TickerRow row;
    uint256 owedToken;
}

/// @title Everything a page needs, in one call
/// @notice View-only, and trusted by no other contract. Each read of a token is capped in gas and size, and each
/// `limit` is cut to `MAX_ROWS`, so every answer is bounded. A `viewer` may be zero.
interface IThroneLens {
    function MAX_ROWS() external view returns (uint256);

    function context() external view returns (Context memory);

    /// @notice The page of `symbol`, in any letter case, with up to `limit` reigns and as many challenges.
    function tickerPage(string calldata symbol, address viewer, uint256 limit) external view returns (TickerPage memory);

    /// @notice The reigns with an index below `before`, newest first.
    function reigns(bytes32 ticker, uint256 before, uint256 limit) external view returns (ReignRow[] memory);

    /// @notice Challenge `fromId` and the earlier ones of its ticker, newest first. Go on from the last `previousId`.
    function challenges(uint256 fromId, address viewer, uint256 limit) external view returns (ChallengeRow[] memory);

    /// @notice One challenge. Its status is `None` if the id is unused.
    function challenge(uint256 id, address viewer) external view returns (ChallengeRow memory);

    /// @notice What any address says of itself as a token, and the ticker it is registered under, if any.
    function lookupToken(address token) external view returns (TokenFacts memory facts, TickerRow memory row);

    /// @notice A page of the directory, after `skip` tickers counted from the newest or from the oldest.
    function tickers(uint256 skip, uint256 limit, bool newestFirst) external view returns (TickerRow[] memory);

    /// @notice The directory's lines for the first `MAX_ROWS` of these tickers, in the same order.
    function tickerRows(bytes32[] calldata list) external view returns (TickerRow[] memory);

    /// @notice Up to `limit` symbols, at most 2,000, from index `start` in order of registration, joined by spaces.
    function symbols(uint256 start, uint256 limit) external view returns (string memory joined, uint256 total);

    /// @notice Live challenges from `fromId` on (0 for the first page), earliest deadline first.
    /// @param staking True for those that still take stakes, false for those that wait to be finalized.
    /// @return rows The page.
    /// @return nextId The `fromId` of the next page, or zero after the last.
    function liveChallenges(bool staking, uint256 fromId, uint256 limit)
        external
        view
        returns (ChallengeInfo[] memory rows, uint256 nextId);

    /// @notice Searches up to `scan` tickers, at most 400, from index `start`, for the wallet's thrones and fees.
    /// @return rows What was found. The search stops early at `MAX_ROWS`.
    /// @return owedEth The wallet's ETH fees from all thrones, past and present.
    /// @return next The `start` of the next page. The search is complete when it reaches `tickerCount`.
    function holdings(address wallet, uint256 start, uint256 scan)
        external
        view
        returns (Holding[] memory rows, uint256 owedEth, uint256 next);

    /// @notice Searches up to `scan` challenges, at most 1,000, from `fromId` down (0 for the newest), for the wallet's
    /// stakes, claimed or not.
    /// @return rows What was found. The search stops early at `MAX_ROWS`.
    /// @return nextId The `fromId` of the next page, or zero after the last.
    function stakes(address wallet, uint256 fromId, uint256 scan)
        external
        view
        returns (ChallengeRow[] memory rows, uint256 nextId);
}
