// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {TransientStateLibrary} from "@uniswap/v4-core/src/libraries/TransientStateLibrary.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

/// @notice A router that trades its own tokens, in each of the ways that matter to the vault.
contract VaultTrader {
    using SafeERC20 for IERC20;
    using TransientStateLibrary for IPoolManager;

    enum Style {
        /// Swaps, then pays.
        Plain,
        /// Borrows all of the manager's IMD around the swap, which forces the fee to defer.
        Draining,
        /// Syncs and sends IMD before the swap, and settles after it.
        Prepaying
    }

    IPoolManager private immutable manager;
    Currency private immutable imd;

    constructor(IPoolManager manager_, address imd_) {
        manager = manager_;
        imd = Currency.wrap(imd_);
    }

    function swap(PoolKey calldata key, SwapParams calldata params, Style style) external returns (BalanceDelta) {
        return abi.decode(manager.unlock(abi.encodeCall(this.swapUnlocked, (key, params, style))), (BalanceDelta));
    }

    /// @notice Turns IMD into ERC-6909 claims owned by `to`.
    function pushClaims(address to, uint256 amount) external {
        manager.unlock(abi.encodeCall(this.mintUnlocked, (to, amount)));
    }

    /// @notice Calls `target` while the manager is unlocked.
    function callUnlocked(address target, bytes calldata data) external returns (bytes memory) {
        return abi.decode(manager.unlock(abi.encodeCall(this.call, (target, data))), (bytes));
    }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        return call(address(this), data);
    }

    function swapUnlocked(PoolKey calldata key, SwapParams calldata params, Style style)
        external
        returns (BalanceDelta delta)
    {
        if (style == Style.Draining) manager.take(imd, address(this), imd.balanceOf(address(manager)));
        if (style == Style.Prepaying) _send(imd, imd.balanceOfSelf());
        delta = manager.swap(key, params, "");
        if (style == Style.Prepaying) manager.settle();
        _close(key.currency0);
        _close(key.currency1);
    }

    function mintUnlocked(address to, uint256 amount) external {
        manager.mint(to, imd.toId(), amount);
        _close(imd);
    }

    function call(address target, bytes calldata data) public returns (bytes memory reply) {
        bool ok;
        (ok, reply) = target.call(data);
        if (ok) return reply;
        assembly ("memory-safe") {
            revert(add(reply, 0x20), mload(reply))
        }
    }

    function _close(Currency currency) private {
        int256 delta = manager.currencyDelta(address(this), currency);
        if (delta > 0) manager.take(currency, address(this), SignedMath.abs(delta));
        if (delta < 0) {
            _send(currency, SignedMath.abs(delta));
            manager.settle();
        }
    }

    function _send(Currency currency, uint256 amount) private {
        manager.sync(currency);
        IERC20(Currency.unwrap(currency)).safeTransfer(address(manager), amount);
    }
}
