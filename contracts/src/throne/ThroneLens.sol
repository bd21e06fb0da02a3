// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20, IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";

import {ICrownHook} from "./interfaces/ICrownHook.sol";
import {IThroneLauncher, LockedLiquidity} from "./interfaces/IThroneLauncher.sol";
import {
    ChallengeRow,
    Context,
    FeeTotals,
    Holding,
    IThroneLens,
    PoolFacts,
    ReignRow,
    TickerPage,
    TickerRow,
    TokenFacts,
    ViewerFacts
} from "./interfaces/IThroneLens.sol";
import {ChallengeInfo, IThroneRegistry, Position, TickerInfo} from "./interfaces/IThroneRegistry.sol";
import {BoundedRead} from "./libraries/BoundedRead.sol";
import {L2Block} from "./libraries/L2Block.sol";
import {Symbols} from "./libraries/Symbols.sol";

/// @notice See `IThroneLens`.
contract ThroneLens is IThroneLens {
    using SafeCast for uint256;
    using StateLibrary for IPoolManager;
    using Symbols for bytes16;

    // With these limits no answer costs more than 25 million gas, whatever the tokens do. Nor do `holdings` and `stakes`
    // together, or `tickerRows` and `symbols`, which a client asks for in one call.
    uint256 public constant MAX_ROWS = 50;
    uint256 private constant MAX_SYMBOLS = 2000;
    uint256 private constant MAX_TICKER_SCAN = 400;
    uint256 private constant MAX_CHALLENGE_SCAN = 1000;
    uint256 private constant MAX_TERMS = 1024;
    uint256 private constant MAX_TEXT = 128;
    address private constant ETH = address(0);

    IThroneLauncher private immutable LAUNCHER;
    IThroneRegistry private immutable REGISTRY;
    ICrownHook private immutable HOOK;
    IPoolManager private immutable POOL_MANAGER;

    constructor(IThroneLauncher launcher) {
        LAUNCHER = launcher;
        REGISTRY = launcher.REGISTRY();
        HOOK = launcher.HOOK();
        POOL_MANAGER = launcher.POOL_MANAGER();
    }

    /// @inheritdoc IThroneLens
    function context() public view returns (Context memory c) {
        c.chainId = uint64(block.chainid);
        c.time = uint64(block.timestamp);
        c.l2Block = uint64(L2Block.number());
        c.minReign = REGISTRY.MIN_REIGN();
        c.tickerCount = uint64(REGISTRY.tickerCount());
        c.challengeCount = uint64(REGISTRY.challengeCount());
        c.registryCodeHash = address(REGISTRY).codehash;
        c.hookCodeHash = address(HOOK).codehash;
        c.launcherCodeHash = address(LAUNCHER).codehash;
        c.lensCodeHash = address(this).codehash;
        c.poolManagerCodeHash = address(POOL_MANAGER).codehash;
    }

    /* ONE TICKER */

    /// @inheritdoc IThroneLens
    function tickerPage(string calldata symbol, address viewer, uint256 limit)
        external
        view
        returns (TickerPage memory page)
    {
        page.context = context();
        bytes16 packed = Symbols.pack(symbol);
        page.validSymbol = packed != 0;
        TickerInfo memory info = REGISTRY.tickerInfo(packed.toTicker());
        if (info.token == address(0)) return page;

        page.registered = true;
        page.info = info;
        page.token = _tokenFacts(info.token);
        page.pool = _poolFacts(info);
        page.ethFees = _feeTotals(info.ticker, ETH);
        page.tokenFees = _feeTotals(info.ticker, info.token);
        page.reigns = reigns(info.ticker, info.reignCount, limit);
        page.challenges = challenges(info.latestChallengeId, viewer, limit);
        if (viewer != address(0)) page.viewer = _viewerFacts(viewer, info.token);
    }

    /// @inheritdoc IThroneLens
    function reigns(bytes32 ticker, uint256 before, uint256 limit) public view returns (ReignRow[] memory rows) {
        TickerInfo memory info = REGISTRY.tickerInfo(ticker);
        before = _min(before, info.reignCount);
        rows = new ReignRow[](_min(before, _min(limit, MAX_ROWS)));
        for (uint256 i; i < rows.length; ++i) {
            uint256 index = before - 1 - i;
            rows[i] = ReignRow(
                index.toUint64(),
                REGISTRY.reign(ticker, index),
                HOOK.reignEarnings(ticker, index, ETH),
                HOOK.reignEarnings(ticker, index, info.token)
            );
        }
    }

    /// @inheritdoc IThroneLens
    function challenges(uint256 fromId, address viewer, uint256 limit)
        public
        view
        returns (ChallengeRow[] memory rows)
    {
        uint256[] memory ids = new uint256[](_min(limit, MAX_ROWS));
        uint256 found;
        for (ChallengeInfo memory info = REGISTRY.challengeInfo(fromId); info.id != 0 && found < ids.length;) {
            ids[found++] = info.id;
            info = REGISTRY.challengeInfo(info.previousId);
        }
        return _challengeRows(ids, found, viewer);
    }

    /// @inheritdoc IThroneLens
    function challenge(uint256 id, address viewer) public view returns (ChallengeRow memory) {
        return ChallengeRow(REGISTRY.challengeInfo(id), REGISTRY.position(id, viewer), REGISTRY.claimable(id, viewer));
    }

    /* DIRECTORY */

    /// @inheritdoc IThroneLens
    function lookupToken(address token) external view returns (TokenFacts memory facts, TickerRow memory row) {
        return (_tokenFacts(token), _tickerRow(REGISTRY.tickerOf(token)));
    }

    /// @inheritdoc IThroneLens
    function tickers(uint256 skip, uint256 limit, bool newestFirst) external view returns (TickerRow[] memory rows) {
        uint256 total = REGISTRY.tickerCount();
        skip = _min(skip, total);
        uint256 count = _min(total - skip, _min(limit, MAX_ROWS));
        bytes16[] memory page = REGISTRY.symbols(newestFirst ? total - skip - count : skip, count);
        rows = new TickerRow[](count);
        for (uint256 i; i < count; ++i) {
            rows[i] = _tickerRow(page[newestFirst ? count - 1 - i : i].toTicker());
        }
    }

    /// @inheritdoc IThroneLens
    function tickerRows(bytes32[] calldata list) external view returns (TickerRow[] memory rows) {
        rows = new TickerRow[](_min(list.length, MAX_ROWS));
        for (uint256 i; i < rows.length; ++i) {
            rows[i] = _tickerRow(list[i]);
        }
    }

    /// @inheritdoc IThroneLens
    function symbols(uint256 start, uint256 limit) external view returns (string memory joined, uint256 total) {
        return (Symbols.join(REGISTRY.symbols(start, _min(limit, MAX_SYMBOLS))), REGISTRY.tickerCount());
    }

    /// @inheritdoc IThroneLens
    function liveChallenges(bool staking, uint256 fromId, uint256 limit)
        external
        view
        returns (ChallengeInfo[] memory rows, uint256 nextId)
    {
        uint256 firstStaking = _firstStakingId();
        uint256 end = staking ? type(uint256).max : firstStaking;
        uint256[] memory ids = new uint256[](_min(limit, MAX_ROWS));
        uint256 found;
        nextId = REGISTRY.nextLiveChallenge(staking && fromId < firstStaking ? firstStaking : fromId);
        while (nextId != 0 && nextId < end && found < ids.length) {
            ids[found++] = nextId;
            nextId = REGISTRY.nextLiveChallenge(nextId + 1);
        }
        if (nextId >= end) nextId = 0;

        rows = new ChallengeInfo[](found);
        for (uint256 i; i < found; ++i) {
            rows[i] = REGISTRY.challengeInfo(ids[i]);
        }
    }

    /* PORTFOLIO */

    /// @inheritdoc IThroneLens
    function holdings(address wallet, uint256 start, uint256 scan)
        external
        view
        returns (Holding[] memory rows, uint256 owedEth, uint256 next)
    {
        bytes16[] memory page = REGISTRY.symbols(start, _min(scan, MAX_TICKER_SCAN));
        bytes32[] memory matches = new bytes32[](MAX_ROWS);
        uint256 found;
        for (next = start; next - start < page.length && found < MAX_ROWS; ++next) {
            bytes32 ticker = page[next - start].toTicker();
            if (REGISTRY.beneficiary(ticker) == wallet || HOOK.crownOwed(wallet, REGISTRY.token(ticker)) != 0) {
                matches[found++] = ticker;
            }
        }

        rows = new Holding[](found);
        for (uint256 i; i < found; ++i) {
            TickerRow memory row = _tickerRow(matches[i]);
            rows[i] = Holding(row, HOOK.crownOwed(wallet, row.info.token));
        }
        owedEth = HOOK.crownOwed(wallet, ETH);
    }

    /// @inheritdoc IThroneLens
    function stakes(address wallet, uint256 fromId, uint256 scan)
        external
        view
        returns (ChallengeRow[] memory rows, uint256 nextId)
    {
        nextId = REGISTRY.challengeCount();
        if (fromId != 0) nextId = _min(fromId, nextId);
        uint256 stop = nextId - _min(nextId, _min(scan, MAX_CHALLENGE_SCAN));
        uint256[] memory ids = new uint256[](MAX_ROWS);
        uint256 found;
        for (; nextId > stop && found < MAX_ROWS; --nextId) {
            Position memory held = REGISTRY.position(nextId, wallet);
            if (held.reigning != 0 || held.challenger != 0) ids[found++] = nextId;
        }
        rows = _challengeRows(ids, found, wallet);
    }

    /* HELPERS */

    function _tickerRow(bytes32 ticker) private view returns (TickerRow memory row) {
        row.info = REGISTRY.tickerInfo(ticker);
        if (row.info.token == address(0)) return row;
        LockedLiquidity memory locked = LAUNCHER.lockedLiquidity(ticker);
        row.token = _tokenFacts(row.info.token);
        row.hasPool = locked.liquidity != 0;
        row.launched = locked.launched;
        row.accruedEth = HOOK.crownPaid(ticker, ETH);
        row.accruedToken = HOOK.crownPaid(ticker, row.info.token);
        row.latestChallenge = REGISTRY.challengeInfo(row.info.latestChallengeId);
    }

    function _challengeRows(uint256[] memory ids, uint256 count, address viewer)
        private
        view
        returns (ChallengeRow[] memory rows)
    {
        rows = new ChallengeRow[](count);
        for (uint256 i; i < count; ++i) {
            rows[i] = challenge(ids[i], viewer);
        }
    }

    function _poolFacts(TickerInfo memory info) private view returns (PoolFacts memory pool) {
        pool.key = LAUNCHER.poolKey(info.token);
        pool.locked = LAUNCHER.lockedLiquidity(info.ticker);
        if (pool.locked.liquidity == 0) return pool;
        pool.exists = true;
        (pool.id, pool.cutBps) = HOOK.poolOf(info.ticker);
        (pool.sqrtPriceX96, pool.tick, pool.protocolFee,) = POOL_MANAGER.getSlot0(pool.id);
        pool.liquidity = POOL_MANAGER.getLiquidity(pool.id);
        pool.soleLiquidity = _isSole(pool);
    }

    /// @dev Another position either has a tick of its own or adds to the lower tick of the locked one.
    function _isSole(PoolFacts memory pool) private view returns (bool) {
        int24 lower = pool.locked.tickLower / pool.key.tickSpacing;
        uint256 ticks;
        // The locked position starts at the lowest tick, and the highest mirrors it.
        for (int24 word = lower >> 8; word <= -lower >> 8; ++word) {
            for (
                uint256 bits = POOL_MANAGER.getTickBitmap(pool.id, SafeCast.toInt16(word));
                bits != 0;
                bits &= bits - 1
            ) {
                if (++ticks > 2) return false;
            }
        }
        (uint128 liquidityGross,) = POOL_MANAGER.getTickLiquidity(pool.id, pool.locked.tickLower);
        return liquidityGross == pool.locked.liquidity;
    }

    function _feeTotals(bytes32 ticker, address currency) private view returns (FeeTotals memory fees) {
        fees.accrued = HOOK.crownPaid(ticker, currency);
        fees.unclaimed = HOOK.crownUnclaimed(ticker, currency, 0, MAX_TERMS);
        fees.termCount = uint64(HOOK.termCount(ticker, currency));
        fees.termsRead = uint64(_min(fees.termCount, MAX_TERMS));
    }

    function _viewerFacts(address viewer, address token) private view returns (ViewerFacts memory facts) {
        facts.ethBalance = viewer.balance;
        (facts.tokenBalanceOk, facts.tokenBalance) = _word(token, abi.encodeCall(IERC20.balanceOf, (viewer)));
        facts.owedEth = HOOK.crownOwed(viewer, ETH);
        facts.owedToken = HOOK.crownOwed(viewer, token);
    }

    function _tokenFacts(address token) private view returns (TokenFacts memory facts) {
        // A precompile has no code, yet answers.
        if (token.code.length == 0) return facts;
        (facts.nameOk, facts.name) = _text(token, abi.encodeCall(IERC20Metadata.name, ()));
        (facts.symbolOk, facts.symbol) = _text(token, abi.encodeCall(IERC20Metadata.symbol, ()));
        (facts.totalSupplyOk, facts.totalSupply) = _word(token, abi.encodeCall(IERC20.totalSupply, ()));
        (bool ok, uint256 decimals) = _word(token, abi.encodeCall(IERC20Metadata.decimals, ()));
        if (ok && decimals <= type(uint8).max) (facts.decimalsOk, facts.decimals) = (true, decimals.toUint8());
    }

    function _word(address token, bytes memory data) private view returns (bool, uint256) {
        return BoundedRead.word(token, data, BoundedRead.TOKEN_GAS);
    }

    function _text(address token, bytes memory data) private view returns (bool, string memory) {
        return BoundedRead.text(token, data, BoundedRead.TOKEN_GAS, MAX_TEXT);
    }

    /// @dev Every window has the same length, so deadlines rise with ids.
    function _firstStakingId() private view returns (uint256 low) {
        low = 1;
        uint256 high = REGISTRY.challengeCount() + 1;
        while (low < high) {
            uint256 middle = (low + high) / 2;
            if (REGISTRY.challengeInfo(middle).deadline > block.timestamp) high = middle;
            else low = middle + 1;
        }
    }

    function _min(uint256 a, uint256 b) private pure returns (uint256) {
        return a < b ? a : b;
    }
}
