// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {Vm, VmSafe} from "forge-std/Vm.sol";

import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {ISwapRouter} from "../utils/UniswapTest.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";
import {MockToken} from "./mocks/MockToken.sol";
import {Receiver} from "./mocks/Receiver.sol";

contract HookSwapsTest is ThroneTest {
    bytes32 private ticker;
    address private token;
    PoolKey private key;
    PoolKey private twin;

    function setUp() public {
        deployThrone(0);
        _open("ABC", king, 100);
    }

    /* THE CUT */

    function test_cutMatchesTheKnownAnswers() public {
        uint256 received = buy(key, 1e18);
        assertEq(received, 987158034397061298 - 9871580343970612);
        assertEq(hook.crownOwed(king, token), 9871580343970612);
        assertEq(buy(twin, 1e18), 987158034397061298);

        received = sell(key, 1e18);
        assertEq(hook.crownOwed(king, ETH), 10068409970553935);
        assertEq(received, sell(twin, 1e18) - 10068409970553935);

        received = buy(key, 1e18);
        assertEq(hook.crownOwed(king, token), 9871580343970612 + 9873513961987857);
        assertEq(received, buy(twin, 1e18) - 9873513961987857);
    }

    function test_cutInAllFourSwapModes() public {
        assertGt(_assertCut(true, -1 ether, 0, 100), 0);
        assertGt(_assertCut(false, -1 ether, 0, 100), 0);
        assertGt(_assertCut(true, 1 ether, 0, 100), 0);
        assertGt(_assertCut(false, 1 ether, 0, 100), 0);
    }

    function test_partialFillPaysOnlyOnWhatFilled() public {
        for (uint256 mode; mode < 4; ++mode) {
            // The limit stops each swap within 0.1 of the 50 asked for.
            uint256 cut = _assertCut(mode % 2 == 0, mode < 2 ? -50 ether : int256(50 ether), 10, 100);
            assertGt(cut, 0.0004 ether);
            assertLt(cut, 0.0011 ether);
        }
    }

    function test_zeroBpsTakesNothingAndReadsNothing() public {
        _open("FREE", heir, 0);
        vm.expectCall(address(registry), abi.encodeCall(registry.beneficiary, (ticker)), 0);
        assertEq(buy(key, 1 ether), buy(twin, 1 ether));
        assertEq(hook.termCount(ticker, token), 0);
    }

    function test_maxBpsTakesFivePercent() public {
        _open("DEAR", king, 500);
        assertEq(_assertCut(true, -1 ether, 0, 500), 49357901719853064);
    }

    function test_cutRoundsDownToTheWei() public {
        assertEq(_assertCut(true, -101, 0, 100), 0);
        assertEq(_assertCut(true, -102, 0, 100), 1);
    }

    function testFuzz_cutIsBpsOfTheUnspecifiedAmount(bool zeroForOne, int256 amount, uint16 limit, uint16 bps) public {
        amount = bound(amount, -50 ether, 50 ether);
        bps = uint16(bound(bps, 0, 500));
        _open("FUZZ", king, bps);
        _assertCut(zeroForOne, amount == 0 ? int256(1) : amount, int24(uint24(limit % 5000)), bps);
    }

    function test_accrualLogCarriesTheTotalAndTheTime() public {
        buy(key, 1e18);
        sell(key, 1e18);
        skip(5);
        vm.expectEmit(address(hook));
        emit ICrownHook.CrownAccrued(ticker, token, 9873513961987857, 9871580343970612 + 9873513961987857, time());
        buy(key, 1e18);
    }

    /* SWAPS ARE ALWAYS LIVE */

    function test_maliciousBeneficiaryCannotLeaveDebtInASwap() public {
        Receiver attacker = new Receiver();
        attacker.callOnReceive(address(manager), abi.encodeCall(manager.mint, (address(attacker), 0, 1 ether)));
        _open("EVIL", address(attacker), 100);

        uint256 cut = sell(twin, 1 ether) / 100;
        sell(key, 1 ether);
        assertEq(attacker.timesPaid(), 0);
        assertEq(hook.crownOwed(address(attacker), ETH), cut);
        assertEq(manager.balanceOf(address(hook), 0), cut);

        // Its receive() first runs at its own claim, when the PoolManager is locked again.
        assertEq(claimFees(address(attacker), ETH), cut);
        assertEq(attacker.callbackResult(), abi.encodePacked(IPoolManager.ManagerLocked.selector));
        assertEq(address(attacker).balance, cut);
    }

    /// @dev The control for the test above: the same receive(), paid inside an unlock, does revert it.
    function test_maliciousBeneficiaryWouldBreakAnUnlockThatPaidIt() public {
        Receiver attacker = new Receiver();
        attacker.callOnReceive(address(manager), abi.encodeCall(manager.mint, (address(attacker), 0, 1 ether)));
        vm.expectRevert(IPoolManager.CurrencyNotSettled.selector);
        manager.unlock(abi.encode(attacker));
    }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        manager.settle{value: 1}();
        manager.take(Currency.wrap(ETH), abi.decode(data, (address)), 1);
        return "";
    }

    function test_swapCallsOnlyThePoolManagerAndTheRegistry() public {
        vm.startStateDiffRecording();
        sell(key, 1 ether);
        Vm.AccountAccess[] memory accesses = vm.stopAndReturnStateDiff();
        uint256 calls;
        for (uint256 i; i < accesses.length; ++i) {
            Vm.AccountAccess memory access = accesses[i];
            if (access.accessor != address(hook)) continue;
            if (access.kind == VmSafe.AccountAccessKind.StaticCall) {
                assertEq(access.account, address(registry));
                ++calls;
            } else if (access.kind == VmSafe.AccountAccessKind.Call) {
                assertEq(access.account, address(manager));
                assertEq(bytes4(access.data), manager.mint.selector);
                ++calls;
            }
        }
        assertEq(calls, 2);
    }

    function test_brokenRegistrySkipsTheCutAndSaysSo() public {
        uint256 holder = uint160(king);
        Junk[8] memory broken = [
            new Junk(Junk.Ending.Revert, 32, holder, 0),
            new Junk(Junk.Ending.BurnGas, 0, 0, 0),
            new Junk(Junk.Ending.Return, 0, 0, 0),
            new Junk(Junk.Ending.Return, 31, holder, 0),
            new Junk(Junk.Ending.Return, 33, holder, 0),
            new Junk(Junk.Ending.Return, 150_000, holder, 0),
            new Junk(Junk.Ending.Return, 32, 0, 0),
            new Junk(Junk.Ending.Return, 32, 1 << 160, 0)
        ];
        for (uint256 i; i < broken.length; ++i) {
            vm.etch(address(registry), address(broken[i]).code);
            uint256 uncut = buy(twin, 1 ether);
            vm.expectEmit(address(hook));
            emit ICrownHook.CutSkipped(ticker, token, uncut / 100, time());
            uint256 gasBefore = gasleft();
            assertEq(buy(key, 1 ether), uncut);
            assertLt(gasBefore - gasleft(), 300_000);
        }
        assertEq(hook.crownPaid(ticker, token), 0);
        assertEq(manager.balanceOf(address(hook), uint160(token)), 0);
    }

    function test_highestAddressIsAUsableBeneficiary() public {
        _open("TOP", address(type(uint160).max), 100);
        buy(key, 1 ether);
        assertEq(hook.crownOwed(address(type(uint160).max), token), 9871580343970612);
    }

    function test_brokenRegistryBlocksNoClaim() public {
        sell(key, 1 ether);
        vm.etch(address(registry), address(new Junk(Junk.Ending.BurnGas, 0, 0, 0)).code);
        assertEq(claimFees(king, ETH), 9871580343970612);
    }

    /// @dev A failed call leaves everything cold again, so each limit meets the dearest read.
    function test_noGasLimitDodgesTheCut() public {
        bytes memory call = abi.encodeCall(
            ISwapRouter.swap,
            (key, SwapParams(true, -1 ether, TickMath.MIN_SQRT_PRICE + 1), ISwapRouter.TestSettings(false, false), "")
        );
        uint256 limit = 20_000;
        bool ok;
        while (!ok) {
            limit += 100;
            (ok,) = address(swapRouter).call{gas: limit, value: 1 ether}(call);
        }
        assertGt(limit, 100_000, "the sweep began with too much gas");
        assertEq(hook.crownOwed(king, token), 9871580343970612);
    }

    function _open(string memory symbol, address holder, uint16 bps) private {
        MockToken mock;
        (ticker, mock) = register(symbol, holder);
        token = address(mock);
        key = openReferencePool(ticker, bps);
        twin = openHooklessTwin(key);
    }

    /// @dev Makes one swap in both pools. `ticks` is the distance of the price limit from price 1, or 0 for none.
    function _assertCut(bool zeroForOne, int256 amount, int24 ticks, uint256 bps) private returns (uint256 cut) {
        if (ticks == 0) ticks = 887_000;
        SwapParams memory params =
            SwapParams(zeroForOne, amount, TickMath.getSqrtPriceAtTick(zeroForOne ? -ticks : ticks));
        BalanceDelta plain = swap(twin, params, zeroForOne ? 200 ether : 0);
        // The output of an exact input, the input of an exact output.
        bool inToken = amount < 0 ? zeroForOne : !zeroForOne;
        int256 filled = inToken ? plain.amount1() : plain.amount0();
        cut = uint256(filled < 0 ? -filled : filled) * bps / 10_000;

        address currency = inToken ? token : ETH;
        uint256 owed = hook.crownOwed(king, currency) + cut;
        BalanceDelta hooked = swap(key, params, zeroForOne ? 200 ether : 0);
        assertEq(hooked.amount0(), plain.amount0() - (inToken ? int256(0) : int256(cut)));
        assertEq(hooked.amount1(), plain.amount1() - (inToken ? int256(cut) : int256(0)));
        assertEq(hook.crownOwed(king, currency), owed);
        assertEq(hook.crownPaid(ticker, currency), owed);
        assertEq(manager.balanceOf(address(hook), uint160(currency)), owed);
    }
}
