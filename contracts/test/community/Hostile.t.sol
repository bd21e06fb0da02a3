// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {MockToken} from "../throne/mocks/MockToken.sol";
import {Receiver} from "../throne/mocks/Receiver.sol";
import {CommunityTest} from "./CommunityTest.sol";
import {LyingToken} from "./mocks/LyingToken.sol";

contract HostileMemberTest is CommunityTest {
    ICoalition private coalition;
    Receiver private hostile;

    function setUp() public override {
        super.setUp();
        hostile = new Receiver();
        vm.deal(address(hostile), 1 ether);
        coalition = create(0.1 ether, 500, 1 ether);
        join(coalition, address(hostile), 0.2 ether);
        waitUntilDue(coalition);
        forceEth(coalition, 1 ether);
    }

    function test_aRefusingMemberBlocksNobodyAndCanClaimElsewhere() public {
        hostile.refuse();
        vm.startPrank(address(hostile));
        vm.expectRevert(ICoalition.TransferFailed.selector);
        coalition.claimStake(address(hostile));
        vm.expectRevert(ICoalition.TransferFailed.selector);
        coalition.claimFees(ETH, address(hostile), true);
        vm.stopPrank();

        assertEq(claimStake(coalition, alice), 0.1 ether);
        uint256 fees = claimFees(coalition, alice, ETH);
        vm.prank(address(hostile));
        coalition.claimAll(both(ETH, token), heir);
        assertApproxEqAbs(heir.balance - 1000 ether, 1.2 ether - fees, 1);
    }

    function test_oneLockCoversEveryEntry() public {
        bytes[6] memory calls = [
            abi.encodeCall(ICoalition.join, (0)),
            abi.encodeCall(ICoalition.settle, ()),
            abi.encodeCall(ICoalition.collect, (ETH)),
            abi.encodeCall(ICoalition.claimStake, (heir)),
            abi.encodeCall(ICoalition.claimFees, (ETH, heir, false)),
            abi.encodeCall(ICoalition.claimAll, (both(ETH, token), heir))
        ];
        uint256 start = vm.snapshotState();
        for (uint256 i; i < calls.length; ++i) {
            hostile.callOnReceive(address(coalition), calls[i]);
            assertEq(claimStake(coalition, address(hostile)), 0.2 ether);
            assertEq(
                hostile.callbackResult(),
                abi.encodePacked(ReentrancyGuardTransient.ReentrancyGuardReentrantCall.selector)
            );
            vm.revertToState(start);
        }
    }

    function test_aViewReadDuringAPaymentSeesClosedBooks() public {
        uint256 due = coalition.claimableFees(alice, ETH);
        hostile.callOnReceive(address(coalition), abi.encodeCall(ICoalition.claimableFees, (alice, ETH)));
        uint256 start = vm.snapshotState();
        claimStake(coalition, address(hostile));
        assertEq(hostile.callbackResult(), abi.encode(due));
        vm.revertToState(start);
        claimFees(coalition, address(hostile), ETH);
        assertEq(hostile.callbackResult(), abi.encode(due));
    }
}

contract HostileTokenTest is CommunityTest {
    ICoalition private coalition;
    MockToken private mock;
    uint256 private cut;

    /// @dev The coalition reigns over an unvetted token, and the hook owes it `cut` of that and some ETH.
    function setUp() public override {
        super.setUp();
        (ticker, mock) = register("MOCK", king);
        key = openReferencePool(ticker, 100);
        token = address(mock);
        coalition = crownHalves(ticker);
        sell(key, buy(key, 1 ether));
        cut = hook.crownOwed(address(coalition), token);
    }

    function test_aTaxIsPaidThreeTimesAndFallsOnAllAlike() public {
        mock.setTax(1000);
        vm.prank(alice);
        coalition.claimFees(token, alice, true);
        vm.prank(bob);
        coalition.claimFees(token, bob, true);
        assertApproxEqAbs(mock.balanceOf(alice), cut / 2 * 729 / 1000, 3);
        assertApproxEqAbs(mock.balanceOf(bob), mock.balanceOf(alice), 1);
    }

    function test_aTokenThatBlocksTheHookLeavesWhatWasCollected() public {
        coalition.collect(token);
        buy(key, 1 ether);
        mock.setBlocked(address(hook), true);
        vm.startPrank(alice);
        vm.expectRevert();
        coalition.claimFees(token, alice, true);
        assertApproxEqAbs(coalition.claimFees(token, alice, false), cut / 2, 1);
        vm.stopPrank();
        _ethIsUnharmed();
    }

    function test_aTokenThatBlocksOneMemberHarmsNoOther() public {
        mock.setBlocked(alice, true);
        vm.expectRevert("blocked");
        vm.prank(alice);
        coalition.claimAll(both(ETH, token), alice);
        assertApproxEqAbs(claimFees(coalition, bob, token), cut / 2, 1);
        _ethIsUnharmed();
    }

    function test_aTokenCannotCallBackIn() public {
        mock.callOnTransfer(address(coalition), abi.encodeCall(ICoalition.settle, ()));
        coalition.collect(token);
        assertFalse(mock.callbackSucceeded(), "while collecting");
        mock.callOnTransfer(address(coalition), abi.encodeCall(ICoalition.settle, ()));
        claimFees(coalition, alice, token);
        assertFalse(mock.callbackSucceeded(), "while paying");
        _ethIsUnharmed();
    }

    function test_aShrinkingBalancePaysNoMoreThanIsInHand() public {
        LyingToken liar = new LyingToken();
        liar.set(1001, false);
        vm.prank(alice);
        assertEq(coalition.claimFees(address(liar), alice, true), 500);
        liar.set(100, false);
        assertEq(coalition.claimableFees(alice, address(liar)), 0, "overpaid");
        assertEq(coalition.claimableFees(bob, address(liar)), 100, "due about 300");
    }

    function test_theLargestBalanceIsSharedAndAnOverflowStaysInItsToken() public {
        LyingToken liar = new LyingToken();
        liar.set(type(uint256).max, false);
        vm.prank(alice);
        assertApproxEqRel(coalition.claimFees(address(liar), alice, true), type(uint256).max / 2, 10);
        vm.expectRevert();
        vm.prank(bob);
        coalition.claimFees(address(liar), bob, true);
        _ethIsUnharmed();
    }

    function test_theFeeOnTheLargestBalanceDoesNotOverflow() public {
        ICoalition charging = create(BOND, 1000, 1 ether);
        waitUntilDue(charging);
        LyingToken liar = new LyingToken();
        liar.set(type(uint256).max, false);
        assertEq(charging.claimableFees(alice, address(liar)), type(uint256).max);
    }

    function test_aTransferThatReturnsFalseClaimsNothing() public {
        LyingToken liar = new LyingToken();
        liar.set(1000, true);
        vm.expectRevert(abi.encodeWithSelector(SafeERC20.SafeERC20FailedOperation.selector, liar));
        vm.prank(alice);
        coalition.claimFees(address(liar), alice, true);
    }

    function _ethIsUnharmed() private {
        assertEq(claimStake(coalition, alice), 0.3 ether);
        assertApproxEqAbs(claimFees(coalition, alice, ETH), hook.crownPaid(ticker, ETH) / 2, 1);
    }
}
