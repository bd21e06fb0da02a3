// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";

contract VaultAccessTest is VaultFixture {
    function test_callbacksAnswerOnlyTheManager() public {
        bytes4[4] memory used = [
            IHooks.beforeInitialize.selector,
            IHooks.beforeSwap.selector,
            IHooks.afterSwap.selector,
            vault.unlockCallback.selector
        ];
        for (uint256 i; i < used.length; ++i) {
            assertRefused(holder, used[i], "NotPoolManager()");
        }
    }

    function test_unusedCallbacksRevert() public {
        bytes4[7] memory unused = [
            IHooks.afterInitialize.selector,
            IHooks.beforeAddLiquidity.selector,
            IHooks.afterAddLiquidity.selector,
            IHooks.beforeRemoveLiquidity.selector,
            IHooks.afterRemoveLiquidity.selector,
            IHooks.beforeDonate.selector,
            IHooks.afterDonate.selector
        ];
        for (uint256 i; i < unused.length; ++i) {
            assertRefused(holder, unused[i], "NotPoolManager()");
            assertRefused(address(manager), unused[i], "HookNotImplemented()");
        }
    }

    function test_refusesEther() public {
        (bool ok,) = address(vault).call{value: 1}("");
        assertFalse(ok);
    }

    function test_constants() public view {
        assertEq(vault.FEE_BPS(), 100);
        assertEq(vault.POOL_FEE(), 12_500);
        assertEq(vault.ASK_PRICE(), 5e17);
        assertEq(vault.ASK_REWARD(), 1e17);
        assertEq(vault.ASK_MINIMUM(), 6e17);
        assertEq(vault.ASK_INTERVAL(), 604_800);
        assertEq(vault.DEAD(), DEAD);
        assertEq(vault.INTAKE(), INTAKE);
        assertEq(vault.ACTION(), ACTION);
        assertEq(vault.BODY(), BODY);
        assertEq(vault.factory(), address(launcher));
    }

    /// @dev Zero words decode as valid arguments of every callback.
    function assertRefused(address caller, bytes4 selector, string memory reason) private {
        vm.prank(caller);
        (bool ok, bytes memory reply) = address(vault).call(bytes.concat(selector, new bytes(512)));
        assertFalse(ok);
        assertEq(reply, abi.encodeWithSignature(reason));
    }
}
