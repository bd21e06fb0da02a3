// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {CustomRevert} from "@uniswap/v4-core/src/libraries/CustomRevert.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {toBalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {MockToken} from "./mocks/MockToken.sol";

contract HookPoolsTest is ThroneTest {
    bytes32 private ticker;
    MockToken private token;
    PoolKey private key;

    function setUp() public {
        deployThrone(0);
        (ticker, token) = register("ABC", king);
        key = referenceKey(address(token), address(hook));
    }

    function test_hookHasItsBitsAndItsParents() public view {
        assertEq(uint160(address(hook)) & 0x3fff, 0x1044);
        assertEq(hook.DEPLOYER(), address(launcher));
        assertEq(address(hook.REGISTRY()), address(registry));
        assertEq(address(hook.POOL_MANAGER()), address(manager));
        assertEq(hook.DEFAULT_CUT_BPS(), 100);
        assertEq(hook.MAX_CUT_BPS(), 500);
    }

    function test_hookRefusesAnAddressWithOtherBits() public {
        bytes memory code = bytes.concat(vm.getCode("CrownHook.sol:CrownHook"), abi.encode(manager, registry));
        address[2] memory wrong = [address(0xabc1040), address(0xabc10C4)];
        for (uint256 i; i < wrong.length; ++i) {
            vm.etch(wrong[i], code);
            (bool ok, bytes memory reason) = wrong[i].call("");
            assertFalse(ok);
            assertEq(reason, abi.encodeWithSelector(Hooks.HookAddressNotValid.selector, wrong[i]));
        }
    }

    function test_initialisationRecordsTheTickerAndTheCut() public {
        _register(key, ticker, 250);
        assertEq(hook.tickerOf(key.toId()), 0);
        vm.expectEmit(address(hook));
        emit ICrownHook.PoolOpened(ticker, key.toId(), 250, time());
        fillPool(key);

        assertEq(hook.tickerOf(key.toId()), ticker);
        (PoolId poolId, uint16 cutBps) = hook.poolOf(ticker);
        assertEq(PoolId.unwrap(poolId), PoolId.unwrap(key.toId()));
        assertEq(cutBps, 250);
    }

    function test_onlyTheDeployerRegistersPools() public {
        vm.expectRevert(ICrownHook.NotDeployer.selector);
        vm.prank(king);
        hook.registerPool(key, ticker, 100);
    }

    function test_cutIsAtMost500Bps() public {
        vm.expectRevert(ICrownHook.CutTooHigh.selector);
        _register(key, ticker, 501);
        _register(key, ticker, 500);
    }

    function test_poolMustWearThisHook() public {
        vm.expectRevert(ICrownHook.WrongHook.selector);
        _register(referenceKey(address(token), address(0)), ticker, 100);
    }

    function test_poolMustHoldTheTickersToken() public {
        vm.expectRevert(ICrownHook.TokenNotInPool.selector);
        _register(referenceKey(alice, address(hook)), ticker, 100);
        // An unknown ticker's token reads as zero, which is also ETH.
        vm.expectRevert(ICrownHook.TokenNotInPool.selector);
        _register(key, keccak256("NONE"), 100);

        (key.currency0, key.currency1) = (key.currency1, Currency.wrap(address(type(uint160).max)));
        _register(key, ticker, 100);
    }

    function test_onePoolPerTickerAndOneTickerPerPool() public {
        (bytes32 other, MockToken otherToken) = register("XYZ", heir);
        key.currency0 = Currency.wrap(address(otherToken));
        _register(key, ticker, 100);
        vm.expectRevert(ICrownHook.PoolAlreadyRegistered.selector);
        _register(key, other, 100);

        key.fee = 500;
        vm.expectRevert(ICrownHook.TickerHasPool.selector);
        _register(key, ticker, 100);
    }

    function test_nobodyCanFrontRunInitialisation() public {
        _expectInitialisationError(ICrownHook.NotDeployer.selector);
        manager.initialize(key, SQRT_PRICE_1_1 * 2);
        _register(key, ticker, 100);
        _expectInitialisationError(ICrownHook.NotDeployer.selector);
        vm.prank(king);
        manager.initialize(key, SQRT_PRICE_1_1 * 2);
        fillPool(key);
    }

    function test_unregisteredPoolCannotBeInitialised() public {
        _expectInitialisationError(ICrownHook.PoolNotRegistered.selector);
        vm.prank(address(launcher));
        manager.initialize(key, SQRT_PRICE_1_1);
    }

    function test_onlyThePoolManagerCallsBackOrSendsEth() public {
        _register(key, ticker, 100);
        vm.expectRevert(ICrownHook.NotPoolManager.selector);
        IHooks(address(hook)).afterInitialize(address(launcher), key, SQRT_PRICE_1_1, 0);
        vm.expectRevert(ICrownHook.NotPoolManager.selector);
        IHooks(address(hook)).afterSwap(alice, key, SwapParams(true, -1e18, 0), toBalanceDelta(-1e18, 1e18), "");
        vm.expectRevert(ICrownHook.NotPoolManager.selector);
        IUnlockCallback(address(hook)).unlockCallback(abi.encode(ETH, 1));
        (bool ok, bytes memory reason) = address(hook).call{value: 1}("");
        assertFalse(ok);
        assertEq(reason, abi.encodePacked(ICrownHook.NotPoolManager.selector));
    }

    function _register(PoolKey memory poolKey, bytes32 forTicker, uint16 cutBps) private {
        vm.prank(address(launcher));
        hook.registerPool(poolKey, forTicker, cutBps);
    }

    function _expectInitialisationError(bytes4 reason) private {
        vm.expectRevert(
            abi.encodeWithSelector(
                CustomRevert.WrappedError.selector,
                hook,
                IHooks.afterInitialize.selector,
                abi.encodePacked(reason),
                abi.encodePacked(Hooks.HookCallFailed.selector)
            )
        );
    }
}
