// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {TransientSlot} from "@openzeppelin/contracts/utils/TransientSlot.sol";
import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {SafeCast} from "@uniswap/v4-core/src/libraries/SafeCast.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {BeforeSwapDelta, toBeforeSwapDelta} from "@uniswap/v4-core/src/types/BeforeSwapDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {BaseHook} from "@uniswap/v4-periphery/src/utils/BaseHook.sol";
import {PerkVault} from "./PerkVault.sol";

/// @notice Binds to one PERK/IMD pool and charges 1% of the IMD side of its swaps, on top of the LP fee.
/// @dev A hook can change the specified currency only before the swap and the other one only after it. So the fee is
/// set in `beforeSwap` when the trader named an IMD amount, and in `afterSwap` otherwise.
contract PerkVaultHook is BaseHook, PerkVault {
    using SafeCast for uint256;
    using TransientSlot for *;

    uint256 public constant FEE_BPS = 100;
    uint24 public constant POOL_FEE = 12_500;

    bytes32 private constant FEE_SLOT = keccak256("PerkVaultHook.fee");

    /// @notice The only account that may create the pool.
    address public immutable factory;
    bool private immutable IMD_IS_CURRENCY0;

    /// @notice The id of the pool, or zero until it is created.
    bytes32 public boundPool;

    constructor(IPoolManager poolManager_, address perk_, address imd_, address factory_, string memory body)
        BaseHook(poolManager_)
        PerkVault(perk_, imd_, body)
    {
        if (address(poolManager_) == address(0) || factory_ == address(0)) revert ZeroAddress();
        factory = factory_;
        IMD_IS_CURRENCY0 = imd_ < perk_;
    }

    function getHookPermissions() public pure override returns (Hooks.Permissions memory permissions) {
        permissions.beforeInitialize = true;
        permissions.beforeSwap = true;
        permissions.afterSwap = true;
        permissions.beforeSwapReturnDelta = true;
        permissions.afterSwapReturnDelta = true;
    }

    /// @notice The fee on `amount` of IMD, rounded down.
    function feeFor(uint256 amount) public pure returns (uint256) {
        return amount / (10_000 / FEE_BPS);
    }

    /// @notice Runs a swap and reverts with its delta. The manager skips a hook's callbacks for its own swaps.
    function simulateSwap(PoolKey calldata key, SwapParams calldata params) external onlySelf {
        revert Simulated(BalanceDelta.unwrap(poolManager.swap(key, params, "")));
    }

    function _beforeInitialize(address sender, PoolKey calldata key, uint160) internal override returns (bytes4) {
        if (sender != factory) revert NotFactory();
        (address first, address second) = IMD_IS_CURRENCY0 ? (imd, perk) : (perk, imd);
        if (Currency.unwrap(key.currency0) != first || Currency.unwrap(key.currency1) != second) {
            revert WrongCurrencies();
        }
        if (key.fee != POOL_FEE) revert WrongFee();
        if (boundPool != 0) revert AlreadyBound();
        boundPool = PoolId.unwrap(key.toId());
        emit PoolBound(boundPool, key.tickSpacing);
        return this.beforeInitialize.selector;
    }

    function _beforeSwap(address, PoolKey calldata key, SwapParams calldata params, bytes calldata)
        internal
        override
        returns (bytes4, BeforeSwapDelta, uint24)
    {
        _requireBound(key);
        uint256 fee;
        if (_imdIsSpecified(params)) {
            fee = _feeOnSpecified(key, params);
            FEE_SLOT.asUint256().tstore(fee);
        }
        return (this.beforeSwap.selector, toBeforeSwapDelta(fee.toInt128(), 0), 0);
    }

    function _afterSwap(address, PoolKey calldata key, SwapParams calldata params, BalanceDelta delta, bytes calldata)
        internal
        override
        returns (bytes4, int128 unspecifiedFee)
    {
        bytes32 poolId = _requireBound(key);
        uint256 fee;
        if (_imdIsSpecified(params)) {
            fee = FEE_SLOT.asUint256().tload();
            FEE_SLOT.asUint256().tstore(0);
        } else {
            fee = feeFor(_imdMoved(delta));
            unspecifiedFee = fee.toInt128();
        }
        if (fee != 0) _collect(poolId, fee);
        return (this.afterSwap.selector, unspecifiedFee);
    }

    /// @dev The fee on the named amount if the pool can fill it, and otherwise on what the pool does move. A short
    /// fill stops at the price limit, so the real swap moves the same although its amount differs from the rehearsal's.
    function _feeOnSpecified(PoolKey calldata key, SwapParams memory params) private returns (uint256) {
        uint256 feeIfFilled = feeFor(SignedMath.abs(params.amountSpecified));
        // An exact input is negative and shrinks by the fee; an exact output grows by it.
        params.amountSpecified += feeIfFilled.toInt256();
        uint256 moved = _imdMoved(_rehearse(key, params));
        return moved == SignedMath.abs(params.amountSpecified) ? feeIfFilled : feeFor(moved);
    }

    function _rehearse(PoolKey calldata key, SwapParams memory params) private returns (BalanceDelta delta) {
        // forge-lint: disable-next-line(unchecked-call)
        (, bytes memory reply) = address(this).call(abi.encodeCall(this.simulateSwap, (key, params)));
        // forge-lint: disable-next-line(unsafe-typecast)
        if (bytes4(reply) != Simulated.selector) LowLevelCall.bubbleRevert(reply);
        assembly ("memory-safe") {
            delta := mload(add(reply, 0x24))
        }
    }

    function _requireBound(PoolKey calldata key) private view returns (bytes32 poolId) {
        poolId = PoolId.unwrap(key.toId());
        if (poolId != boundPool) revert NotBoundPool();
    }

    function _imdIsSpecified(SwapParams calldata params) private view returns (bool) {
        bool currency0IsSpecified = (params.amountSpecified < 0) == params.zeroForOne;
        return currency0IsSpecified == IMD_IS_CURRENCY0;
    }

    function _imdMoved(BalanceDelta delta) private view returns (uint256) {
        return SignedMath.abs(IMD_IS_CURRENCY0 ? delta.amount0() : delta.amount1());
    }
}
