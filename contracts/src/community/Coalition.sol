// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

import {ICrownHook} from "../throne/interfaces/ICrownHook.sol";
import {ChallengeInfo, IThroneRegistry} from "../throne/interfaces/IThroneRegistry.sol";
import {Settlement} from "../throne/libraries/Settlement.sol";
import {CoalitionState, ICoalition} from "./interfaces/ICoalition.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";
import {CoalitionMath} from "./libraries/CoalitionMath.sol";

/// @notice See `ICoalition`. Each coalition is a minimal clone of this contract, so all have one code hash.
contract Coalition is ICoalition, ReentrancyGuardTransient {
    using SafeCast for uint256;

    struct Member {
        uint96 stake;
        uint128 shares;
        bool claimed;
    }

    address private constant ETH = address(0);
    uint8 private constant CHALLENGER = 1;

    address private immutable FACTORY;
    IThroneRegistry private immutable REGISTRY;
    ICrownHook private immutable HOOK;
    IProfiles private immutable PROFILES;
    uint256 private immutable BOND;
    uint256 private immutable QUORUM;
    uint64 private immutable WINDOW;
    uint64 private immutable TIMELOCK;

    CoalitionState private _state;
    mapping(address account => Member) public member;
    mapping(address currency => uint256) public totalPaid;
    mapping(address account => mapping(address currency => uint256)) public feesPaid;

    modifier paying(address to) {
        if (to == address(0) || to == address(this)) revert InvalidRecipient();
        _settle();
        _;
    }

    constructor(ICrownHook hook, IProfiles profiles) {
        FACTORY = msg.sender;
        HOOK = hook;
        PROFILES = profiles;
        REGISTRY = hook.REGISTRY();
        BOND = REGISTRY.BOND();
        QUORUM = REGISTRY.QUORUM();
        WINDOW = REGISTRY.WINDOW();
        TIMELOCK = REGISTRY.TIMELOCK();
    }

    /// @dev Empty, since the registry and the hook pay while the lock is held. ETH from anyone else is income too.
    receive() external payable {}

    /* JOINING */

    /// @notice Opens the challenge and admits the organiser with the ETH sent.
    /// @dev The factory has checked the terms, and calls this once, on a new clone.
    function open(bytes32 ticker, address organiser_, uint16 feeBps_, uint96 goal_)
        external
        payable
        returns (uint256 id_)
    {
        if (msg.sender != FACTORY) revert NotFactory();
        id_ = REGISTRY.openChallenge{value: BOND}(ticker, address(this));
        _state.organiser = organiser_;
        _state.id = id_.toUint40();
        _state.feeBps = feeBps_;
        _state.deadline = (block.timestamp + WINDOW).toUint40();
        _state.goal = goal_;
        _admit(organiser_, CoalitionMath.shares(msg.value, WINDOW, QUORUM));
        if (msg.value > BOND) REGISTRY.stake{value: msg.value - BOND}(id_, CHALLENGER);
        PROFILES.setEditor(organiser_);
    }

    /// @inheritdoc ICoalition
    function join(uint256 minShares) external payable nonReentrant returns (uint256 shares) {
        if (msg.value == 0) revert ZeroStake();
        if (block.timestamp >= _state.deadline) revert StakingClosed();
        uint256 room_;
        (room_, shares) = _offer(msg.value);
        if (msg.value > room_) revert AboveRoom(room_);
        if (shares < minShares) revert TooFewShares(shares);
        _admit(msg.sender, shares);
        REGISTRY.stake{value: msg.value}(_state.id, CHALLENGER);
    }

    function _admit(address account, uint256 shares) private {
        Member storage joiner = member[account];
        uint96 amount = msg.value.toUint96();
        if (joiner.stake == 0) ++_state.members;
        joiner.stake += amount;
        joiner.shares += shares.toUint128();
        _state.staked += amount;
        _state.totalShares += shares;
        emit Joined(account, amount, shares, uint64(block.timestamp));
    }

    /// @return room_ Zero from the deadline on.
    /// @return shares Zero if `amount` is above the room.
    function _offer(uint256 amount) private view returns (uint256 room_, uint256 shares) {
        if (block.timestamp >= _state.deadline) return (0, 0);
        ChallengeInfo memory challenge = REGISTRY.challengeInfo(_state.id);
        room_ = CoalitionMath.room(_state.goal, _state.staked, challenge.reigningStake);
        if (amount > room_) return (room_, 0);
        uint256 need = CoalitionMath.need(challenge.challengerStake, challenge.reigningStake, QUORUM);
        shares = CoalitionMath.shares(amount, _state.deadline - block.timestamp, need);
    }

    /* FETCHING */

    /// @inheritdoc ICoalition
    function settle() external nonReentrant {
        _settle();
    }

    /// @inheritdoc ICoalition
    function collect(address currency) external nonReentrant {
        _collect(currency);
    }

    function _settle() private {
        if (_state.payout != 0) return;
        uint256[] memory ids = new uint256[](1);
        ids[0] = _state.id;
        uint128 payout = REGISTRY.finalizeAndClaim(ids, address(this)).toUint128();
        _state.payout = payout;
        _state.reserved = payout;
        emit Settled(payout, uint64(block.timestamp));
    }

    function _collect(address currency) private {
        if (HOOK.crownOwed(address(this), currency) != 0) HOOK.claim(currency);
    }

    /* CLAIMS */

    /// @inheritdoc ICoalition
    function claimStake(address to) external nonReentrant paying(to) returns (uint256 amount) {
        if (!_hasStake(msg.sender)) revert NothingToClaim();
        return _payStake(to);
    }

    /// @inheritdoc ICoalition
    function claimFees(address currency, address to, bool collectFirst)
        external
        nonReentrant
        paying(to)
        returns (uint256 amount)
    {
        if (collectFirst) _collect(currency);
        amount = _payFees(currency, to);
        if (amount == 0) revert NothingToClaim();
    }

    /// @inheritdoc ICoalition
    function claimAll(address[] calldata currencies, address to)
        external
        nonReentrant
        paying(to)
        returns (uint256 stake, uint256[] memory fees)
    {
        bool claimed = _hasStake(msg.sender);
        if (claimed) stake = _payStake(to);
        fees = new uint256[](currencies.length);
        for (uint256 i; i < fees.length; ++i) {
            _collect(currencies[i]);
            fees[i] = _payFees(currencies[i], to);
            if (fees[i] != 0) claimed = true;
        }
        if (!claimed) revert NothingToClaim();
    }

    function _payStake(address to) private returns (uint256 amount) {
        amount = _stakeOut(msg.sender, _state.payout);
        member[msg.sender].claimed = true;
        // Releasing the last of the reserve turns the rounding dust into income.
        _state.reserved = ++_state.claimedMembers == _state.members ? 0 : _state.reserved - amount.toUint128();
        emit StakeClaimed(msg.sender, to, amount, uint64(block.timestamp));
        _send(ETH, to, amount);
    }

    function _payFees(address currency, address to) private returns (uint256 amount) {
        amount = _feesOut(msg.sender, currency, _free(currency));
        if (amount == 0) return 0;
        feesPaid[msg.sender][currency] += amount;
        totalPaid[currency] += amount;
        emit FeesClaimed(msg.sender, currency, to, amount, uint64(block.timestamp));
        _send(currency, to, amount);
    }

    function _send(address currency, address to, uint256 amount) private {
        if (currency != ETH) SafeERC20.safeTransfer(IERC20(currency), to, amount);
        else if (!LowLevelCall.callNoReturn(to, amount, "")) revert TransferFailed();
    }

    function _hasStake(address account) private view returns (bool) {
        return member[account].stake != 0 && !member[account].claimed;
    }

    function _stakeOut(address account, uint256 payout) private view returns (uint256) {
        return member[account].stake * payout / _state.staked;
    }

    function _free(address currency) private view returns (uint256) {
        return currency == ETH ? address(this).balance - _state.reserved : IERC20(currency).balanceOf(address(this));
    }

    /// @dev A token whose balances shrink can leave a member overpaid, or less in hand than is due.
    function _feesOut(address account, address currency, uint256 free) private view returns (uint256) {
        uint256 due = CoalitionMath.dueDown(
            free + totalPaid[currency],
            _state.feeBps,
            member[account].shares,
            _state.totalShares,
            account == _state.organiser
        );
        return Math.min(free, Math.saturatingSub(due, feesPaid[account][currency]));
    }

    /* VIEWS */

    /// @inheritdoc ICoalition
    function room() external view returns (uint256 room_) {
        (room_,) = _offer(0);
    }

    /// @inheritdoc ICoalition
    function previewJoin(uint256 amount) external view returns (uint256 shares) {
        (, shares) = _offer(amount);
    }

    /// @inheritdoc ICoalition
    function claimableStake(address account) external view returns (uint256) {
        if (!_isDue() || !_hasStake(account)) return 0;
        // The result follows from the totals, which are final, so this holds before settlement as well as after it.
        ChallengeInfo memory challenge = REGISTRY.challengeInfo(_state.id);
        (uint256 ours, uint256 theirs) = (challenge.challengerStake, challenge.reigningStake);
        uint256 payout = CoalitionMath.need(ours, theirs, QUORUM) == 0
            ? Settlement.payoutDown(_state.staked, 0, ours, theirs)
            : Settlement.payoutDown(0, _state.staked, theirs, ours);
        return _stakeOut(account, payout);
    }

    /// @inheritdoc ICoalition
    function claimableFees(address account, address currency) external view returns (uint256) {
        return _isDue() ? _feesOut(account, currency, _free(currency) + HOOK.crownOwed(address(this), currency)) : 0;
    }

    function _isDue() private view returns (bool) {
        return block.timestamp >= _state.deadline + TIMELOCK;
    }

    function state() external view returns (CoalitionState memory) {
        return _state;
    }

    function organiser() external view returns (address) {
        return _state.organiser;
    }

    function id() external view returns (uint256) {
        return _state.id;
    }

    function feeBps() external view returns (uint16) {
        return _state.feeBps;
    }

    function goal() external view returns (uint96) {
        return _state.goal;
    }

    function staked() external view returns (uint96) {
        return _state.staked;
    }

    function totalShares() external view returns (uint256) {
        return _state.totalShares;
    }
}
