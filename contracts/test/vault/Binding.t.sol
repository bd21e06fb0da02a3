// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {LPFeeLibrary} from "@uniswap/v4-core/src/libraries/LPFeeLibrary.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {IPerkVault} from "../../src/vault/interfaces/IPerkVault.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";

contract VaultBindingTest is VaultFixture {
    function setUp() public override {
        deployContracts();
        key = launcher.poolKey();
        key.hooks = vault;
    }

    function test_bindsOnceAtAnySpacingAndPrice() public {
        assertEq(vault.boundPool(), 0);
        key.tickSpacing = 7;
        vm.expectEmit(address(vault));
        emit IPerkVault.PoolBound(PoolId.unwrap(key.toId()), 7);
        vm.prank(address(launcher));
        manager.initialize(key, SQRT_PRICE_1_1);
        assertEq(vault.boundPool(), PoolId.unwrap(key.toId()));

        key.tickSpacing = 60;
        assertRefused(key, IPerkVault.AlreadyBound.selector);
    }

    function test_poolCreationCannotBeFrontRun() public {
        expectHookRevert(IHooks.beforeInitialize.selector, abi.encodePacked(IPerkVault.NotFactory.selector));
        manager.initialize(key, SQRT_PRICE_1_1);
    }

    function test_refusesOtherCurrencies() public {
        PoolKey memory other = key;
        other.currency0 = Currency.wrap(address(0));
        assertRefused(other, IPerkVault.WrongCurrencies.selector);
        other = key;
        other.currency1 = Currency.wrap(address(type(uint160).max - 1));
        assertRefused(other, IPerkVault.WrongCurrencies.selector);
    }

    function test_refusesOtherFees() public {
        uint24[3] memory fees = [12_499, 12_501, LPFeeLibrary.DYNAMIC_FEE_FLAG];
        for (uint256 i; i < fees.length; ++i) {
            key.fee = fees[i];
            assertRefused(key, IPerkVault.WrongFee.selector);
        }
    }

    function test_swapCallbacksRefuseOtherPools() public {
        launcher.launch(address(vault), holder);
        key.tickSpacing = 10;
        vm.startPrank(address(manager));
        vm.expectRevert(IPerkVault.NotBoundPool.selector);
        vault.beforeSwap(holder, key, order(true, 1), "");
        vm.expectRevert(IPerkVault.NotBoundPool.selector);
        vault.afterSwap(holder, key, order(true, 1), BalanceDelta.wrap(0), "");
    }

    function test_constructor_refusesZeroAndEqualAddresses() public {
        for (uint256 i; i < 5; ++i) {
            address[4] memory args = [address(manager), address(perk), address(imd), address(launcher)];
            if (i < 4) args[i] = address(0);
            else args[1] = args[2];
            assertEq(constructAt(HOOK, args), abi.encodePacked(IPerkVault.ZeroAddress.selector));
        }
    }

    function test_constructor_checksItsAddress() public {
        address[4] memory args = [address(manager), address(perk), address(imd), address(launcher)];
        address wrong = address(uint160(HOOK) + 1);
        assertEq(constructAt(wrong, args), abi.encodeWithSelector(Hooks.HookAddressNotValid.selector, wrong));
    }

    function constructAt(address where, address[4] memory args) private returns (bytes memory revertData) {
        bytes memory encoded = abi.encode(args[0], args[1], args[2], args[3], BODY);
        vm.etch(where, bytes.concat(vm.getCode("PerkVaultHook.sol:PerkVaultHook"), encoded));
        bool ok;
        (ok, revertData) = where.call("");
        assertFalse(ok);
    }

    function assertRefused(PoolKey memory refused, bytes4 reason) private {
        expectHookRevert(IHooks.beforeInitialize.selector, abi.encodePacked(reason));
        vm.prank(address(launcher));
        manager.initialize(refused, SQRT_PRICE_1_1);
    }
}
