// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {CoalitionState, ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {ICoalitionFactory} from "../../src/community/interfaces/ICoalitionFactory.sol";
import {LaunchParams} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {CommunityTest} from "./CommunityTest.sol";

contract JoiningTest is CommunityTest {
    /* CREATING */

    function test_createOpensTheChallengeAndAdmitsTheOrganiser() public {
        vm.expectEmit();
        emit ICoalition.Joined(alice, 0.1 ether, 3024e19, time());
        vm.expectEmit(true, true, true, false, address(factory));
        emit ICoalitionFactory.CoalitionCreated(1, ticker, alice, address(0), 0, 0, 0);
        vm.prank(alice);
        (address made, uint256 id) = factory.create{value: 0.1 ether}(ticker, 500, 1 ether);
        ICoalition coalition = ICoalition(made);

        assertEq(registry.challengeInfo(id).candidate, made);
        assertEq(registry.position(id, made).challenger, 0.1 ether);
        assertEq(made.balance + address(factory).balance, 0);
        assertEq(factory.coalitionOf(id), made);
        assertEq(factory.challengeOf(made), id);
        assertEq(profiles.editorOf(made), alice);

        CoalitionState memory expected =
            CoalitionState(alice, 1, 500, uint40(time() + 72 hours), 1 ether, 0.1 ether, 1, 0, 3024e19, 0, 0);
        assertEq(abi.encode(coalition.state()), abi.encode(expected));
        assertEq(
            abi.encode(coalition.organiser(), coalition.id(), coalition.feeBps(), coalition.goal()),
            abi.encode(alice, 1, 500, 1 ether)
        );
        assertEq(abi.encode(coalition.staked(), coalition.totalShares()), abi.encode(0.1 ether, 3024e19));
    }

    function test_createAcceptsItsLimits() public {
        ICoalition least = create(BOND, 1000, uint96(QUORUM));
        assertEq(least.totalShares(), BOND * 96 hours);
        (bytes32 other,) = launch("OTHER", king);
        assertEq(create(other, bob, 1 ether, 0, 1 ether).room(), 0);
    }

    function test_createRefusesBadTerms() public {
        vm.expectRevert(ICoalitionFactory.FeeTooHigh.selector);
        create(BOND, 1001, 1 ether);
        vm.expectRevert(ICoalitionFactory.GoalTooLow.selector);
        create(BOND, 0, uint96(QUORUM - 1));
        vm.expectRevert(ICoalitionFactory.InvalidStake.selector);
        create(BOND - 1, 0, 1 ether);
        vm.expectRevert(ICoalitionFactory.InvalidStake.selector);
        create(1 ether + 1, 0, 1 ether);
    }

    function test_createNeedsAPoolWithACut() public {
        (bytes32 poolless,) = register("NOPOOL", king);
        (bytes32 free,) = launcher.launch(LaunchParams("Free", "FREE", 1e27, OPENING_TICK, 0, king));
        bytes32[3] memory tickers = [poolless, free, keccak256("UNKNOWN")];
        for (uint256 i; i < tickers.length; ++i) {
            vm.expectRevert(ICoalitionFactory.NoCut.selector);
            create(tickers[i], alice, BOND, 0, 1 ether);
        }
    }

    function test_createObeysTheRegistry() public {
        open(ticker, bob, heir);
        vm.expectRevert(IThroneRegistry.ChallengeAlreadyLive.selector);
        create(BOND, 0, 1 ether);
        assertEq(factory.coalitionCount(), 0);
    }

    function test_theAddressFollowsFromTheTerms() public {
        uint256 start = vm.snapshotState();
        ICoalition intended = create(BOND, 100, 1 ether);
        vm.revertToState(start);
        assertNotEq(address(create(BOND, 1000, 1 ether)), address(intended));
        vm.revertToState(start);
        assertNotEq(address(create(BOND, 100, 2 ether)), address(intended));
        vm.revertToState(start);
        assertNotEq(address(create(ticker, bob, BOND, 100, 1 ether)), address(intended));
        vm.revertToState(start);
        (bytes32 other,) = launch("OTHER", king);
        assertNotEq(address(create(other, alice, BOND, 100, 1 ether)), address(intended));
    }

    function test_theSameTermsCanBeTriedAgain() public {
        ICoalition first = create(BOND, 0, 1 ether);
        waitAndFinalize(first.id());
        skip(3 days);
        assertEq(address(create(BOND, 0, 1 ether)).codehash, address(first).codehash);
    }

    function test_onlyTheFactoryOpens() public {
        address[] memory targets = both(address(create(BOND, 0, 1 ether)), factory.IMPLEMENTATION());
        (bytes32 other,) = launch("OTHER", king);
        for (uint256 i; i < targets.length; ++i) {
            (bool ok, bytes memory reason) = targets[i].call{value: BOND}(
                abi.encodeWithSignature("open(bytes32,address,uint16,uint96)", other, bob, 0, 1 ether)
            );
            assertFalse(ok);
            assertEq(reason, abi.encodePacked(ICoalition.NotFactory.selector));
        }
    }

    function test_theImplementationTakesNoStake() public {
        ICoalition implementation = ICoalition(factory.IMPLEMENTATION());
        assertEq(factory.challengeOf(address(implementation)), 0);
        vm.expectRevert(ICoalition.StakingClosed.selector);
        implementation.join{value: 1}(0);
    }

    /* JOINING */

    function test_joinStakesAtOnce() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        skip(24 hours);
        vm.expectEmit(address(coalition));
        emit ICoalition.Joined(bob, 0.2 ether, 3456e19, time());
        vm.prank(bob);
        coalition.join{value: 0.2 ether}(0);
        assertEq(registry.position(1, address(coalition)).challenger, 0.3 ether);
        assertEq(address(coalition).balance, 0);
    }

    function test_joiningTwiceAddsUpAndCountsOnce() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        uint256 shares = join(coalition, bob, 1);
        skip(1 hours);
        shares += join(coalition, bob, 2);
        (uint96 staked, uint128 held, bool claimed) = coalition.member(bob);
        assertEq(abi.encode(staked, held, claimed), abi.encode(3, shares, false));
        assertEq(coalition.state().members, 2);
        assertEq(coalition.totalShares(), 3024e19 + shares);
    }

    function test_roomIsTheGoalOrTwiceTheDefence() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        stake(1, carol, CHALLENGER, 5 ether);
        stake(1, king, REIGNING, 0.5 ether);
        assertEq(coalition.room(), 0.9 ether);
        stake(1, king, REIGNING, 1);
        assertEq(coalition.room(), 0.9 ether + 2);

        assertEq(coalition.previewJoin(0.9 ether + 3), 0);
        assertEq(coalition.previewJoin(type(uint256).max), 0);
        vm.expectRevert(abi.encodeWithSelector(ICoalition.AboveRoom.selector, 0.9 ether + 2));
        coalition.join{value: 0.9 ether + 3}(0);
        assertGt(join(coalition, bob, 0.9 ether + 2), 0);
        assertEq(coalition.room(), 0);
    }

    function test_onlyWhatIsNeededEarnsTheExtraDay() public {
        ICoalition coalition = create(BOND, 0, 10 ether);
        uint256 base = 1 ether * 72 hours;
        assertEq(coalition.previewJoin(1 ether), base + 0.04 ether * 1 days, "the quorum");
        stake(1, king, REIGNING, 0.015 ether);
        assertEq(coalition.previewJoin(1 ether), base + 0.025 ether * 1 days, "the defence counts toward it");
        stake(1, king, REIGNING, 0.085 ether);
        assertEq(coalition.previewJoin(1 ether), base + (0.09 ether + 1) * 1 days, "one wei more than the defence");
        assertEq(coalition.previewJoin(7), 7 * 96 hours, "all of a small stake");
        stake(1, carol, CHALLENGER, 0.1 ether);
        assertEq(coalition.previewJoin(1 ether), base, "direct stakes meet the need");
    }

    function test_joinRefusesTooFewSharesAndNoStake() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        uint256 shares = coalition.previewJoin(5);
        vm.expectRevert(abi.encodeWithSelector(ICoalition.TooFewShares.selector, shares));
        coalition.join{value: 5}(shares + 1);
        vm.expectRevert(ICoalition.ZeroStake.selector);
        coalition.join(1);
    }

    function test_joiningEndsAtTheDeadline() public {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        skip(72 hours - 1);
        assertEq(join(coalition, bob, 9), 9);
        skip(1);
        assertEq(coalition.room(), 0);
        assertEq(coalition.previewJoin(1), 0);
        vm.expectRevert(ICoalition.StakingClosed.selector);
        coalition.join{value: 1}(0);
    }

    function test_theLargestStakeFits() public {
        vm.deal(bob, type(uint96).max);
        ICoalition coalition = create(BOND, 1000, type(uint96).max);
        join(coalition, bob, type(uint96).max - BOND);
        waitUntilDue(coalition);
        assertEq(claimStake(coalition, bob), type(uint96).max - BOND);
    }

    /* RISKS THAT THE RULES ALLOW */

    function test_risk_theGoalLimitsALateWhale() public {
        vm.deal(bob, 2000 ether);
        uint256 start = vm.snapshotState();
        ICoalition coalition = create(1 ether, 0, 2000 ether);
        skip(71 hours);
        uint256 shares = join(coalition, bob, 1000 ether);
        assertEq(shares * 100 / coalition.totalShares(), 93);

        vm.revertToState(start);
        coalition = create(1 ether, 0, 10 ether);
        skip(71 hours);
        shares = join(coalition, bob, coalition.room());
        assertEq((shares * 1000 / coalition.totalShares() + 5) / 10, 11);
    }

    function test_risk_stakingOnBothSidesFakesANeed() public {
        ICoalition coalition = create(1 ether, 0, 1 ether);
        skip(72 hours - 1);
        uint256 before = bob.balance;
        stake(1, bob, REIGNING, 4.05 ether);
        uint256 shares = join(coalition, bob, 3.05 ether + 1);
        assertEq(shares * 100 / coalition.totalShares(), 50, "bob's part of the shares");

        waitUntilDue(coalition);
        claimStake(coalition, bob);
        claimStake(1, bob);
        assertApproxEqAbs(before - bob.balance, 0.505 ether, 2, "what they cost him");
        assertApproxEqAbs(claimStake(coalition, alice), 1.1 ether, 2, "alice gets some of it");
    }

    function test_risk_aLastSecondMatchSlashesTheMembers() public {
        ICoalition coalition = create(1 ether, 0, 1 ether);
        skip(72 hours - 1);
        stake(1, carol, REIGNING, 1 ether);
        waitUntilDue(coalition);
        assertEq(claimStake(coalition, alice), 0.8 ether);
        assertEq(claimStake(1, carol), 1.1 ether);
    }
}
