// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice A coalition's terms and totals at one moment.
struct CoalitionState {
    address organiser;
    // The challenge that it was made for.
    uint40 id;
    uint16 feeBps;
    uint40 deadline;
    uint96 goal;
    uint96 staked;
    // Distinct wallets that joined, and how many of them have claimed their stake.
    uint32 members;
    uint32 claimedMembers;
    uint256 totalShares;
    // What the registry paid for `staked`. Zero until settlement, and never zero after it.
    uint128 payout;
    // The part of `payout` that members have yet to claim.
    uint128 reserved;
}

/// @title A candidate that shares its income among its backers
/// @notice Stakes its members' ETH on the challenger's side of one challenge. It passes on what the registry pays back
/// in proportion to stake, and all other income in proportion to shares, less the organiser's fee. It has no admin, and
/// the organiser has no power over money. ETH is address zero.
/// @dev Safety assumes the registry and the hook, and that ETH has no ERC-20 address. A token that lies about its
/// balances, taxes, blocks or calls back harms only claims in that token. Liveness assumes nothing of other members.
/// Every division rounds down.
interface ICoalition {
    /// @notice Emitted for the organiser too, so a coalition's `Joined` logs add up to its totals.
    event Joined(address indexed member, uint256 amount, uint256 shares, uint64 time);
    event Settled(uint256 payout, uint64 time);
    event StakeClaimed(address indexed member, address to, uint256 amount, uint64 time);
    event FeesClaimed(address indexed member, address indexed currency, address to, uint256 amount, uint64 time);

    error NotFactory();
    error ZeroStake();
    error StakingClosed();
    error AboveRoom(uint256 room);
    error TooFewShares(uint256 shares);
    /// @notice The recipient is the zero address or the coalition itself.
    error InvalidRecipient();
    error NothingToClaim();
    /// @notice The recipient refused the ETH. Nothing was claimed.
    error TransferFailed();

    /// @notice Stakes the ETH sent, at most `room`, strictly before the deadline. It cannot be withdrawn.
    /// @return shares One for each wei and second until the deadline, and a day's more for each wei that the challenger
    /// still needed to win. They cannot be transferred.
    function join(uint256 minShares) external payable returns (uint256 shares);

    /// @notice Finalizes the challenge if nobody has, and reserves the registry's payout for the members.
    /// @dev Open to anyone. It reverts until the timelock has passed, and does nothing a second time.
    function settle() external;

    /// @notice Fetches what the hook owes the coalition in `currency`, if anything. Open to anyone.
    function collect(address currency) external;

    /// @notice Settles, then pays `to` the caller's part of the payout. What the last such claim leaves is income.
    function claimStake(address to) external returns (uint256 amount);

    /// @notice Settles, then pays `to` the caller's part of the income in `currency` that it has not had yet.
    /// Income is all that the coalition holds but the reserve, wherever it came from.
    /// @param collectFirst False leaves the hook alone, for a token that blocks it.
    /// @return amount What was taken off the books. A token that taxes transfers delivers less.
    function claimFees(address currency, address to, bool collectFirst) external returns (uint256 amount);

    /// @notice `claimStake`, then `claimFees` with `collectFirst` for each currency, in one transaction.
    /// @dev Skips each part that has nothing to claim, and reverts if all have.
    function claimAll(address[] calldata currencies, address to) external returns (uint256 stake, uint256[] memory fees);

    /// @notice The most that `join` takes now: up to the goal or twice the defence, whichever is more.
    /// Zero from the deadline on.
    function room() external view returns (uint256);

    /// @notice The shares that `join` gives for `amount` now, or zero if it would revert.
    function previewJoin(uint256 amount) external view returns (uint256 shares);

    /// @notice A wallet's part. Its stake and shares stay readable after the claim.
    function member(address account) external view returns (uint96 stake, uint128 shares, bool claimed);

    /// @notice What `claimStake` pays `account` now, settled or not: zero until the timelock has passed.
    function claimableStake(address account) external view returns (uint256);

    /// @notice What `claimFees` with `collectFirst` pays `account` now, if the token takes no tax: zero until the
    /// timelock has passed.
    function claimableFees(address account, address currency) external view returns (uint256);

    /// @notice The income in `currency` that all members have claimed.
    function totalPaid(address currency) external view returns (uint256);

    /// @notice The income in `currency` that `account` has claimed.
    function feesPaid(address account, address currency) external view returns (uint256);

    function state() external view returns (CoalitionState memory);
    function organiser() external view returns (address);
    function id() external view returns (uint256);
    function feeBps() external view returns (uint16);
    function goal() external view returns (uint96);
    function staked() external view returns (uint96);
    function totalShares() external view returns (uint256);
}
