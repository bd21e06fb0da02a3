// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ICrownHook} from "../../throne/interfaces/ICrownHook.sol";
import {ChallengeInfo, IThroneRegistry} from "../../throne/interfaces/IThroneRegistry.sol";
import {CoalitionState} from "./ICoalition.sol";
import {IProfiles} from "./IProfiles.sol";

/// @notice A coalition's books in one currency.
struct Books {
    // With the reserve. For a token it is untrusted, and means nothing unless `balanceOk`.
    uint256 balance;
    bool balanceOk;
    // What the hook owes the coalition.
    uint256 uncollected;
    uint256 totalPaid;
    uint256 viewerPaid;
}

/// @notice The token of a row's second books. `decimals` is untrusted, and means nothing unless `decimalsOk`.
struct IncomeToken {
    address token;
    // The registry's, which cannot change.
    string symbol;
    uint8 decimals;
    bool decimalsOk;
}

/// @notice A coalition, with the viewer's part in it. All zero if the address is no coalition.
struct CoalitionRow {
    address coalition;
    CoalitionState state;
    // The challenge that it was made for, and whether it holds that ticker's throne now.
    ChallengeInfo challenge;
    bool reigning;
    uint96 viewerStake;
    uint128 viewerShares;
    bool viewerClaimed;
    Books ethBooks;
    IncomeToken token;
    Books tokenBooks;
}

/// @title The maker and the list of coalitions
/// @notice Makes a coalition and opens its challenge in one transaction. It has no admin and holds nothing.
/// @dev The views that return rows are for pages, and no contract trusts them. Each read of a token is capped in gas
/// and size, and each answer has at most `MAX_ROWS` rows. A `viewer` may be zero.
interface ICoalitionFactory {
    event CoalitionCreated(
        uint256 indexed id,
        bytes32 indexed ticker,
        address indexed organiser,
        address coalition,
        uint16 feeBps,
        uint96 goal,
        uint64 time
    );

    error FeeTooHigh();
    error GoalTooLow();
    /// @notice The ETH sent is below the registry's bond or above the goal.
    error InvalidStake();
    /// @notice The ticker has no pool, or one with no cut. A coalition cannot open a pool, so it would never earn.
    error NoCut();

    /// @notice Opens a challenge whose candidate is a new coalition, which the caller joins as organiser with the ETH
    /// sent. The caller is also the coalition's profile editor, for good.
    /// @param feeBps The organiser's part of all income, at most `MAX_FEE_BPS`.
    /// @param goal The most that members may stake unless the defence passes half of it. At least the quorum.
    function create(bytes32 ticker, uint16 feeBps, uint96 goal) external payable returns (address coalition, uint256 id);

    function MAX_FEE_BPS() external view returns (uint16);
    function MAX_ROWS() external view returns (uint256);
    function REGISTRY() external view returns (IThroneRegistry);
    function HOOK() external view returns (ICrownHook);
    function PROFILES() external view returns (IProfiles);
    /// @notice The contract that every coalition is an ERC-1167 clone of.
    function IMPLEMENTATION() external view returns (address);

    /// @notice The coalition that was made for a challenge, or zero.
    function coalitionOf(uint256 id) external view returns (address);

    /// @notice The challenge that a coalition was made for. Zero means that the address is no coalition.
    function challengeOf(address coalition) external view returns (uint256);

    function coalitionCount() external view returns (uint256);

    /// @notice Up to `limit` coalitions in order of creation, from index `start`.
    function coalitions(uint256 start, uint256 limit) external view returns (address[] memory);

    /// @notice Any address as a coalition, with the books of a registered ticker's token: its own, if `ticker` is zero.
    function describe(address coalition, address viewer, bytes32 ticker) external view returns (CoalitionRow memory);

    /// @notice The coalitions among a ticker's holder and the candidates of its latest `limit` challenges: each once,
    /// in that order, and with the books of this ticker's token, whichever ticker it was made for.
    /// @param symbol The ticker's, in any letter case.
    function tickerCoalitions(string calldata symbol, address viewer, uint256 limit)
        external
        view
        returns (CoalitionRow[] memory);

    /// @notice Searches up to `scan` coalitions, at most 500, for those that the wallet has joined, newest first.
    /// @param before The search takes indices below this one. Zero starts at the newest.
    /// @return rows What was found. The search stops early at `MAX_ROWS`.
    /// @return next The `before` of the next page, or zero after the last.
    function memberships(address wallet, uint256 before, uint256 scan)
        external
        view
        returns (CoalitionRow[] memory rows, uint256 next);
}
