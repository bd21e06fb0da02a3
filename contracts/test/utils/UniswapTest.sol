// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams, SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {Test} from "forge-std/Test.sol";

/// @notice v4-core's `PoolSwapTest`. It refunds spare ETH and pulls tokens with `transferFrom`.
interface ISwapRouter {
    struct TestSettings {
        bool takeClaims;
        bool settleUsingBurn;
    }

    function swap(PoolKey memory key, SwapParams memory params, TestSettings memory settings, bytes memory hookData)
        external
        payable
        returns (BalanceDelta);
}

/// @notice v4-core's `PoolModifyLiquidityTest`.
interface ILiquidityRouter {
    function modifyLiquidity(PoolKey memory key, ModifyLiquidityParams memory params, bytes memory hookData)
        external
        payable
        returns (BalanceDelta);
}

/// @notice Uniswap's real PoolManager and test routers, from v4-core's prebuilt artifacts: compiling them is slow.
abstract contract UniswapTest is Test {
    uint160 internal constant SQRT_PRICE_1_1 = 2 ** 96;

    IPoolManager internal manager;
    ISwapRouter internal swapRouter;
    ILiquidityRouter internal liquidityRouter;

    function deployUniswap() internal {
        manager = IPoolManager(deployFromCore("PoolManager", abi.encode(address(this))));
        swapRouter = ISwapRouter(deployFromCore("PoolSwapTest", abi.encode(manager)));
        liquidityRouter = ILiquidityRouter(deployFromCore("PoolModifyLiquidityTest", abi.encode(manager)));
    }

    function deployFromCore(string memory name, bytes memory args) internal returns (address) {
        return deployCode(string.concat("node_modules/@uniswap/v4-core/out/", name, ".sol/", name, ".json"), args);
    }

    /// @notice Swaps with no price limit, sending `value`. A negative `amount` is an exact input.
    function swap(PoolKey memory key, bool zeroForOne, int256 amount, uint256 value) internal returns (BalanceDelta) {
        uint160 limit = zeroForOne ? TickMath.MIN_SQRT_PRICE + 1 : TickMath.MAX_SQRT_PRICE - 1;
        return swap(key, SwapParams(zeroForOne, amount, limit), value);
    }

    function swap(PoolKey memory key, SwapParams memory params, uint256 value) internal returns (BalanceDelta) {
        return swapRouter.swap{value: value}(key, params, ISwapRouter.TestSettings(false, false), "");
    }

    receive() external payable virtual {}
}
