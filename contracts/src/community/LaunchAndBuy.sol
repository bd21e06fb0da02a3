// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {IThroneLauncher, LaunchParams} from "../throne/interfaces/IThroneLauncher.sol";
import {ILaunchAndBuy} from "./interfaces/ILaunchAndBuy.sol";

/// @notice See `ILaunchAndBuy`.
contract LaunchAndBuy is ILaunchAndBuy, IUnlockCallback {
    IThroneLauncher public immutable LAUNCHER;
    IPoolManager private immutable POOL_MANAGER;

    constructor(IThroneLauncher launcher) {
        LAUNCHER = launcher;
        POOL_MANAGER = launcher.POOL_MANAGER();
    }

    /// @inheritdoc ILaunchAndBuy
    function launchAndBuy(LaunchParams calldata params, uint256 minOut, address to)
        external
        payable
        returns (bytes32 ticker, address token, uint256 received)
    {
        if (to == address(0) || to == address(this)) revert InvalidRecipient();
        (ticker, token) = LAUNCHER.launch(params);
        if (msg.value != 0) received = abi.decode(POOL_MANAGER.unlock(abi.encode(token, msg.value, to)), (uint256));
        if (received == 0 || received < minOut) revert TooLittleReceived(received);
        emit LaunchedAndBought(ticker, token, msg.sender, to, msg.value, received, uint64(block.timestamp));
    }

    /// @notice Makes the buy that `launchAndBuy` asked for, and returns what it gave.
    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        if (msg.sender != address(POOL_MANAGER)) revert NotPoolManager();
        (address token, uint256 paid, address to) = abi.decode(data, (address, uint256, address));
        PoolKey memory key = LAUNCHER.poolKey(token);
        int256 exactInput = -SafeCast.toInt256(paid);

        BalanceDelta delta = POOL_MANAGER.swap(key, SwapParams(true, exactInput, TickMath.MIN_SQRT_PRICE + 1), "");
        if (delta.amount0() != exactInput) revert PartialFill();
        uint256 received = SafeCast.toUint256(delta.amount1());
        POOL_MANAGER.settle{value: paid}();
        POOL_MANAGER.take(key.currency1, to, received);
        return abi.encode(received);
    }
}
