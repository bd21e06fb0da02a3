// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {CommunityTest} from "./CommunityTest.sol";

contract ClaimsTest is CommunityTest {
    /* KNOWN ANSWERS */

    function test_knownAnswer_threeMembersWin() public {
        ICoalition coalition = create(1e17, 500, 1e18);
        skip(24 hours);
        assertEq(join(coalition, bob, 2e17), 3456e19);
        stake(1, king, REIGNING, 4e17);
        skip(48 hours - 60);
        assertEq(join(coalition, carol, 4e17), 8664000000000000086400);
        assertEq(sharesOf(coalition, alice), 3024e19);

        waitUntilDue(coalition);
        vm.expectEmit(address(coalition));
        emit ICoalition.Settled(74e16, time());
        coalition.settle();
        assertEq(registry.beneficiary(ticker), address(coalition));

        forceEth(coalition, 1e18);
        assertEq(claimFees(coalition, alice, ETH), 441048676902972884);
        assertEq(claimFees(coalition, bob, ETH), 446912773603397581);
        assertEq(claimFees(coalition, carol, ETH), 112038549493629533);
        assertEq(claimStake(coalition, alice), 105714285714285714);
        assertEq(claimStake(coalition, bob), 211428571428571428);
        assertEq(claimStake(coalition, carol), 422857142857142857);
    }

    function test_knownAnswer_aLossLeavesOneWeiOfIncome() public {
        ICoalition coalition = create(1e17, 500, 1e18);
        join(coalition, bob, 2e17 + 1);
        stake(1, carol, REIGNING, 3e17 + 1);
        waitUntilDue(coalition);

        assertEq(claimStake(coalition, alice), 8e16);
        assertEq(coalition.state().payout, 24e16 + 1);
        assertEq(coalition.state().reserved, 16e16 + 1);
        assertEq(claimStake(coalition, bob), 16e16);
        assertEq(coalition.state().reserved, 0);
        assertEq(address(coalition).balance, 1);
        coalition.settle();
        assertEq(coalition.state().payout, 24e16 + 1, "settling again changes nothing");
        assertEq(claimStake(1, carol), 33e16 + 1);
        assertEq(registry.beneficiary(ticker), king);
    }

    /* STAKES */

    function testFuzz_aStakePaysAtMostOneWeiLessThanDirectly(uint64 second, uint64 direct, uint64 defence) public {
        ICoalition coalition = create(BOND, 0, 100 ether);
        uint256 amount = uint256(second) + 1;
        join(coalition, bob, amount);
        if (direct != 0) stake(1, carol, CHALLENGER, direct);
        if (defence != 0) stake(1, king, REIGNING, defence);
        waitUntilDue(coalition);

        uint256 ours = BOND + amount + direct;
        uint256 directly = ours > defence && ours + defence >= QUORUM
            ? payoutByFormula(amount, 0, ours, defence)
            : payoutByFormula(0, amount, defence, ours);
        uint256 paid = claimStake(coalition, bob);
        assertLe(paid, directly);
        assertLe(directly, paid + 1);
    }

    function test_nothingIsClaimableUntilTheTimelockEnds() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        forceEth(coalition, 1 ether);
        skip(96 hours - 1);
        assertEq(coalition.claimableStake(alice) + coalition.claimableFees(alice, ETH), 0);

        vm.startPrank(alice);
        vm.expectPartialRevert(IThroneRegistry.TooEarlyToFinalize.selector);
        coalition.settle();
        vm.expectPartialRevert(IThroneRegistry.TooEarlyToFinalize.selector);
        coalition.claimStake(alice);
        vm.expectPartialRevert(IThroneRegistry.TooEarlyToFinalize.selector);
        coalition.claimFees(ETH, alice, false);
        vm.stopPrank();

        skip(1);
        assertEq(claimFees(coalition, alice, ETH), 1 ether, "the payout that it fetched is no income");
        assertEq(claimStake(coalition, alice), 0.1 ether);
    }

    function test_settlingFollowsAStrangersFinalizeAndHappensOnce() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        join(coalition, bob, 0.2 ether);
        waitAndFinalize(1);
        assertEq(claimStake(coalition, alice), 0.1 ether);
        coalition.settle();
        assertEq(coalition.state().payout, 0.3 ether);
        assertEq(coalition.state().reserved, 0.2 ether);
    }

    function test_aStakeIsClaimedOnceAndOnlyByAMember() public {
        ICoalition coalition = crownHalves(ticker);
        vm.expectEmit(address(coalition));
        emit ICoalition.StakeClaimed(alice, heir, 0.3 ether, time());
        vm.prank(alice);
        coalition.claimStake(heir);
        assertEq(heir.balance, 1000.3 ether);

        address[] memory callers = both(alice, carol);
        for (uint256 i; i < callers.length; ++i) {
            assertEq(coalition.claimableStake(callers[i]), 0);
            vm.expectRevert(ICoalition.NothingToClaim.selector);
            vm.prank(callers[i]);
            coalition.claimStake(heir);
        }
    }

    function test_aStakeThatRoundsToNothingStillReleasesTheReserve() public {
        ICoalition coalition = create(BOND, 0, 1 ether);
        join(coalition, bob, 1);
        waitUntilDue(coalition);
        claimStake(coalition, alice);
        assertEq(coalition.state().reserved, 1);
        assertEq(claimStake(coalition, bob), 0);
        assertEq(coalition.state().reserved, 0);
    }

    function test_noClaimPaysZeroOrTheCoalition() public {
        ICoalition coalition = crownHalves(ticker);
        forceEth(coalition, 1 ether);
        address[] memory recipients = both(address(0), address(coalition));
        vm.startPrank(alice);
        for (uint256 i; i < recipients.length; ++i) {
            vm.expectRevert(ICoalition.InvalidRecipient.selector);
            coalition.claimStake(recipients[i]);
            vm.expectRevert(ICoalition.InvalidRecipient.selector);
            coalition.claimFees(ETH, recipients[i], true);
            vm.expectRevert(ICoalition.InvalidRecipient.selector);
            coalition.claimAll(both(ETH, token), recipients[i]);
        }
    }

    /* INCOME */

    function test_membersShareBothCurrenciesWheneverTheyClaim() public {
        ICoalition coalition = crownHalves(ticker);
        sell(key, buy(key, 1 ether) / 2);
        uint256 early = claimFees(coalition, alice, ETH);
        assertEq(coalition.feesPaid(alice, ETH), early);
        sell(key, buy(key, 2 ether));

        uint256 earned = hook.crownPaid(ticker, ETH);
        assertApproxEqAbs(early + claimFees(coalition, alice, ETH), earned / 2, 1);
        assertApproxEqAbs(claimFees(coalition, bob, ETH), earned / 2, 1);
        assertApproxEqAbs(coalition.totalPaid(ETH), earned, 1);
        assertApproxEqRel(claimFees(coalition, bob, token), hook.crownPaid(ticker, token) / 2, 10);
        assertGe(address(coalition).balance, coalition.state().payout, "the stakes are untouched");
    }

    function test_incomeIsClaimedOnceAndOnlyByAMember() public {
        ICoalition coalition = create(0.1 ether, 1000, 1 ether);
        waitUntilDue(coalition);
        forceEth(coalition, 1 ether);
        vm.expectRevert(ICoalition.NothingToClaim.selector);
        vm.prank(carol);
        coalition.claimFees(ETH, carol, true);

        coalition.settle();
        vm.startPrank(alice);
        vm.expectEmit(address(coalition));
        emit ICoalition.FeesClaimed(alice, ETH, heir, 1 ether, time());
        coalition.claimFees(ETH, heir, true);
        assertEq(heir.balance, 1001 ether);
        vm.expectRevert(ICoalition.NothingToClaim.selector);
        coalition.claimFees(ETH, heir, true);
    }

    function test_anyoneCollectsAndWithoutCollectingOnlyWhatIsInHandIsPaid() public {
        ICoalition coalition = crownHalves(ticker);
        coalition.collect(token);
        buy(key, 1 ether);
        uint256 owed = hook.crownOwed(address(coalition), token);
        vm.expectRevert(ICoalition.NothingToClaim.selector);
        vm.prank(alice);
        coalition.claimFees(token, alice, false);

        coalition.collect(token);
        assertEq(balanceOf(address(coalition), token), owed);
        buy(key, 1 ether);
        vm.prank(alice);
        assertApproxEqRel(coalition.claimFees(token, alice, false), owed / 2, 10);
    }

    function test_anotherTickersFeesAreIncomeEvenAfterALoss() public {
        ICoalition coalition = create(BOND, 0, 1 ether);
        (bytes32 other, PoolKey memory otherKey) = launch("OTHER", address(coalition));
        buy(otherKey, 1 ether);
        waitUntilDue(coalition);
        assertEq(claimFees(coalition, alice, tokenOf(otherKey)), hook.crownPaid(other, tokenOf(otherKey)));
        assertEq(registry.beneficiary(ticker), king);
    }

    function test_aDeposedCoalitionKeepsItsIncomeAndALaterBackerEarnsNone() public {
        ICoalition coalition = crownHalves(ticker);
        buy(key, 1 ether);
        uint256 due = coalition.claimableFees(bob, token);
        dethrone(ticker, heir);
        buy(key, 1 ether);
        assertEq(claimFees(coalition, bob, token), due);

        uint256 id = open(ticker, carol, address(coalition));
        stake(id, carol, CHALLENGER, 1 ether);
        vm.expectRevert(ICoalition.StakingClosed.selector);
        coalition.join{value: 1}(0);
        waitAndFinalize(id);
        buy(key, 1 ether);
        assertEq(coalition.claimableFees(carol, token), 0);
        assertGt(claimFees(coalition, bob, token), 0);
    }

    /* EVERYTHING AT ONCE */

    function test_claimAllPaysWhatThreeClaimsWould() public {
        ICoalition coalition = create(0.1 ether, 500, 1 ether);
        join(coalition, bob, 0.2 ether);
        waitAndFinalize(1);
        sell(key, buy(key, 1 ether) / 2);

        uint256 start = vm.snapshotState();
        uint256[3] memory apart =
            [claimStake(coalition, bob), claimFees(coalition, bob, ETH), claimFees(coalition, bob, token)];
        vm.revertToState(start);
        vm.prank(bob);
        (uint256 staked, uint256[] memory fees) = coalition.claimAll(both(ETH, token), heir);
        assertEq(abi.encode(staked, fees[0], fees[1]), abi.encode(apart));
        assertEq(heir.balance, 1000 ether + apart[0] + apart[1]);
        assertEq(balanceOf(heir, token), apart[2]);
    }

    function test_claimAllSkipsWhatIsEmptyAndRefusesIfAllIs() public {
        ICoalition coalition = crownHalves(ticker);
        vm.recordLogs();
        vm.prank(alice);
        (uint256 staked, uint256[] memory fees) = coalition.claimAll(both(ETH, token), alice);
        assertEq(abi.encode(staked, fees[0], fees[1]), abi.encode(0.3 ether, 0, 0));
        assertEq(vm.getRecordedLogs().length, 1, "only the stake is paid");

        buy(key, 1 ether);
        uint256 due = coalition.claimableFees(alice, token);
        vm.startPrank(alice);
        (staked, fees) = coalition.claimAll(both(token, token), alice);
        assertEq(abi.encode(staked, fees[0], fees[1]), abi.encode(0, due, 0));
        vm.expectRevert(ICoalition.NothingToClaim.selector);
        coalition.claimAll(both(ETH, token), alice);
    }
}
