// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {SafeCallback} from "@uniswap/v4-periphery/src/base/SafeCallback.sol";
import {LiquidityAmounts} from "@uniswap/v4-periphery/src/libraries/LiquidityAmounts.sol";
import {PerkToken} from "./PerkToken.sol";
import {PerkVaultHook} from "./PerkVaultHook.sol";

/// @notice A vault's `factory`. It mints PERK, and its one launch creates and funds the pool in a single transaction,
/// so nobody can set the price or trade first. The liquidity has no way out; its LP fees go to all holders.
contract PerkLauncher is SafeCallback {
    using SafeERC20 for IERC20;

    event Launched(address indexed vault, address indexed distributor);
    event FeesCollected(address indexed caller, uint256 perkBurned, uint256 imdToFloat);

    error NotOperator();
    error AlreadyLaunched();
    /// @notice The address is not a vault that names this launcher as its factory.
    error WrongVault();

    /// @dev About 2,500 IMD for the whole supply, as the tick of a pool whose currency0 is PERK.
    int24 private constant OPENING_TICK = -129_000;
    int24 private constant TICK_SPACING = 60;
    uint24 private constant POOL_FEE = 12_500;
    uint256 private constant POOL_SHARE = 890_000_000e18;
    uint256 private constant DISTRIBUTOR_SHARE = 100_000_000e18;
    address private constant DEAD = 0x000000000000000000000000000000000000dEaD;

    address public immutable perk;
    address public immutable imd;
    /// @notice May call `launch`, once, and so chooses the hook. It has no other power.
    address public immutable operator;

    /// @notice The pool's hook, or zero before the launch.
    address public vault;

    constructor(IPoolManager poolManager_, address imd_, address operator_) SafeCallback(poolManager_) {
        perk = address(new PerkToken());
        imd = imd_;
        operator = operator_;
    }

    /// @notice Puts 89% of PERK in the pool, with no IMD, and sends 10% to `distributor` and the rest to the operator.
    function launch(address vault_, address distributor) external {
        if (msg.sender != operator) revert NotOperator();
        if (vault != address(0)) revert AlreadyLaunched();
        if (vault_.code.length == 0 || PerkVaultHook(vault_).factory() != address(this)) revert WrongVault();
        vault = vault_;

        (int24 lower, int24 upper) = _range();
        (uint160 low, uint160 high) = (TickMath.getSqrtPriceAtTick(lower), TickMath.getSqrtPriceAtTick(upper));
        (uint160 opening, uint128 liquidity) = perk < imd
            ? (low, LiquidityAmounts.getLiquidityForAmount0(low, high, POOL_SHARE))
            : (high, LiquidityAmounts.getLiquidityForAmount1(low, high, POOL_SHARE));
        poolManager.initialize(poolKey(), opening);
        poolManager.unlock(abi.encode(liquidity));

        IERC20(perk).safeTransfer(distributor, DISTRIBUTOR_SHARE);
        IERC20(perk).safeTransfer(operator, IERC20(perk).balanceOf(address(this)));
        emit Launched(vault_, distributor);
    }

    /// @notice Sends the position's LP fees where they raise book value: IMD to the float, PERK to the burn address.
    /// No tender does this by itself. Simulate the call to learn what is waiting.
    function collectFees() external returns (uint256 perkBurned, uint256 imdToFloat) {
        (perkBurned, imdToFloat) = abi.decode(poolManager.unlock(abi.encode(0)), (uint256, uint256));
        emit FeesCollected(msg.sender, perkBurned, imdToFloat);
    }

    function poolKey() public view returns (PoolKey memory) {
        (address first, address second) = perk < imd ? (perk, imd) : (imd, perk);
        return PoolKey(Currency.wrap(first), Currency.wrap(second), POOL_FEE, TICK_SPACING, IHooks(vault));
    }

    function _unlockCallback(bytes calldata data) internal override returns (bytes memory) {
        uint128 added = abi.decode(data, (uint128));
        (int24 lower, int24 upper) = _range();
        (BalanceDelta delta,) =
            poolManager.modifyLiquidity(poolKey(), ModifyLiquidityParams(lower, upper, int256(uint256(added)), 0), "");
        (int128 perkDelta, int128 imdDelta) =
            perk < imd ? (delta.amount0(), delta.amount1()) : (delta.amount1(), delta.amount0());

        if (added != 0) {
            poolManager.sync(Currency.wrap(perk));
            IERC20(perk).safeTransfer(address(poolManager), SignedMath.abs(perkDelta));
            poolManager.settle();
        } else {
            poolManager.take(Currency.wrap(perk), DEAD, SignedMath.abs(perkDelta));
            poolManager.take(Currency.wrap(imd), vault, SignedMath.abs(imdDelta));
        }
        return abi.encode(perkDelta, imdDelta);
    }

    /// @dev Every price of PERK from the opening one upward.
    function _range() private view returns (int24 lower, int24 upper) {
        int24 edge = TickMath.maxUsableTick(TICK_SPACING);
        return perk < imd ? (OPENING_TICK, edge) : (-edge, -OPENING_TICK);
    }
}
