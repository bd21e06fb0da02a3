// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {IPerkVault} from "../../src/vault/interfaces/IPerkVault.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";

contract VaultTenderTest is VaultFixture {
    uint256 private constant ONE_PERCENT = 10_000_000e18;

    function setUp() public override {
        super.setUp();
        donate(10e18);
    }

    function test_tender_paysProRataAndRetiresThePerk() public {
        vm.expectEmit(address(vault));
        emit IPerkVault.Tendered(holder, ONE_PERCENT, 0.1e18);
        vm.startPrank(holder);
        assertEq(vault.tender(ONE_PERCENT), 0.1e18);
        assertEq(vault.tender(ONE_PERCENT), 0.1e18);

        assertEq(imd.balanceOf(holder), 0.2e18);
        assertEq(perk.balanceOf(DEAD), 2 * ONE_PERCENT);
        assertEq(vault.totalTendered(), 2 * ONE_PERCENT);
        assertEq(vault.circulatingSupply(), 98 * ONE_PERCENT);
        assertEq(vault.bookValuePerPerk(), 1e10);
    }

    function testFuzz_tender_paysItsQuoteRoundedDown(uint256 float, uint256 amount) public {
        donate(bound(float, 0, 1e30));
        float = vault.floatBalance();
        amount = bound(amount, 1e8, 10 * ONE_PERCENT);
        uint256 quote = vault.quoteTender(amount);
        uint256 book = vault.bookValuePerPerk();

        vm.prank(holder);
        assertEq(vault.tender(amount), quote);
        assertLe(quote * 1e27, amount * float);
        assertGt((quote + 1) * 1e27, amount * float);
        assertGe(vault.bookValuePerPerk(), book);
    }

    function test_tender_refusesDust() public {
        vm.startPrank(holder);
        vm.expectRevert(IPerkVault.ZeroPayout.selector);
        vault.tender(0);
        vm.expectRevert(IPerkVault.ZeroPayout.selector);
        vault.tender(1e8 - 1);
        assertEq(vault.tender(1e8), 1);
    }

    function test_tender_failsWithEitherTransfer() public {
        vm.expectRevert(IPerkVault.TransferFailed.selector);
        vault.tender(1e18);

        imd.setBlocked(holder, true);
        vm.prank(holder);
        vm.expectRevert(IPerkVault.TransferFailed.selector);
        vault.tender(1e18);
    }

    function test_tender_failsOnAMalformedReplyOrABareRevert() public {
        imd.replyWith(holder, hex"01");
        vm.startPrank(holder);
        vm.expectRevert(IPerkVault.TransferFailed.selector);
        vault.tender(1e18);

        vm.mockCallRevert(address(imd), abi.encodePacked(imd.transfer.selector), "");
        vm.expectRevert(IPerkVault.TransferFailed.selector);
        vault.tender(1e18);
    }

    function test_aboveTheCirculatingSupply_isANamedError() public {
        assertEq(vault.quoteTender(1e27), 10e18);
        bytes memory tooMuch = abi.encodeWithSelector(IPerkVault.ExceedsCirculatingSupply.selector, 1e27);
        vm.expectRevert(tooMuch);
        vault.quoteTender(1e27 + 1);
        vm.expectRevert(tooMuch);
        vault.tender(type(uint256).max);
    }

    function test_noCirculatingSupply() public {
        deal(address(perk), DEAD, 1e27);
        assertEq(vault.bookValuePerPerk(), 0);
        assertEq(vault.quoteTender(1), 0);
        vm.expectRevert(IPerkVault.NoCirculatingSupply.selector);
        vault.tender(1);
    }

    function test_tender_forgoesPendingFees() public {
        buy(200e18);
        vm.prank(holder);
        assertEq(vault.tender(ONE_PERCENT), 0.1e18);
    }

    function test_guarded_redeemsFirst() public {
        buy(200e18);
        vm.expectEmit(address(vault));
        emit IPerkVault.PendingFeesRedeemed(holder, 2e18);
        vm.prank(holder);
        assertEq(vault.tender(ONE_PERCENT, 0.11e18, block.timestamp), 0.11e18);
        assertLedger({float: 10.89e18, pending: 0, owed: 0, deferred: 0, burned: 1e18});
    }

    function test_guarded_limitsHoldToTheWeiAndTheSecond() public {
        vm.expectCall(address(manager), abi.encodePacked(IPoolManager.unlock.selector), 0);
        vm.startPrank(holder);
        vm.expectRevert(abi.encodeWithSelector(IPerkVault.PayoutTooLow.selector, 0.1e18, 0.1e18 + 1));
        vault.tender(ONE_PERCENT, 0.1e18 + 1, block.timestamp);
        vm.expectRevert(abi.encodeWithSelector(IPerkVault.TenderExpired.selector, block.timestamp - 1));
        vault.tender(ONE_PERCENT, 0.1e18, block.timestamp - 1);
        assertEq(vault.tender(ONE_PERCENT, 0.1e18, block.timestamp), 0.1e18);
    }

    function test_guarded_goesOnWhenTheRedemptionIsRefused() public {
        buy(200e18);
        imd.setBlocked(address(manager), true);
        vm.prank(holder);
        assertEq(vault.tender(ONE_PERCENT, 0, block.timestamp), 0.1e18);
        assertEq(vault.pendingFloat(), 2e18);
    }

    function test_guarded_worksInsideAnotherUnlock() public {
        buy(200e18);
        vm.prank(address(trader));
        perk.approve(address(vault), ONE_PERCENT);
        bytes memory guarded =
            abi.encodeWithSignature("tender(uint256,uint256,uint256)", ONE_PERCENT, 0, block.timestamp);
        assertEq(trader.callUnlocked(address(vault), guarded), abi.encode(0.1e18));
    }
}
