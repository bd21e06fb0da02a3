// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {BitMath} from "@uniswap/v4-core/src/libraries/BitMath.sol";

import {ChallengeInfo, IThroneRegistry, Position, Reign, Status, TickerInfo} from "./interfaces/IThroneRegistry.sol";
import {BoundedRead} from "./libraries/BoundedRead.sol";
import {L2Block} from "./libraries/L2Block.sol";
import {Settlement} from "./libraries/Settlement.sol";
import {Symbols} from "./libraries/Symbols.sol";

/// @dev The production value of `MIN_REIGN`.
uint32 constant DEFAULT_MIN_REIGN = 7 days;

/// @notice See `IThroneRegistry`.
contract ThroneRegistry is IThroneRegistry {
    using SafeCast for uint256;
    using Symbols for bytes16;

    // In these structs each comment line starts a storage slot. Times and ids take 40 bits.

    struct Throne {
        address holder;
        uint40 reignStart;
        uint32 endedReigns;
        //
        address token;
        uint40 index;
        uint40 latestChallengeId;
        // Of finalized challenges only, so that a stake does not pay to update them.
        uint112 reigningTotal;
        uint112 challengerTotal;
        uint32 finalizedChallenges;
    }

    struct EndedReign {
        address controller;
        uint40 from;
        uint40 endedBy;
    }

    struct Challenge {
        address candidate;
        uint40 tickerIndex;
        uint40 deadline;
        Status status;
        //
        uint96 reigningStake;
        uint96 challengerStake;
        uint32 stakers;
        uint32 claimedStakers;
        // Set aside for stakers at finalization and not yet paid. What the last claim leaves is dust.
        uint128 unpaid;
        uint48 l2Block;
        uint40 previousId;
        uint40 finalizedAt;
    }

    uint256 public constant BOND = 0.01 ether;
    uint256 public constant QUORUM = 0.05 ether;
    uint64 public constant WINDOW = 72 hours;
    uint64 public constant TIMELOCK = 24 hours;
    uint64 public constant COOLDOWN = 3 days;
    address public constant TREASURY = 0xf19F11Dee16a341671E6Ed3e209b704C1Bbc3E57;
    uint8 private constant REIGNING = 0;
    uint8 private constant CHALLENGER = 1;

    uint64 public immutable MIN_REIGN;

    // One slot, never zero, so that no caller pays to start it.
    uint40 private _tickerCount;
    uint40 private _nextChallengeId = 1;
    uint176 private _treasuryOwed;

    bytes16[2 ** 40] private _symbols;
    mapping(address token => bytes32 ticker) public tickerOf;
    mapping(bytes32 ticker => Throne) private _thrones;
    mapping(bytes32 ticker => mapping(uint256 index => EndedReign)) private _endedReigns;
    mapping(uint256 id => Challenge) private _challenges;
    mapping(uint256 id => mapping(address staker => Position)) private _positions;
    /// @dev Bit `id % 256` of word `id / 256` is set while the challenge is live. Only views read it.
    mapping(uint256 word => uint256 bits) private _live;

    constructor(uint32 minReign) {
        MIN_REIGN = minReign;
    }

    /* TICKERS */

    /// @inheritdoc IThroneRegistry
    function registerTicker(bytes32 ticker, address token_, address beneficiary_) external {
        Throne storage throne = _thrones[ticker];
        if (throne.token != address(0)) revert TickerTaken();
        if (beneficiary_ == address(0)) revert ZeroAddress();
        (, string memory text) = BoundedRead.text(
            token_, abi.encodeCall(IERC20Metadata.symbol, ()), BoundedRead.TOKEN_GAS, Symbols.MAX_LENGTH
        );
        bytes16 symbol = Symbols.pack(text);
        if (symbol == 0) revert InvalidSymbol();
        text = symbol.toString();
        if (keccak256(bytes(text)) != ticker) revert SymbolMismatch();
        if (tickerOf[token_] != 0) revert TokenTaken();

        uint40 index = _tickerCount++;
        _symbols[index] = symbol;
        throne.holder = beneficiary_;
        throne.reignStart = _now();
        throne.token = token_;
        throne.index = index;
        tickerOf[token_] = ticker;
        emit TickerRegistered(ticker, token_, beneficiary_, text, _now());
    }

    /* CHALLENGES */

    /// @inheritdoc IThroneRegistry
    function openChallenge(bytes32 ticker, address candidate) external payable returns (uint256 id) {
        Throne storage throne = _thrones[ticker];
        if (throne.token == address(0)) revert UnknownTicker();
        if (msg.value != BOND) revert WrongBond();
        if (candidate == address(0)) revert ZeroAddress();
        if (candidate == throne.holder) revert CandidateIsHolder();
        if (_challenges[throne.latestChallengeId].status == Status.Live) revert ChallengeAlreadyLive();
        uint64 opensAt = _opensAt(throne);
        if (block.timestamp < opensAt) revert TooEarlyToOpen(opensAt);

        id = _nextChallengeId++;
        uint40 deadline = (block.timestamp + WINDOW).toUint40();
        Challenge storage challenge = _challenges[id];
        challenge.candidate = candidate;
        challenge.tickerIndex = throne.index;
        challenge.deadline = deadline;
        challenge.status = Status.Live;
        challenge.l2Block = uint48(L2Block.number());
        challenge.previousId = throne.latestChallengeId;
        throne.latestChallengeId = id.toUint40();
        _toggleLive(id);
        emit ChallengeOpened(id, ticker, candidate, msg.sender, deadline, _now());

        _stake(id, challenge, CHALLENGER);
    }

    /// @inheritdoc IThroneRegistry
    function stake(uint256 id, uint8 side) external payable {
        Challenge storage challenge = _existing(id);
        if (side > CHALLENGER) revert InvalidSide();
        if (msg.value == 0) revert ZeroStake();
        if (block.timestamp >= challenge.deadline) revert StakingClosed();
        _stake(id, challenge, side);
    }

    /// @inheritdoc IThroneRegistry
    function finalize(uint256 id) external {
        Challenge storage challenge = _existing(id);
        if (challenge.status != Status.Live) revert AlreadyFinalized();
        _finalize(id, challenge);
    }

    function _stake(uint256 id, Challenge storage challenge, uint8 side) private {
        if (msg.value > type(uint96).max) revert StakeTooLarge();
        uint96 amount = uint96(msg.value);
        Position storage held = _positions[id][msg.sender];
        if (!_hasStake(held)) ++challenge.stakers;
        if (side == REIGNING) {
            held.reigning += amount;
            challenge.reigningStake += amount;
        } else {
            held.challenger += amount;
            challenge.challengerStake += amount;
        }
        emit Staked(id, msg.sender, side, amount, _now());
    }

    function _finalize(uint256 id, Challenge storage challenge) private {
        uint64 finalizableAt = challenge.deadline + TIMELOCK;
        if (block.timestamp < finalizableAt) revert TooEarlyToFinalize(finalizableAt);

        uint256 reigning = challenge.reigningStake;
        uint256 challenger = challenge.challengerStake;
        bool won = challenger > reigning && challenger + reigning >= QUORUM;
        (,, uint256 treasury) = won ? Settlement.split(challenger, reigning) : Settlement.split(reigning, challenger);

        challenge.status = won ? Status.Won : Status.Failed;
        challenge.finalizedAt = _now();
        challenge.unpaid = (reigning + challenger - treasury).toUint128();
        _treasuryOwed += treasury.toUint176();
        _toggleLive(id);

        bytes32 ticker = _symbols[challenge.tickerIndex].toTicker();
        Throne storage throne = _thrones[ticker];
        throne.reigningTotal += challenge.reigningStake;
        throne.challengerTotal += challenge.challengerStake;
        ++throne.finalizedChallenges;

        if (won) {
            address deposed = throne.holder;
            _endedReigns[ticker][throne.endedReigns++] = EndedReign(deposed, throne.reignStart, id.toUint40());
            throne.holder = challenge.candidate;
            throne.reignStart = _now();
            emit Dethroned(id, ticker, challenge.candidate, deposed, _now());
        } else {
            emit ChallengeFailed(id, ticker, _now());
        }
    }

    /* CLAIMS */

    // Each sends ETH as its last step, so a recipient that calls back in finds the books already closed.

    /// @inheritdoc IThroneRegistry
    function claimStake(uint256 id) external returns (uint256 amount) {
        return claimStakeTo(id, msg.sender);
    }

    /// @inheritdoc IThroneRegistry
    function claimStakeTo(uint256 id, address to) public returns (uint256 amount) {
        Challenge storage challenge = _existing(id);
        if (challenge.status == Status.Live) revert NotFinalized();
        if (!_isUnclaimed(_positions[id][msg.sender])) revert NothingToClaim();
        amount = _claim(id, challenge, to);
        _send(to, amount);
    }

    /// @inheritdoc IThroneRegistry
    function finalizeAndClaim(uint256[] calldata ids, address to) external returns (uint256 amount) {
        for (uint256 i; i < ids.length; ++i) {
            uint256 id = ids[i];
            Challenge storage challenge = _existing(id);
            if (challenge.status == Status.Live) _finalize(id, challenge);
            if (_isUnclaimed(_positions[id][msg.sender])) amount += _claim(id, challenge, to);
        }
        _send(to, amount);
    }

    /// @inheritdoc IThroneRegistry
    function claimTreasury() external returns (uint256 amount) {
        amount = _treasuryOwed;
        if (amount == 0) revert NothingToClaim();
        _treasuryOwed = 0;
        emit TreasuryClaimed(amount, _now());
        _send(TREASURY, amount);
    }

    function _claim(uint256 id, Challenge storage challenge, address to) private returns (uint256 amount) {
        Position storage held = _positions[id][msg.sender];
        amount = _payout(challenge, held);
        held.claimed = true;
        challenge.unpaid -= amount.toUint128();
        if (++challenge.claimedStakers == challenge.stakers) _treasuryOwed += challenge.unpaid;
        emit StakeClaimed(id, msg.sender, to, amount, _now());
    }

    function _send(address to, uint256 amount) private {
        if (to == address(0)) revert ZeroAddress();
        if (amount != 0 && !LowLevelCall.callNoReturn(to, amount, "")) revert TransferFailed();
    }

    /* VIEWS */

    /// @inheritdoc IThroneRegistry
    function token(bytes32 ticker) external view returns (address) {
        return _thrones[ticker].token;
    }

    /// @inheritdoc IThroneRegistry
    function beneficiary(bytes32 ticker) external view returns (address) {
        return _thrones[ticker].holder;
    }

    /// @inheritdoc IThroneRegistry
    function controller(bytes32 ticker) external view returns (address) {
        return _thrones[ticker].holder;
    }

    /// @inheritdoc IThroneRegistry
    function tickerCount() external view returns (uint256) {
        return _tickerCount;
    }

    /// @inheritdoc IThroneRegistry
    function tickerInfo(bytes32 ticker) external view returns (TickerInfo memory info) {
        Throne storage throne = _thrones[ticker];
        if (throne.token == address(0)) return info;
        info.ticker = ticker;
        info.symbol = _symbols[throne.index].toString();
        info.token = throne.token;
        info.holder = throne.holder;
        info.index = throne.index;
        info.reignStart = throne.reignStart;
        info.reignCount = throne.endedReigns + 1;
        info.challengeCount = throne.finalizedChallenges;
        info.latestChallengeId = throne.latestChallengeId;
        info.totalReigningStake = throne.reigningTotal;
        info.totalChallengerStake = throne.challengerTotal;

        Challenge storage latest = _challenges[throne.latestChallengeId];
        if (latest.status == Status.Live) {
            ++info.challengeCount;
            info.totalReigningStake += latest.reigningStake;
            info.totalChallengerStake += latest.challengerStake;
        } else {
            info.nextOpenAt = _opensAt(throne);
        }
    }

    /// @inheritdoc IThroneRegistry
    function symbols(uint256 start, uint256 limit) external view returns (bytes16[] memory page) {
        uint256 left = start < _tickerCount ? _tickerCount - start : 0;
        page = new bytes16[](left < limit ? left : limit);
        for (uint256 i; i < page.length; ++i) {
            page[i] = _symbols[start + i];
        }
    }

    /// @inheritdoc IThroneRegistry
    function reign(bytes32 ticker, uint256 index) external view returns (Reign memory) {
        Throne storage throne = _thrones[ticker];
        if (throne.holder == address(0) || index > throne.endedReigns) revert UnknownReign();
        if (index == throne.endedReigns) return Reign(throne.holder, throne.reignStart, 0, 0);
        EndedReign storage ended = _endedReigns[ticker][index];
        return Reign(ended.controller, ended.from, _challenges[ended.endedBy].finalizedAt, ended.endedBy);
    }

    /// @inheritdoc IThroneRegistry
    function challengeCount() external view returns (uint256) {
        return _nextChallengeId - 1;
    }

    /// @inheritdoc IThroneRegistry
    function challengeInfo(uint256 id) external view returns (ChallengeInfo memory info) {
        Challenge storage challenge = _challenges[id];
        if (challenge.status == Status.None) return info;
        info.id = id.toUint64();
        info.symbol = _symbols[challenge.tickerIndex].toString();
        info.ticker = keccak256(bytes(info.symbol));
        info.candidate = challenge.candidate;
        info.status = challenge.status;
        info.openedAt = challenge.deadline - WINDOW;
        info.deadline = challenge.deadline;
        info.finalizableAt = challenge.deadline + TIMELOCK;
        info.finalizedAt = challenge.finalizedAt;
        info.l2Block = challenge.l2Block;
        info.previousId = challenge.previousId;
        info.reigningStake = challenge.reigningStake;
        info.challengerStake = challenge.challengerStake;
        info.stakers = challenge.stakers;
        info.claimedStakers = challenge.claimedStakers;
    }

    /// @inheritdoc IThroneRegistry
    function nextLiveChallenge(uint256 fromId) external view returns (uint256) {
        for (uint256 id = fromId; id < _nextChallengeId; id += 256 - id % 256) {
            uint256 bits = _live[id / 256] >> (id % 256);
            if (bits != 0) return id + BitMath.leastSignificantBit(bits);
        }
        return 0;
    }

    /// @inheritdoc IThroneRegistry
    function position(uint256 id, address staker) external view returns (Position memory) {
        return _positions[id][staker];
    }

    /// @inheritdoc IThroneRegistry
    function claimable(uint256 id, address staker) external view returns (uint256) {
        Challenge storage challenge = _challenges[id];
        Position storage held = _positions[id][staker];
        return challenge.status == Status.Live || held.claimed ? 0 : _payout(challenge, held);
    }

    /// @inheritdoc IThroneRegistry
    function treasuryOwed() external view returns (uint256) {
        return _treasuryOwed;
    }

    /* HELPERS */

    function _existing(uint256 id) private view returns (Challenge storage challenge) {
        challenge = _challenges[id];
        if (challenge.status == Status.None) revert UnknownChallenge();
    }

    /// @dev For a ticker with no live challenge. A failed one was opened after `MIN_REIGN`, so its cooldown ends later.
    function _opensAt(Throne storage throne) private view returns (uint64) {
        Challenge storage latest = _challenges[throne.latestChallengeId];
        return latest.status == Status.Failed ? latest.finalizedAt + COOLDOWN : throne.reignStart + MIN_REIGN;
    }

    function _payout(Challenge storage challenge, Position storage held) private view returns (uint256) {
        return challenge.status == Status.Won
            ? Settlement.payoutDown(held.challenger, held.reigning, challenge.challengerStake, challenge.reigningStake)
            : Settlement.payoutDown(held.reigning, held.challenger, challenge.reigningStake, challenge.challengerStake);
    }

    function _hasStake(Position storage held) private view returns (bool) {
        return held.reigning != 0 || held.challenger != 0;
    }

    function _isUnclaimed(Position storage held) private view returns (bool) {
        return _hasStake(held) && !held.claimed;
    }

    function _toggleLive(uint256 id) private {
        _live[id / 256] ^= uint256(1) << (id % 256);
    }

    function _now() private view returns (uint40) {
        return uint40(block.timestamp);
    }
}
