// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice `Live` lasts from the opening until someone finalizes. `Won` and `Failed` are the challenger's result.
enum Status {
    None,
    Live,
    Won,
    Failed
}

/// @notice A ticker at one moment. All zero if it is not registered.
struct TickerInfo {
    bytes32 ticker;
    string symbol;
    address token;
    // Beneficiary and controller.
    address holder;
    // Position in the order of registration, from 0.
    uint64 index;
    uint64 reignStart;
    // Both counts include the one in progress.
    uint64 reignCount;
    uint64 challengeCount;
    // Zero if it was never challenged.
    uint64 latestChallengeId;
    // When a challenge can next be opened. Zero while one is live, since that depends on its result.
    uint64 nextOpenAt;
    // All that was ever staked on each side, the live challenge included.
    uint256 totalReigningStake;
    uint256 totalChallengerStake;
}

/// @notice One line of the dynasty log.
struct Reign {
    address controller;
    uint64 from;
    // Zero for the reign in progress.
    uint64 to;
    // How it ended: the id of the challenge that won. Zero for the reign in progress.
    uint64 endedBy;
}

/// @notice A challenge at one moment. All zero if the id is unused.
struct ChallengeInfo {
    uint64 id;
    bytes32 ticker;
    string symbol;
    address candidate;
    Status status;
    uint64 openedAt;
    // Stakes are accepted strictly before this time.
    uint64 deadline;
    uint64 finalizableAt;
    uint64 finalizedAt;
    // The L2 block of the opening: where a search for its `Staked` logs starts.
    uint64 l2Block;
    // The ticker's challenge before this one, or zero.
    uint64 previousId;
    uint256 reigningStake;
    uint256 challengerStake;
    // Distinct wallets that staked, and how many of them have claimed.
    uint64 stakers;
    uint64 claimedStakers;
}

/// @notice One wallet's stakes in one challenge. They stay readable after the claim.
struct Position {
    uint96 reigning;
    uint96 challenger;
    bool claimed;
}

/// @title The registry of tickers, thrones and challenges
/// @notice Binds each ticker to one token for good, and lets anyone contest who holds its throne. It has no admin.
/// @dev Safety assumes that one side of one challenge stays below 2^96 wei (a stake that passes it reverts).
/// Liveness assumes that the sequencer includes transactions and that someone calls `finalize`. Neither assumes
/// anything of tokens, holders, stakers or the treasury. Events carry the time because logs on 4663 do not.
interface IThroneRegistry {
    event TickerRegistered(
        bytes32 indexed ticker, address indexed token, address indexed beneficiary, string symbol, uint64 time
    );
    event ChallengeOpened(
        uint256 indexed id,
        bytes32 indexed ticker,
        address indexed candidate,
        address opener,
        uint64 deadline,
        uint64 time
    );
    /// @notice Emitted for the bond too, so a challenge's `Staked` logs add up to its totals.
    event Staked(uint256 indexed id, address indexed staker, uint8 side, uint256 amount, uint64 time);
    event Dethroned(
        uint256 indexed id, bytes32 indexed ticker, address indexed newHolder, address oldHolder, uint64 time
    );
    event ChallengeFailed(uint256 indexed id, bytes32 indexed ticker, uint64 time);
    event StakeClaimed(uint256 indexed id, address indexed staker, address to, uint256 amount, uint64 time);
    event TreasuryClaimed(uint256 amount, uint64 time);

    error ZeroAddress();
    error TickerTaken();
    /// @notice The token has a ticker already, under an earlier symbol. Two tickers would compete for one pool key.
    error TokenTaken();
    error UnknownTicker();
    /// @notice The token's `symbol()` is missing, is not a string, or is not 1 to 16 letters and digits.
    error InvalidSymbol();
    /// @notice The token's symbol belongs to another ticker.
    error SymbolMismatch();
    error WrongBond();
    error CandidateIsHolder();
    error ChallengeAlreadyLive();
    /// @notice The reign is younger than `MIN_REIGN`, or the cooldown is running.
    error TooEarlyToOpen(uint64 opensAt);
    error UnknownChallenge();
    error InvalidSide();
    error ZeroStake();
    error StakeTooLarge();
    error StakingClosed();
    error TooEarlyToFinalize(uint64 finalizableAt);
    error AlreadyFinalized();
    error NotFinalized();
    error NothingToClaim();
    error UnknownReign();
    /// @notice The recipient refused the ETH. Nothing was claimed.
    error TransferFailed();

