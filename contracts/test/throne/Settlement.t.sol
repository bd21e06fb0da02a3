// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneRegistry, Status} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";
import {Receiver} from "./mocks/Receiver.sol";

contract SettlementTest is ThroneTest {
    bytes32 private ticker;
    uint256 private id;
    Receiver private receiver;

    /// @dev Alice's bond is in from the start.
    function setUp() public {
        deployThrone(0);
        (ticker,) = register("ABC", king);
        id = open(ticker, alice, heir);
        receiver = new Receiver();
        vm.deal(address(receiver), 1 ether);
    }

    /* ARITHMETIC */

    function test_challengeMathsIsExactToTheWei() public {
        _assertAnswer(6e16, 2e16, heir, 62e15, 16e15, 2e15);
        _assertAnswer(5e16, 0, heir, 50e15, 0, 0);
        _assertAnswer(1e16, 0, king, 8e15, 0, 2e15);
        _assertAnswer(3e16, 1e16, king, 24e15, 13e15, 3e15);
        _assertAnswer(3e16, 2e16, heir, 32e15, 16e15, 2e15);
    }

    function test_oddWeiGoToLosersThenTheTreasury() public {
        // Of 19 wei, 3 are slashed: 1 to the winners and 2 to the treasury.
        _assertAnswer(5e16, 19, heir, 5e16 + 1, 16, 2);
        _assertAnswer(5e16, 4, heir, 5e16, 4, 0);
    }

    function test_withNoWinnersTheTreasuryTakesTheWholeSlash() public {
        _assertAnswer(QUORUM - 1, 0, king, 4e16, 0, 1e16 - 1);
    }

    function test_walletOnBothSidesIsPaidForBoth() public {
        stake(id, bob, CHALLENGER, 0.03 ether);
        stake(id, bob, REIGNING, 0.02 ether);
        waitAndFinalize(id);
        assertEq(claimStake(id, bob), 0.03 ether + 0.0015 ether + 0.016 ether);
        assertEq(claimStake(id, alice), 0.0105 ether);
    }

    function test_dustReachesTheTreasuryWithTheLastClaim() public {
        stake(id, alice, CHALLENGER, QUORUM);
        stake(id, bob, REIGNING, 1);
        stake(id, carol, REIGNING, 9);
        waitAndFinalize(id);
        assertEq(claimStake(id, alice), 0.06 ether + 1);
        assertEq(claimStake(id, carol), 7);
        assertEq(registry.treasuryOwed(), 1);
        assertEq(registry.challengeInfo(id).claimedStakers, 2);

        // A stake whose payout rounds to nothing can still be claimed, or the dust would never move.
        assertEq(claimStake(id, bob), 0);
        assertEq(registry.treasuryOwed(), 2);
        assertEq(address(registry).balance, 2);
    }

    function testFuzz_payoutsFollowTheFormulaAndAddUpToDeposits(uint64[2][5] memory amounts, uint8 shift) public {
        uint256[2][5] memory held;
        uint256[2] memory total = [uint256(0), BOND];
        address[5] memory stakers = [alice, bob, carol, king, heir];
        held[0][CHALLENGER] = BOND;
        for (uint256 i; i < 10; ++i) {
            uint256 amount = amounts[i / 2][i % 2] >> (shift % 64);
            if (amount != 0) stake(id, stakers[i / 2], uint8(i % 2), amount);
            held[i / 2][i % 2] += amount;
            total[i % 2] += amount;
        }
        waitAndFinalize(id);

        uint256 winner = total[1] > total[0] && total[0] + total[1] >= QUORUM ? 1 : 0;
        uint256 paid;
        for (uint256 i; i < 5; ++i) {
            if (held[i][0] + held[i][1] == 0) continue;
            uint256 expected = payoutByFormula(held[i][winner], held[i][1 - winner], total[winner], total[1 - winner]);
            assertEq(claimStake(id, stakers[i]), expected);
            paid += expected;
        }
        assertEq(paid + registry.treasuryOwed(), total[0] + total[1]);
        assertEq(address(registry).balance, registry.treasuryOwed());
    }

    /* CLAIMS */

    function test_claimOnlyAfterFinalizationOnlyOnceAndOnlyYourOwn() public {
        skip(96 hours);
        assertEq(registry.claimable(id, alice), 0);
        vm.expectRevert(IThroneRegistry.NotFinalized.selector);
        vm.prank(alice);
        registry.claimStake(id);

        registry.finalize(id);
        vm.expectRevert(IThroneRegistry.NothingToClaim.selector);
        registry.claimStakeTo(id, alice);

        claimStake(id, alice);
        assertEq(registry.claimable(id, alice), 0);
        assertTrue(registry.position(id, alice).claimed);
        vm.expectRevert(IThroneRegistry.NothingToClaim.selector);
        vm.prank(alice);
        registry.claimStake(id);
    }

    function test_stakerThatRefusesEthBlocksNobodyAndClaimsElsewhere() public {
        receiver.refuse();
        stake(id, address(receiver), REIGNING, 0.02 ether);
        waitAndFinalize(id);
        vm.expectRevert(IThroneRegistry.TransferFailed.selector);
        vm.prank(address(receiver));
        registry.claimStake(id);
        assertEq(claimStake(id, alice), 0.008 ether);

        vm.startPrank(address(receiver));
        vm.expectRevert(IThroneRegistry.ZeroAddress.selector);
        registry.claimStakeTo(id, address(0));
        vm.expectEmit(address(registry));
        emit IThroneRegistry.StakeClaimed(id, address(receiver), bob, 0.021 ether, time());
        assertEq(registry.claimStakeTo(id, bob), 0.021 ether);
        assertEq(bob.balance, 1000.021 ether);
    }

    function test_candidateThatRefusesEveryCallStillTakesTheThrone() public {
        (bytes32 other,) = register("XYZ", address(new Junk(Junk.Ending.BurnGas, 0, 0, 0)));
        address candidate = address(new Junk(Junk.Ending.Revert, 0, 0, 0));
        dethrone(other, candidate);
        assertEq(registry.beneficiary(other), candidate);
    }

    function test_reenteringStakerIsPaidOnce() public {
        stake(id, address(receiver), REIGNING, 0.02 ether);
        stake(id, bob, REIGNING, 0.02 ether);
        waitAndFinalize(id);
        uint256 start = vm.snapshotState();

        receiver.callOnReceive(address(registry), abi.encodeCall(registry.claimStake, (id)));
        assertEq(claimStake(id, address(receiver)), 0.0205 ether);
        assertEq(receiver.callbackResult(), abi.encodePacked(IThroneRegistry.NothingToClaim.selector));

        vm.revertToState(start);
        receiver.callOnReceive(address(registry), abi.encodeCall(registry.finalizeAndClaim, (_ids(id, id), carol)));
        assertEq(claimStake(id, address(receiver)), 0.0205 ether);
        assertEq(receiver.callbackResult(), abi.encode(0));
    }

    function test_finalizeAndClaimSettlesSeveralAndSkipsWhatIsDone() public {
        (bytes32 other,) = register("XYZ", king);
        uint256 second = openWinning(other, heir);
        vm.expectRevert(abi.encodeWithSelector(IThroneRegistry.TooEarlyToFinalize.selector, time() + 96 hours));
        registry.finalizeAndClaim(_ids(id, second), bob);

        waitAndFinalize(id);
        vm.startPrank(alice);
        vm.expectRevert(IThroneRegistry.UnknownChallenge.selector);
        registry.finalizeAndClaim(_ids(id, 3), bob);
        assertEq(registry.finalizeAndClaim(_ids(id, second), bob), 0.058 ether);
        assertEq(registry.finalizeAndClaim(_ids(id, second), bob), 0);
        assertEq(bob.balance, 1000.058 ether);
        assertEq(registry.beneficiary(other), heir);
    }

    function test_finalizeAndClaimByAStrangerOnlyFinalizes() public {
        receiver.refuse();
        skip(96 hours);
        assertEq(registry.finalizeAndClaim(_ids(id, id), address(receiver)), 0);
        assertTrue(registry.challengeInfo(id).status == Status.Failed);
        assertEq(registry.challengeInfo(id).claimedStakers, 0);
    }

    /* TREASURY */

    function test_anyoneSendsTheTreasuryItsShareOnce() public {
        waitAndFinalize(id);
        skip(3 days);
        waitAndFinalize(open(ticker, bob, heir));
        vm.expectEmit(address(registry));
        emit IThroneRegistry.TreasuryClaimed(0.004 ether, time());
        vm.prank(carol);
        assertEq(registry.claimTreasury(), 0.004 ether);
        assertEq(TREASURY.balance, 0.004 ether);
        vm.expectRevert(IThroneRegistry.NothingToClaim.selector);
        registry.claimTreasury();
    }

    function test_treasuryThatRefusesEthBlocksNobody() public {
        vm.etch(TREASURY, address(new Junk(Junk.Ending.Revert, 0, 0, 0)).code);
        waitAndFinalize(id);
        assertEq(claimStake(id, alice), 0.008 ether);
        vm.expectRevert(IThroneRegistry.TransferFailed.selector);
        registry.claimTreasury();
        assertEq(registry.treasuryOwed(), 0.002 ether);
    }

    function test_reenteringTreasuryIsPaidOnce() public {
        vm.etch(TREASURY, address(receiver).code);
        Receiver(payable(TREASURY)).callOnReceive(address(registry), abi.encodeCall(registry.claimTreasury, ()));
        waitAndFinalize(id);
        registry.claimTreasury();
        assertEq(TREASURY.balance, 0.002 ether);
    }

    function test_plainEthIsRefused() public {
        (bool ok,) = address(registry).call{value: 1}("");
        assertFalse(ok);
    }

    function _assertAnswer(
        uint256 challenger,
        uint256 reigning,
        address winner,
        uint256 toChallenger,
        uint256 toReigning,
        uint256 toTreasury
    ) private {
        uint256 start = vm.snapshotState();
        if (challenger > BOND) stake(id, alice, CHALLENGER, challenger - BOND);
        if (reigning > 0) stake(id, bob, REIGNING, reigning);
        waitAndFinalize(id);

        assertEq(registry.beneficiary(ticker), winner);
        assertEq(registry.treasuryOwed(), toTreasury);
        assertEq(claimStake(id, alice), toChallenger);
        if (reigning > 0) assertEq(claimStake(id, bob), toReigning);
        if (toTreasury > 0) registry.claimTreasury();
        assertEq(TREASURY.balance, toTreasury);
        assertEq(address(registry).balance, 0);
        vm.revertToState(start);
    }

    function _ids(uint256 first, uint256 second) private pure returns (uint256[] memory ids) {
        ids = new uint256[](2);
        (ids[0], ids[1]) = (first, second);
    }
}
