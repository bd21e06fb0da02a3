// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Vm} from "forge-std/Vm.sol";
import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {Pool} from "@uniswap/v4-core/src/libraries/Pool.sol";
import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {IPerkVault} from "../../src/vault/interfaces/IPerkVault.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";
import {VaultTrader} from "./helpers/VaultTrader.sol";

contract VaultFeeTest is VaultFixture {
    struct Fill {
        uint256 moved; // the IMD that the pool moved, by the manager's Swap event
        uint256 traded; // the IMD that the trader paid or got
        uint256 fee; // the IMD that reached the vault or the burn address
    }

    function setUp() public override {
        super.setUp();
        fundManager();
        buy(1000e18);
    }

    function test_buyExactIn() public {
        assertFill(fill(order(true, -100e18)), Fill({moved: 99e18, traded: 100e18, fee: 1e18}));
    }

    function test_sellExactOut() public {
        assertFill(fill(order(false, 100e18)), Fill({moved: 101e18, traded: 100e18, fee: 1e18}));
    }

    function test_buyExactIn_shortFillPaysOnWhatMoved() public {
        SwapParams memory params = order(true, -100e18);
        params.sqrtPriceLimitX96 = priceAfterMoving(true, -40e18);
        Fill memory got = fill(params);
        assertApproxEqAbs(got.moved, 40e18, 1);
        assertFill(got, Fill(got.moved, got.moved + got.moved / 100, got.moved / 100));
    }

    /// The pool moves more than the trader named, yet less than a full fill: the fee is above the full fill's.
    function test_sellExactOut_shortFillAboveTheNamedAmount() public {
        SwapParams memory params = order(false, 100e18);
        params.sqrtPriceLimitX96 = priceAfterMoving(false, 100.5e18);
        assertFill(fill(params), Fill({moved: 100.5e18, traded: 99.495e18, fee: 1.005e18}));
    }

    function test_sellExactOut_stopsWhenThePoolIsEmpty() public {
        deal(address(perk), address(trader), 1e27);
        Fill memory got = fill(order(false, 5000e18));
        assertLt(got.moved, 990e18);
        assertFill(got, Fill(got.moved, got.moved - got.moved / 100, got.moved / 100));
    }

    function testFuzz_everyMode(bool buying, bool exactIn, uint256 size, uint8 ticks) public {
        bool imdNamed = buying == exactIn;
        size = bound(size, 1, imdNamed ? 300e18 : 50_000_000e18);
        SwapParams memory params = order(buying, exactIn ? -int256(size) : int256(size)); // forge-lint: disable-line
        if (ticks % 2 == 1) {
            (, int24 tick,,) = StateLibrary.getSlot0(manager, key.toId());
            int24 distance = int24(uint24(ticks)) * 4;
            params.sqrtPriceLimitX96 = TickMath.getSqrtPriceAtTick(tick + (params.zeroForOne ? -distance : distance));
        }

        Fill memory got = fill(params);

        bool filled = imdNamed && got.moved == (buying ? size - size / 100 : size + size / 100);
        assertEq(got.fee, (filled ? size : got.moved) / 100, "fee");
        assertEq(got.traded, buying ? got.moved + got.fee : got.moved - got.fee, "trader's IMD");
        if (imdNamed) assertLe(got.traded, size, "more than was named");
        if (imdNamed && ticks % 2 == 0) assertEq(got.traded, size, "no limit, so a full fill");
    }

    function test_split_oddWeiGoesToTheFloat() public {
        buy(399);
        assertLedger({float: 5e18 + 2, pending: 0, owed: 0, deferred: 0, burned: 5e18 + 1});
        buy(100);
        assertLedger({float: 5e18 + 3, pending: 0, owed: 0, deferred: 0, burned: 5e18 + 1});
        assertEq(vault.totalFloat(), 5e18 + 3);
    }

    function test_zeroFee_causesNoEventFlushOrBurn() public {
        buyDeferring(100e18);
        vm.recordLogs();
        buy(99);
        Vm.Log[] memory logs = vm.getRecordedLogs();
        for (uint256 i; i < logs.length; ++i) {
            assertNotEq(logs[i].emitter, address(vault));
        }
        assertEq(vault.pendingFloat(), 1e18);
    }

    function test_feeIsClearedAfterTheSwap() public {
        buy(100e18);
        vm.prank(address(manager));
        vault.afterSwap(address(trader), key, order(true, -100e18), BalanceDelta.wrap(0), "");
        assertEq(vault.totalFloat(), 5.5e18);
    }

    function test_poolsRevertIsPassedOnUnchanged() public {
        SwapParams memory params = order(true, -1e18);
        (uint160 price,,,) = StateLibrary.getSlot0(manager, key.toId());
        params.sqrtPriceLimitX96 = price;
        expectHookRevert(
            IHooks.beforeSwap.selector, abi.encodeWithSelector(Pool.PriceLimitAlreadyExceeded.selector, price, price)
        );
        trader.swap(key, params, VaultTrader.Style.Plain);
    }

    /// A swap that starves the rehearsal, the take or the burn of gas either fails or owes its whole fee.
    function test_noGasLimitDodgesTheFee() public {
        uint256 succeeded;
        for (uint256 gas = 100_000; gas < 500_000; gas += 1_500) {
            try trader.swap{gas: gas}(key, order(true, -2e18), VaultTrader.Style.Plain) {
                ++succeeded;
            } catch {}
        }
        assertGt(succeeded, 0);
        assertLt(succeeded, 267);
        assertEq(feesHeld() + vault.pendingFloat(), 10e18 + succeeded * 0.02e18);
    }

    function test_feeFor() public view {
        assertEq(vault.feeFor(99), 0);
        assertEq(vault.feeFor(100), 1);
        assertEq(vault.feeFor(type(uint256).max), type(uint256).max / 100);
    }

    function test_simulateSwap_onlySelf() public {
        vm.expectRevert(IPerkVault.NotSelf.selector);
        vault.simulateSwap(key, order(true, -1e18));
    }

    function fill(SwapParams memory params) private returns (Fill memory got) {
        uint256 before = feesHeld();
        vm.recordLogs();
        got.traded = SignedMath.abs(trade(params, VaultTrader.Style.Plain));
        got.fee = feesHeld() - before;

        Vm.Log[] memory logs = vm.getRecordedLogs();
        for (uint256 i; i < logs.length; ++i) {
            // The recorder also sees the rehearsal's event, which the real swap's then replaces.
            if (logs[i].topics[0] != IPoolManager.Swap.selector) continue;
            (int128 amount0, int128 amount1) = abi.decode(logs[i].data, (int128, int128));
            got.moved = SignedMath.abs(imdIsCurrency0() ? amount0 : amount1);
        }
    }

    /// @dev The price at which the pool itself has moved `amount` of IMD.
    function priceAfterMoving(bool buying, int256 amount) private returns (uint160 price) {
        uint256 state = vm.snapshotState();
        vm.mockCall(HOOK, abi.encodePacked(IHooks.beforeSwap.selector), abi.encode(IHooks.beforeSwap.selector, 0, 0));
        trade(order(buying, amount), VaultTrader.Style.Plain);
        (price,,,) = StateLibrary.getSlot0(manager, key.toId());
        vm.clearMockedCalls();
        vm.revertToState(state);
    }

    function feesHeld() private view returns (uint256) {
        return imd.balanceOf(address(vault)) + imd.balanceOf(DEAD);
    }

    function assertFill(Fill memory got, Fill memory want) private pure {
        assertEq(got.moved, want.moved, "pool's IMD");
        assertEq(got.traded, want.traded, "trader's IMD");
        assertEq(got.fee, want.fee, "fee");
    }
}

contract VaultFeeImdFirstTest is VaultFeeTest {
    function imdIsCurrency0() internal pure override returns (bool) {
        return true;
    }
}