    /// @notice Binds `ticker` to `token` for good and starts the first reign. Open to anyone, once for each.
    /// @param ticker keccak256 of the token's `symbol()` in upper case.
    function registerTicker(bytes32 ticker, address token, address beneficiary) external;

    /// @notice Opens a challenge to make `candidate` the holder. Send exactly `BOND`: it is the caller's stake on the
    /// challenger side, counts toward `QUORUM` and can be slashed.
    function openChallenge(bytes32 ticker, address candidate) external payable returns (uint256 id);

    /// @notice Stakes the ETH sent, strictly before the deadline. It cannot be withdrawn.
    /// @param side 0 for the reigning side, 1 for the challenger.
    function stake(uint256 id, uint8 side) external payable;

    /// @notice Decides a challenge once its window and timelock have passed. Open to anyone; transfers nothing.
    /// The challenger wins if it has more stake than the reigning side and the two together reach `QUORUM`.
    function finalize(uint256 id) external;

    /// @notice Pays the caller's settlement of a finalized challenge.
    function claimStake(uint256 id) external returns (uint256 amount);

    /// @notice As `claimStake`, but pays `to`.
    function claimStakeTo(uint256 id, address to) external returns (uint256 amount);

    /// @notice Finalizes those of `ids` that are still live and pays `to` all that the caller can claim from them.
    /// @dev Skips what is done already, so that nobody can make it fail by finalizing first. Reverts whole if an id
    /// is unused, or is live and not yet due.
    function finalizeAndClaim(uint256[] calldata ids, address to) external returns (uint256 amount);

    /// @notice Sends `treasuryOwed` to `TREASURY`. Open to anyone.
    function claimTreasury() external returns (uint256 amount);

    function BOND() external view returns (uint256);
    function QUORUM() external view returns (uint256);
    function WINDOW() external view returns (uint64);
    function TIMELOCK() external view returns (uint64);
    function COOLDOWN() external view returns (uint64);
    /// @notice How old a reign must be before it can be challenged.
    function MIN_REIGN() external view returns (uint64);
    function TREASURY() external view returns (address);

    /// @notice The ticker's token, or zero if it is not registered. It never changes.
    function token(bytes32 ticker) external view returns (address);

    /// @notice Who earns the ticker's fees, or zero if it is not registered.
    function beneficiary(bytes32 ticker) external view returns (address);

    /// @notice Who holds the throne. Always the same wallet as `beneficiary`.
    function controller(bytes32 ticker) external view returns (address);

    /// @notice The ticker that `token` is registered under, or zero.
    function tickerOf(address token) external view returns (bytes32);

    function tickerCount() external view returns (uint256);
    function tickerInfo(bytes32 ticker) external view returns (TickerInfo memory);

    /// @notice Up to `limit` symbols in order of registration, from index `start`, each padded with zero bytes.
    function symbols(uint256 start, uint256 limit) external view returns (bytes16[] memory);

    /// @notice A line of the dynasty log. Index 0 is the first reign and `reignCount - 1` the one in progress.
    function reign(bytes32 ticker, uint256 index) external view returns (Reign memory);

    /// @notice The number of challenges on all tickers. Ids run from 1 to this, in order of deadline.
    function challengeCount() external view returns (uint256);
    function challengeInfo(uint256 id) external view returns (ChallengeInfo memory);

    /// @notice The lowest id from `fromId` on that is not finalized, or zero. Reads one slot for every 256 ids passed.
    function nextLiveChallenge(uint256 fromId) external view returns (uint256);

    function position(uint256 id, address staker) external view returns (Position memory);

    /// @notice What `claimStake` pays `staker` now: zero before finalization and after the claim.
    function claimable(uint256 id, address staker) external view returns (uint256);

    /// @notice The treasury's share of slashes, and the rounding dust of challenges that everyone has claimed from.
    function treasuryOwed() external view returns (uint256);
}
