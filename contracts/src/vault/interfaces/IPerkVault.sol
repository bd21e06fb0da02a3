// SPDX-License-Identifier: MIT
pragma solidity ^0.8.26;

/// @title A vault with no owner, funded by 1% of the IMD side of every swap in one PERK/IMD pool
/// @notice Half of each fee is burned. The other half is the float, which holders can tender PERK against and which
/// buys one oracle answer a week. IMD leaves in these three ways only.
/// @dev Safety assumes that IMD and PERK move exactly the amount asked for, report true balances and have fewer than
/// 2^128 units, and that IMD's owner does not seize balances.
/// Liveness: of IMD, the fee needs only `balanceOf`. A swap must also pay for the ticks it crosses, twice if it names
/// an IMD amount: anyone can add dust positions, and only swaps with a price limit get past a great many. Tender,
/// redeem and burn wait while IMD refuses the transfer. Asks end for good if the Intake stops selling `ACTION` for
/// `ASK_PRICE`.
interface IPerkVault {
    event PoolBound(bytes32 indexed poolId, int24 tickSpacing);
    /// @param paidNow False when the fee was deferred as an ERC-6909 claim on the PoolManager.
    event FloatCollected(bytes32 indexed poolId, uint256 amount, uint256 toBurn, uint256 toFloat, bool paidNow);
    /// @param caller The vault itself when a swap redeemed the fees.
    event PendingFeesRedeemed(address indexed caller, uint256 amount);
    event Burned(uint256 amount);
    event Tendered(address indexed holder, uint256 perkAmount, uint256 imdPaid);
    event Asked(bytes32 indexed requestId, address indexed caller);

    /// @notice A constructor address is zero, or PERK and IMD are the same token.
    error ZeroAddress();
    error NotSelf();
    error NotFactory();
    error WrongCurrencies();
    error WrongFee();
    error AlreadyBound();
    error NotBoundPool();
    /// @notice Carries a rehearsed swap's BalanceDelta out of the call that undoes it.
    error Simulated(int256 delta);
    /// @notice Never raised, since the rehearsal cannot return. It keeps this ABI a superset of the live vault's.
    error SimulationDidNotRevert();
    error NothingToRedeem();
    error NoCirculatingSupply();
    error ExceedsCirculatingSupply(uint256 circulating);
    error ZeroPayout();
    error PayoutTooLow(uint256 payout, uint256 minPayout);
    error TenderExpired(uint256 deadline);
    error AskTooSoon(uint256 nextAskAt);
    error FloatTooSmall(uint256 available);
    /// @notice A token reverted, returned false or gave a malformed reply.
    error TransferFailed();
    error Reentrancy();

    /// @notice Sends `amount` of the caller's PERK to the burn address and pays its share of the float, rounded down.
    /// @dev Needs a PERK allowance. Pending fees do not count, so the caller forgoes a share of them. Nor do the
    /// launch position's LP fees, in either tender, until someone calls the factory's `collectFees`.
    function tender(uint256 amount) external returns (uint256 payout);

    /// @notice Like `tender(amount)`, but first redeems pending fees when it can, and reverts after `deadline` or
    /// below `minPayout`.
    function tender(uint256 amount, uint256 minPayout, uint256 deadline) external returns (uint256 payout);

    /// @notice Sends the burn that is due to the burn address. Returns zero, changing nothing, if IMD refuses.
    function burn() external returns (uint256 amount);

    /// @notice Spends `ASK_PRICE` of the float on `BODY` and pays the caller `ASK_REWARD`, once per `ASK_INTERVAL`.
    function ask() external returns (bytes32 requestId);

    /// @notice Turns as many pending claims into IMD as the PoolManager can pay, then burns.
    /// @dev Opens its own unlock, so it cannot run inside another.
    function redeemPendingFees() external returns (uint256 amount);

    /// @notice The float halves of all fees ever taken. It never falls and leaves out donations.
    function totalFloat() external view returns (uint256);

    /// @notice Burn halves not yet sent, deferred ones included.
    function burnOwed() external view returns (uint256);

    /// @notice The part of `burnOwed` that is still held as claims.
    function deferredBurn() external view returns (uint256);

    /// @notice The part of `burnOwed` that the vault holds as IMD.
    function burnDue() external view returns (uint256);

    function totalBurned() external view returns (uint256);

    /// @notice The vault's ERC-6909 claims on IMD: whole fees, both halves.
    function pendingFloat() external view returns (uint256);

    /// @notice The vault's IMD less `burnDue`.
    function floatBalance() external view returns (uint256);

    /// @notice All PERK outside the burn address, the pool's included.
    function circulatingSupply() external view returns (uint256);

    /// @notice The float per 1e18 circulating PERK, rounded down. Zero when none circulates.
    function bookValuePerPerk() external view returns (uint256);

    /// @notice What `tender(amount)` pays now. Zero when no PERK circulates; otherwise reverts above the supply.
    function quoteTender(uint256 amount) external view returns (uint256);

    /// @notice The time of the latest ask, or zero.
    function lastAsk() external view returns (uint256);

    function totalAsked() external view returns (uint256);

    /// @notice All PERK ever tendered.
    function totalTendered() external view returns (uint256);
}
