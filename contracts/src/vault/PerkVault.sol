// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {TransientSlot} from "@openzeppelin/contracts/utils/TransientSlot.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {SafeCast} from "@uniswap/v4-core/src/libraries/SafeCast.sol";
import {TransientStateLibrary} from "@uniswap/v4-core/src/libraries/TransientStateLibrary.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {ImmutableState} from "@uniswap/v4-periphery/src/base/ImmutableState.sol";
import {IIntake} from "./interfaces/IIntake.sol";
import {IPerkVault} from "./interfaces/IPerkVault.sol";

/// @notice Holds the fees that PerkVaultHook charges, and everything that happens to them. See IPerkVault.
abstract contract PerkVault is IPerkVault, IUnlockCallback, ImmutableState {
    using SafeCast for uint256;
    using TransientSlot for *;

    uint256 public constant ASK_PRICE = 0.5e18;
    uint256 public constant ASK_REWARD = 0.1e18;
    uint256 public constant ASK_MINIMUM = ASK_PRICE + ASK_REWARD;
    uint256 public constant ASK_INTERVAL = 7 days;
    address public constant DEAD = 0x000000000000000000000000000000000000dEaD;
    address public constant INTAKE = 0xa43e6F75ee006411F79Ac1C84120606C2330DE82;
    bytes32 public constant ACTION = "oracle.request@oracle-1";

    bytes32 private constant LOCK_SLOT = keccak256("PerkVault.lock");

    address public immutable perk;
    address public immutable imd;

    // Each amount that returns to zero shares a slot with a lifetime total, so that no swap fills an empty slot.
    uint128 private _totalFloat;
    uint128 private _burnOwed;
    uint128 private _totalBurned;
    uint128 private _deferredBurn;

    uint256 public lastAsk;
    uint256 public totalAsked;
    uint256 public totalTendered;

    /// @notice The request that every ask sends, byte for byte. Only the constructor writes it.
    string public BODY;

    modifier nonReentrant() {
        if (LOCK_SLOT.asBoolean().tload()) revert Reentrancy();
        LOCK_SLOT.asBoolean().tstore(true);
        _;
        LOCK_SLOT.asBoolean().tstore(false);
    }

    modifier onlySelf() {
        if (msg.sender != address(this)) revert NotSelf();
        _;
    }

    constructor(address perk_, address imd_, string memory body) {
        if (perk_ == address(0) || imd_ == address(0) || perk_ == imd_) revert ZeroAddress();
        perk = perk_;
        imd = imd_;
        BODY = body;
    }

    /* ACTIONS */

    function tender(uint256 amount) external nonReentrant returns (uint256 payout) {
        return _tender(amount, 0);
    }

    function tender(uint256 amount, uint256 minPayout, uint256 deadline)
        external
        nonReentrant
        returns (uint256 payout)
    {
        if (block.timestamp > deadline) revert TenderExpired(deadline);
        uint256 redeemable = _redeemable();
        if (redeemable != 0) {
            // Fails inside another unlock or when IMD refuses. `minPayout` then decides whether to go on.
            try poolManager.unlock(abi.encode(msg.sender, redeemable)) {} catch {}
        }
        return _tender(amount, minPayout);
    }

    function burn() external nonReentrant returns (uint256 amount) {
        return _tryBurn();
    }

    function ask() external nonReentrant returns (bytes32 requestId) {
        uint256 nextAskAt = lastAsk + ASK_INTERVAL;
        if (lastAsk != 0 && block.timestamp < nextAskAt) revert AskTooSoon(nextAskAt);
        _tryBurn();
        uint256 available = floatBalance();
        if (available < ASK_MINIMUM) revert FloatTooSmall(available);
        lastAsk = block.timestamp;
        ++totalAsked;

        _callToken(imd, abi.encodeCall(IERC20.approve, (INTAKE, ASK_PRICE)));
        requestId = IIntake(INTAKE).request(ACTION, bytes(BODY), IIntake.Callback(address(0), 0), imd, ASK_PRICE);
        if (IERC20(imd).allowance(address(this), INTAKE) != 0) {
            _callToken(imd, abi.encodeCall(IERC20.approve, (INTAKE, 0)));
        }
        _callToken(imd, abi.encodeCall(IERC20.transfer, (msg.sender, ASK_REWARD)));
        emit Asked(requestId, msg.sender);
    }

    function redeemPendingFees() external nonReentrant returns (uint256 amount) {
        amount = _redeemable();
        if (amount == 0) revert NothingToRedeem();
        poolManager.unlock(abi.encode(msg.sender, amount));
        _tryBurn();
    }

    /* CALLBACKS */

    function unlockCallback(bytes calldata data) external onlyPoolManager returns (bytes memory) {
        (address caller, uint256 amount) = abi.decode(data, (address, uint256));
        poolManager.take(Currency.wrap(imd), address(this), amount);
        _retireClaims(caller, amount);
        return "";
    }

    /// @notice The burn itself. It is a call of its own so that a refusal, however malformed, undoes all of it.
    function sendBurn() external onlySelf returns (uint256 amount) {
        amount = Math.min(burnDue(), IERC20(imd).balanceOf(address(this)));
        if (amount == 0) return 0;
        _burnOwed -= amount.toUint128();
        _totalBurned += amount.toUint128();
        _callToken(imd, abi.encodeCall(IERC20.transfer, (DEAD, amount)));
        emit Burned(amount);
    }

    /* VIEWS */

    function totalFloat() external view returns (uint256) {
        return _totalFloat;
    }

    function burnOwed() external view returns (uint256) {
        return _burnOwed;
    }

    function deferredBurn() external view returns (uint256) {
        return _deferredBurn;
    }

    function totalBurned() external view returns (uint256) {
        return _totalBurned;
    }

    function burnDue() public view returns (uint256) {
        return _burnOwed - _deferredBurn;
    }

    function pendingFloat() public view returns (uint256) {
        return poolManager.balanceOf(address(this), uint160(imd));
    }

    function floatBalance() public view returns (uint256) {
        return Math.saturatingSub(IERC20(imd).balanceOf(address(this)), burnDue());
    }

    function circulatingSupply() public view returns (uint256) {
        return IERC20(perk).totalSupply() - IERC20(perk).balanceOf(DEAD);
    }

    function bookValuePerPerk() external view returns (uint256) {
        uint256 circulating = circulatingSupply();
        return circulating == 0 ? 0 : floatBalance() * 1e18 / circulating;
    }

    function quoteTender(uint256 amount) external view returns (uint256) {
        uint256 circulating = circulatingSupply();
        return circulating == 0 ? 0 : _shareOfFloatDown(amount, circulating);
    }

    /* INTERNAL */

    /// @dev Runs inside a swap, and leaves the vault owing the manager exactly `fee`, which the hook's delta repays.
    function _collect(bytes32 poolId, uint256 fee) internal nonReentrant {
        uint128 toBurn = (fee / 2).toUint128();
        uint128 toFloat = fee.toUint128() - toBurn;
        _burnOwed += toBurn;
        _totalFloat += toFloat;

        uint256 takeable = _takeable();
        bool paidNow = takeable >= fee && _tryTake(fee);
        emit FloatCollected(poolId, fee, toBurn, toFloat, paidNow);
        if (paidNow) {
            uint256 pending = pendingFloat();
            if (pending != 0 && takeable - fee >= pending && _tryTake(pending)) _retireClaims(address(this), pending);
        } else {
            // The burn half of a claim is not in the vault's balance, so it must not count against the float.
            _deferredBurn += toBurn;
            poolManager.mint(address(this), uint160(imd), fee);
        }
        _tryBurn();
    }

    function _tender(uint256 amount, uint256 minPayout) private returns (uint256 payout) {
        _tryBurn();
        uint256 circulating = circulatingSupply();
        if (circulating == 0) revert NoCirculatingSupply();
        payout = _shareOfFloatDown(amount, circulating);
        if (payout == 0) revert ZeroPayout();
        if (payout < minPayout) revert PayoutTooLow(payout, minPayout);

        totalTendered += amount;
        _callToken(perk, abi.encodeCall(IERC20.transferFrom, (msg.sender, DEAD, amount)));
        _callToken(imd, abi.encodeCall(IERC20.transfer, (msg.sender, payout)));
        emit Tendered(msg.sender, amount, payout);
    }

    function _shareOfFloatDown(uint256 amount, uint256 circulating) private view returns (uint256) {
        if (amount > circulating) revert ExceedsCirculatingSupply(circulating);
        return amount * floatBalance() / circulating;
    }

    /// @dev Pays with claims for IMD just taken. Burn halves are served first.
    function _retireClaims(address caller, uint256 amount) private {
        _deferredBurn -= Math.min(_deferredBurn, amount).toUint128();
        poolManager.burn(address(this), uint160(imd), amount);
        emit PendingFeesRedeemed(caller, amount);
    }

    function _redeemable() private view returns (uint256) {
        return Math.min(pendingFloat(), _takeable());
    }

    /// @dev Between a `sync` of IMD and its `settle` the manager credits the payer with the change in its balance,
    /// so anything taken then would come out of that payment.
    function _takeable() private view returns (uint256) {
        if (Currency.unwrap(TransientStateLibrary.getSyncedCurrency(poolManager)) == imd) return 0;
        return IERC20(imd).balanceOf(address(poolManager));
    }

    function _tryTake(uint256 amount) private returns (bool taken) {
        try poolManager.take(Currency.wrap(imd), address(this), amount) {
            taken = true;
        } catch {}
    }

    function _tryBurn() private returns (uint256 burned) {
        if (burnDue() == 0) return 0;
        try this.sendBurn() returns (uint256 amount) {
            burned = amount;
        } catch {}
    }

    /// @dev Accepts an empty reply or true. Every caller has already read from `token`, so it has code.
    function _callToken(address token, bytes memory data) private {
        (bool ok, bytes memory reply) = token.call(data);
        bool accepted = reply.length == 0 || (reply.length >= 32 && abi.decode(reply, (uint256)) == 1);
        if (!ok || !accepted) revert TransferFailed();
    }
}
