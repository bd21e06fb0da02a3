// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {stdError} from "forge-std/StdError.sol";

import {
    ChallengeInfo,
    IThroneRegistry,
    Position,
    Reign,
    Status,
    TickerInfo
} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";

contract ChallengeTest is ThroneTest {
    bytes32 private ticker;
    uint64 private registeredAt;

    function setUp() public {
        deployThrone(7 days);
        register("FIRST", bob);
        (ticker,) = register("ABC", king);
        registeredAt = time();
        skip(7 days);
    }

    /* OPENING */

    function test_openRecordsEverything() public {
        vm.roll(1234);
        uint64 t = time();
        vm.expectEmit(address(registry));
        emit IThroneRegistry.ChallengeOpened(1, ticker, heir, alice, t + 72 hours, t);
        vm.expectEmit(address(registry));
        emit IThroneRegistry.Staked(1, alice, CHALLENGER, BOND, t);
        assertEq(open(ticker, alice, heir), 1);

        ChallengeInfo memory expected = ChallengeInfo(
            1, ticker, "ABC", heir, Status.Live, t, t + 72 hours, t + 96 hours, 0, 1234, 0, 0, BOND, 1, 0
        );
        assertEq(abi.encode(registry.challengeInfo(1)), abi.encode(expected));
        assertEq(abi.encode(registry.position(1, alice)), abi.encode(Position(0, uint96(BOND), false)));
        assertEq(registry.challengeCount(), 1);
        assertEq(registry.tickerInfo(ticker).latestChallengeId, 1);
        assertEq(registry.tickerInfo(ticker).nextOpenAt, 0);
    }

    function test_openRecordsTheL2BlockWhereArbSysExists() public {
        vm.roll(26_105_440);
        vm.etch(address(0x64), address(new Junk(Junk.Ending.Return, 32, 78_327_113, 0)).code);
        vm.expectCall(address(0x64), hex"a3b1b31d");
        assertEq(registry.challengeInfo(open(ticker, alice, heir)).l2Block, 78_327_113);
    }

    function test_openRefusesBadArguments() public {
        vm.expectRevert(IThroneRegistry.UnknownTicker.selector);
        open(keccak256("NONE"), alice, heir);
        vm.expectRevert(IThroneRegistry.ZeroAddress.selector);
        open(ticker, alice, address(0));
        vm.expectRevert(IThroneRegistry.CandidateIsHolder.selector);
        open(ticker, alice, king);
    }

    function test_bondIsExact() public {
        vm.expectRevert(IThroneRegistry.WrongBond.selector);
        registry.openChallenge{value: BOND - 1}(ticker, heir);
        vm.expectRevert(IThroneRegistry.WrongBond.selector);
        registry.openChallenge{value: BOND + 1}(ticker, heir);
    }

    function test_oneLiveChallengePerTicker() public {
        open(ticker, alice, heir);
        skip(365 days);
        vm.expectRevert(IThroneRegistry.ChallengeAlreadyLive.selector);
        open(ticker, bob, carol);
        assertEq(open(keccak256("FIRST"), bob, carol), 2);
    }

    /* TIME, TO THE SECOND */

    function test_firstReignIsSafeForMinReign() public {
        _assertOpensAt(registeredAt + 7 days);
    }

    function test_newReignIsSafeForMinReignFromFinalization() public {
        uint256 id = openWinning(ticker, heir);
        skip(10 days);
        registry.finalize(id);
        _assertOpensAt(time() + 7 days);
    }

    function test_cooldownRunsFromFinalization() public {
        uint256 id = open(ticker, alice, heir);
        skip(10 days);
        registry.finalize(id);
        _assertOpensAt(time() + 3 days);
    }

    function test_stakingClosesAtTheDeadline() public {
        uint256 id = open(ticker, alice, heir);
        skip(72 hours - 1);
        stake(id, bob, REIGNING, 1);
        skip(1);
        vm.expectRevert(IThroneRegistry.StakingClosed.selector);
        stake(id, bob, REIGNING, 1);
        waitAndFinalize(id);
        vm.expectRevert(IThroneRegistry.StakingClosed.selector);
        stake(id, bob, CHALLENGER, 1);
    }

    function test_finalizeWaitsForTheTimelock() public {
        uint256 id = open(ticker, alice, heir);
        skip(96 hours - 1);
        vm.expectRevert(abi.encodeWithSelector(IThroneRegistry.TooEarlyToFinalize.selector, time() + 1));
        registry.finalize(id);
        skip(1);
        registry.finalize(id);
        vm.expectRevert(IThroneRegistry.AlreadyFinalized.selector);
        registry.finalize(id);
    }

    /* STAKING */

    function test_stakesAddUpPerWalletAndSide() public {
        uint256 id = open(ticker, alice, heir);
        vm.expectEmit(address(registry));
        emit IThroneRegistry.Staked(id, bob, REIGNING, 1, time());
        stake(id, bob, REIGNING, 1);
        stake(id, bob, REIGNING, 20);
        stake(id, bob, CHALLENGER, 300);
        stake(id, bob, CHALLENGER, 4000);
        stake(id, alice, REIGNING, 50_000);

        assertEq(abi.encode(registry.position(id, bob)), abi.encode(Position(21, 4300, false)));
        ChallengeInfo memory info = registry.challengeInfo(id);
        assertEq(info.reigningStake, 50_021);
        assertEq(info.challengerStake, BOND + 4300);
        assertEq(info.stakers, 2);
    }

    function test_stakeRefusesBadArguments() public {
        uint256 id = open(ticker, alice, heir);
        vm.expectRevert(IThroneRegistry.InvalidSide.selector);
        stake(id, bob, 2, 1);
        vm.expectRevert(IThroneRegistry.ZeroStake.selector);
        stake(id, bob, REIGNING, 0);
    }

    function test_unusedIdsAreRefusedEverywhere() public {
        open(ticker, alice, heir);
        ChallengeInfo memory empty;
        for (uint256 id; id <= 2; id += 2) {
            vm.expectRevert(IThroneRegistry.UnknownChallenge.selector);
            stake(id, bob, REIGNING, 1);
            vm.expectRevert(IThroneRegistry.UnknownChallenge.selector);
            registry.finalize(id);
            vm.expectRevert(IThroneRegistry.UnknownChallenge.selector);
            registry.claimStake(id);
            assertEq(abi.encode(registry.challengeInfo(id)), abi.encode(empty));
            assertEq(registry.claimable(id, alice), 0);
        }
    }

    function test_largestStakesSettleAndLargerOnesRevert() public {
        uint256 max = type(uint96).max;
        vm.deal(bob, 4 * max);
        uint256 id = open(ticker, alice, heir);
        vm.expectRevert(IThroneRegistry.StakeTooLarge.selector);
        stake(id, bob, REIGNING, max + 1);
        stake(id, bob, REIGNING, max);
        stake(id, bob, CHALLENGER, max - BOND);
        vm.expectRevert(stdError.arithmeticError);
        stake(id, carol, REIGNING, 1);

        waitAndFinalize(id);
        assertEq(claimStake(id, alice) + claimStake(id, bob) + registry.treasuryOwed(), 2 * max);
    }

    /* FINALIZING */

    function test_winMovesTheThroneAndExtendsTheLog() public {
        uint256 id = openWinning(ticker, heir);
        skip(100 hours);
        vm.expectEmit(address(registry));
        emit IThroneRegistry.Dethroned(id, ticker, heir, king, time());
        vm.prank(carol);
        registry.finalize(id);
        uint64 firstEnd = time();
        assertEq(registry.beneficiary(ticker), heir);
        assertEq(registry.controller(ticker), heir);
        assertEq(registry.beneficiary(keccak256("FIRST")), bob);
        assertEq(address(registry).balance, QUORUM, "finalize transfers nothing");

        skip(7 days);
        dethrone(ticker, carol);
        assertEq(registry.tickerInfo(ticker).reignCount, 3);
        assertEq(abi.encode(registry.reign(ticker, 0)), abi.encode(Reign(king, registeredAt, firstEnd, 1)));
        assertEq(abi.encode(registry.reign(ticker, 1)), abi.encode(Reign(heir, firstEnd, time(), 2)));
        assertEq(abi.encode(registry.reign(ticker, 2)), abi.encode(Reign(carol, time(), 0, 0)));
        vm.expectRevert(IThroneRegistry.UnknownReign.selector);
        registry.reign(ticker, 3);
    }

    function test_lossLeavesTheReignAlone() public {
        uint256 id = open(ticker, alice, heir);
        skip(96 hours);
        vm.expectEmit(address(registry));
        emit IThroneRegistry.ChallengeFailed(id, ticker, time());
        registry.finalize(id);
        assertEq(registry.challengeInfo(id).finalizedAt, time());
        assertEq(abi.encode(registry.reign(ticker, 0)), abi.encode(Reign(king, registeredAt, 0, 0)));
    }

    function test_quorumToTheWei() public {
        assertFalse(_wins(QUORUM - 1, 0));
        assertTrue(_wins(QUORUM, 0));
        assertFalse(_wins(0.03 ether, 0.02 ether - 1));
        assertTrue(_wins(0.03 ether, 0.02 ether));
    }

    function test_tieKeepsTheThroneAndOneWeiTakesIt() public {
        assertFalse(_wins(1 ether, 1 ether));
        assertFalse(_wins(1 ether, 1 ether + 1));
        assertTrue(_wins(1 ether + 1, 1 ether));
    }

    function testFuzz_winnerFollowsTheRule(uint256 challenger, uint256 reigning) public {
        challenger = bound(challenger, BOND, 0.06 ether);
        reigning = bound(reigning, 0, 0.06 ether);
        assertEq(_wins(challenger, reigning), challenger > reigning && challenger + reigning >= 0.05 ether);
    }

    /* RECORDS */

    function test_tickerTotalsCountFinalizedAndLiveChallenges() public {
        _wins(0.06 ether, 0.02 ether);
        _wins(0.02 ether, 0.07 ether);
        skip(3 days);
        uint256 id = open(ticker, alice, carol);
        stake(id, bob, REIGNING, 5);
        for (uint256 pass; pass < 2; ++pass) {
            TickerInfo memory info = registry.tickerInfo(ticker);
            assertEq(info.challengeCount, 3);
            assertEq(info.totalChallengerStake, 0.09 ether);
            assertEq(info.totalReigningStake, 0.09 ether + 5);
            if (pass == 0) waitAndFinalize(id);
        }
        assertEq(registry.challengeInfo(id).previousId, 2);
    }

    function test_liveChallengesAreFoundAcrossBitmapWords() public {
        open(keccak256("FIRST"), alice, heir);
        while (registry.challengeCount() < 255) {
            waitAndFinalize(open(ticker, alice, heir));
            skip(3 days);
        }
        assertEq(registry.nextLiveChallenge(2), 0);
        open(ticker, alice, heir);
        assertEq(registry.nextLiveChallenge(0), 1);
        assertEq(registry.nextLiveChallenge(1), 1);
        assertEq(registry.nextLiveChallenge(2), 256);
        assertEq(registry.nextLiveChallenge(256), 256);
        assertEq(registry.nextLiveChallenge(257), 0);
        assertEq(registry.nextLiveChallenge(type(uint256).max), 0);
        registry.finalize(1);
        assertEq(registry.nextLiveChallenge(0), 256);
    }

    function _assertOpensAt(uint64 opensAt) private {
        assertEq(registry.tickerInfo(ticker).nextOpenAt, opensAt);
        vm.warp(opensAt - 1);
        vm.expectRevert(abi.encodeWithSelector(IThroneRegistry.TooEarlyToOpen.selector, opensAt));
        open(ticker, alice, carol);
        vm.warp(opensAt);
        open(ticker, alice, carol);
    }

    function _wins(uint256 challenger, uint256 reigning) private returns (bool won) {
        skip(7 days);
        address candidate = registry.beneficiary(ticker) == king ? heir : king;
        uint256 id = open(ticker, alice, candidate);
        if (challenger > BOND) stake(id, alice, CHALLENGER, challenger - BOND);
        if (reigning > 0) stake(id, bob, REIGNING, reigning);
        waitAndFinalize(id);
        won = registry.beneficiary(ticker) == candidate;
        assertTrue(registry.challengeInfo(id).status == (won ? Status.Won : Status.Failed));
    }
}
