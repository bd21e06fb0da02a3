// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {IPerkVault} from "../../src/vault/interfaces/IPerkVault.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";
import {VaultTrader} from "./helpers/VaultTrader.sol";

contract VaultDeferralTest is VaultFixture {
    /// Counting a claim's burn half against the balance would give a float of 9.5 here.
    function test_deferredFeeDoesNotLowerBookValue() public {
        donate(10e18);
        vm.expectEmit(address(vault));
        emit IPerkVault.FloatCollected(PoolId.unwrap(key.toId()), 1e18, 0.5e18, 0.5e18, false);
        buy(100e18);
        assertLedger({float: 10e18, pending: 1e18, owed: 0.5e18, deferred: 0.5e18, burned: 0});
        assertEq(vault.bookValuePerPerk(), 10_000_000_000);

        vm.expectEmit(address(vault));
        emit IPerkVault.PendingFeesRedeemed(holder, 1e18);
        vm.expectEmit(address(vault));
        emit IPerkVault.Burned(0.5e18);
        vm.prank(holder);
        assertEq(vault.redeemPendingFees(), 1e18);
        assertLedger({float: 10.5e18, pending: 0, owed: 0, deferred: 0, burned: 0.5e18});
        assertEq(vault.totalFloat(), 0.5e18);
    }

    function test_swapperWhoForcesADeferralOnlyDelaysTheFee() public {
        fundManager();
        buyDeferring(100e18);
        assertLedger({float: 0, pending: 1e18, owed: 0.5e18, deferred: 0.5e18, burned: 0});

        vm.expectEmit(address(vault));
        emit IPerkVault.FloatCollected(PoolId.unwrap(key.toId()), 2e18, 1e18, 1e18, true);
        vm.expectEmit(address(vault));
        emit IPerkVault.PendingFeesRedeemed(address(vault), 1e18);
        vm.expectEmit(address(vault));
        emit IPerkVault.Burned(1.5e18);
        buy(200e18);
        assertLedger({float: 1.5e18, pending: 0, owed: 0, deferred: 0, burned: 1.5e18});
    }

    function test_feeIsPaidWhenTheManagerHoldsExactlyEnough() public {
        imd.mint(address(manager), 1e18);
        buy(100e18);
        assertLedger({float: 0.5e18, pending: 0, owed: 0, deferred: 0, burned: 0.5e18});
    }

    function test_flushIsAllOrNothing() public {
        buy(100e18);
        deal(address(imd), address(manager), 2e18 - 1);
        buy(100e18);
        assertLedger({float: 0.5e18, pending: 1e18, owed: 0.5e18, deferred: 0.5e18, burned: 0.5e18});

        deal(address(imd), address(manager), 2e18);
        buy(100e18);
        assertLedger({float: 1.5e18, pending: 0, owed: 0, deferred: 0, burned: 1.5e18});
    }

    function test_refusedFlushIsIgnored() public {
        buy(100e18);
        vm.mockCallRevert(address(imd), abi.encodeCall(imd.transfer, (address(vault), 1e18)), "");
        buy(200e18);
        assertLedger({float: 1e18, pending: 1e18, owed: 0.5e18, deferred: 0.5e18, burned: 1e18});
    }

    function test_nothingPending_noRedemption() public {
        fundManager();
        vm.expectCall(address(manager), abi.encodePacked(IPoolManager.burn.selector), 0);
        buy(100e18);
    }

    function test_prepayingRouterIsCreditedInFull() public {
        fundManager();
        buyDeferring(100e18);
        uint256 before = imd.balanceOf(address(trader));
        trade(order(true, -200e18), VaultTrader.Style.Prepaying);
        assertEq(before - imd.balanceOf(address(trader)), 200e18);
        assertLedger({float: 0, pending: 3e18, owed: 1.5e18, deferred: 1.5e18, burned: 0});
    }

    function test_redeem_waitsWhileImdIsSynced() public {
        buy(100e18);
        manager.sync(Currency.wrap(address(imd)));
        vm.expectRevert(IPerkVault.NothingToRedeem.selector);
        vault.redeemPendingFees();

        manager.sync(Currency.wrap(address(perk)));
        assertEq(vault.redeemPendingFees(), 1e18);
    }

    function test_redeem_inPartServesBurnHalvesFirst() public {
        buy(100e18);
        deal(address(imd), address(manager), 0.3e18);
        assertEq(vault.redeemPendingFees(), 0.3e18);
        assertLedger({float: 0, pending: 0.7e18, owed: 0.2e18, deferred: 0.2e18, burned: 0.3e18});

        vm.expectRevert(IPerkVault.NothingToRedeem.selector);
        vault.redeemPendingFees();
    }

    function test_redeem_revertsWithNothingPending() public {
        fundManager();
        vm.expectRevert(IPerkVault.NothingToRedeem.selector);
        vault.redeemPendingFees();
    }

    function test_redeem_cannotRunInsideAnotherUnlock() public {
        buy(100e18);
        vm.expectRevert(IPoolManager.AlreadyUnlocked.selector);
        trader.callUnlocked(address(vault), abi.encodeCall(vault.redeemPendingFees, ()));
    }

    function test_pushedClaimsAreADonation() public {
        trader.pushClaims(address(vault), 7e18);
        assertLedger({float: 0, pending: 7e18, owed: 0, deferred: 0, burned: 0});
        vault.redeemPendingFees();
        assertLedger({float: 7e18, pending: 0, owed: 0, deferred: 0, burned: 0});
        assertEq(vault.totalFloat(), 0);
    }

    function test_blockedVault_feesDeferAndSwapsGoOn() public {
        fundManager();
        imd.setBlocked(address(vault), true);
        buy(300e18);
        assertEq(trade(order(false, 100e18), VaultTrader.Style.Plain), 100e18);
        assertLedger({float: 0, pending: 4e18, owed: 2e18, deferred: 2e18, burned: 0});
        vm.expectRevert();
        vault.redeemPendingFees();

        imd.setBlocked(address(vault), false);
        vault.redeemPendingFees();
        assertLedger({float: 2e18, pending: 0, owed: 0, deferred: 0, burned: 2e18});
    }
}
