// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IntakeStandIn} from "../../script/vault/standins/IntakeStandIn.sol";
import {IIntake} from "../../src/vault/interfaces/IIntake.sol";
import {IPerkVault} from "../../src/vault/interfaces/IPerkVault.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";

contract VaultAskTest is VaultFixture {
    function test_ask_buysTheBodyAndRewardsTheCaller() public {
        donate(0.6e18);
        bytes32 requestId = keccak256(abi.encode(block.chainid, INTAKE, 1));
        vm.expectCall(INTAKE, 0, expectedRequest());
        vm.expectEmit(address(vault));
        emit IPerkVault.Asked(requestId, holder);
        vm.prank(holder);
        assertEq(vault.ask(), requestId);

        assertEq(imd.balanceOf(INTAKE), 0.5e18);
        assertEq(imd.balanceOf(holder), 0.1e18);
        assertEq(vault.floatBalance(), 0);
        assertEq(vault.lastAsk(), block.timestamp);
        assertEq(vault.totalAsked(), 1);
    }

    function test_ask_onceAWeekToTheSecond() public {
        donate(2e18);
        vault.ask();
        uint256 nextAskAt = vault.lastAsk() + 604_800;

        vm.warp(nextAskAt - 1);
        vm.expectRevert(abi.encodeWithSelector(IPerkVault.AskTooSoon.selector, nextAskAt));
        vault.ask();
        vm.warp(nextAskAt);
        vault.ask();
        assertEq(vault.totalAsked(), 2);
    }

    function test_firstAskNeverWaits() public {
        donate(1e18);
        vm.warp(1);
        vault.ask();
        assertEq(vault.lastAsk(), 1);
    }

    function test_ask_cannotSpendTheBurnOrPendingFees() public {
        fundManager();
        imd.setBlocked(DEAD, true);
        buy(100e18);
        buyDeferring(1000e18);
        donate(0.1e18 - 1);
        vm.expectRevert(abi.encodeWithSelector(IPerkVault.FloatTooSmall.selector, 0.6e18 - 1));
        vault.ask();
    }

    function test_repricedIntake_aRiseOrWithdrawalEndsAsksAndCostsNothing() public {
        donate(1e18);
        intake.setPrice(ACTION, address(imd), 0.5e18 + 1);
        vm.expectRevert(abi.encodeWithSelector(IntakeStandIn.Underpaid.selector, 0.5e18 + 1));
        vault.ask();
        intake.setPrice(ACTION, address(imd), 0);
        vm.expectRevert(IntakeStandIn.NotOnSale.selector);
        vault.ask();

        vm.prank(holder);
        assertEq(vault.tender(100_000_000e18), 0.1e18);
    }

    function test_repricedIntake_aCutMakesTheVaultOverpay() public {
        donate(1e18);
        intake.setPrice(ACTION, address(imd), 0.2e18);
        vault.ask();
        assertEq(imd.balanceOf(INTAKE), 0.5e18);
    }

    function test_ask_approvesThePriceAndLeavesNoAllowance() public {
        donate(1e18);
        vm.mockCall(INTAKE, expectedRequest(), abi.encode(1));
        vm.expectCall(address(imd), abi.encodeCall(imd.approve, (INTAKE, 0.5e18)));
        vault.ask();
        assertEq(imd.allowance(address(vault), INTAKE), 0);
        assertEq(vault.floatBalance(), 0.9e18);
    }

    function test_ask_revertsWholeWhenTheRewardIsRefused() public {
        donate(1e18);
        imd.setBlocked(holder, true);
        vm.prank(holder);
        vm.expectRevert(IPerkVault.TransferFailed.selector);
        vault.ask();
    }

    function expectedRequest() private view returns (bytes memory) {
        IIntake.Callback memory none;
        return abi.encodeWithSelector(0x380c2cda, ACTION, bytes(BODY), none, imd, 0.5e18);
    }
}
