// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ChallengeInfo, IThroneRegistry, Position, Status} from "../src/throne/interfaces/IThroneRegistry.sol";
import {RegistryState} from "./RegistryState.sol";

/// @notice Follows the ETH of one challenge. Each proof is one step from any totals, so together they hold for any
/// number of stakers: `unpaid` starts as the payout of all the stakes, and always covers that of the unclaimed ones.
contract SettlementProofs is RegistryState {
    uint256 private constant ID = 1;
    uint40 private constant DEADLINE = 1_800_000_000;

    /// @dev An amount on each side.
    struct Sides {
        uint96 winning;
        uint96 losing;
    }

    function setUp() external {
        deployRegistry();
        registry.registerTicker(TICKER, TOKEN, KING);
    }

    function check_theBondIsTheOnlyStakeOfANewChallenge(uint96 value) external proof {
        VM.warp(DEADLINE - WINDOW);
        VM.deal(ALICE, value);
        accepted(ALICE, REGISTRY, value, abi.encodeCall(IThroneRegistry.openChallenge, (TICKER, HEIR)));

        ChallengeInfo memory challenge = registry.challengeInfo(ID);
        ensure(REGISTRY.balance == BOND);
        ensure(challenge.challengerStake == BOND && challenge.reigningStake == 0 && challenge.stakers == 1);
        ensure(challenge.candidate == HEIR && challenge.deadline == DEADLINE);
        ensure(registry.position(ID, ALICE).challenger == BOND);
    }

    function check_aDepositIsBookedInFull(uint128 value, uint8 side, uint96 reigning, uint96 challenger)
        external
        proof
    {
        setChallenge(ID, HEIR, DEADLINE, uint8(Status.Live));
        setTotals(ID, any(96), any(96), any(32), 0);
        setPosition(ID, ALICE, reigning, challenger);
        ChallengeInfo memory before = registry.challengeInfo(ID);
        VM.deal(ALICE, value);
        accepted(ALICE, REGISTRY, value, abi.encodeCall(IThroneRegistry.stake, (ID, side)));

        (uint256 defence, uint256 attack) = side == 0 ? (value, uint128(0)) : (0, value);
        ChallengeInfo memory challenge = registry.challengeInfo(ID);
        Position memory held = registry.position(ID, ALICE);
        ensure(challenge.reigningStake == before.reigningStake + defence);
        ensure(challenge.challengerStake == before.challengerStake + attack);
        ensure(held.reigning == reigning + defence);
        ensure(held.challenger == challenger + attack);
        ensure(challenge.stakers == before.stakers + (reigning | challenger == 0 ? 1 : 0));
    }

    function check_theChallengerWinsExactlyWithLeadAndQuorum(uint96 reigning, uint96 challenger, uint40 time)
        external
        proof
    {
        given(time >= DEADLINE + TIMELOCK);
        finalize(reigning, challenger, time);

        bool wins = challenger > reigning && uint256(challenger) + reigning >= QUORUM;
        ensure(registry.challengeInfo(ID).status == (wins ? Status.Won : Status.Failed));
        ensure(registry.beneficiary(TICKER) == (wins ? HEIR : KING));
    }

    function check_finalizingSplitsTheDeposits(uint96 reigning, uint96 challenger, uint160 owed) external proof {
        setTreasuryOwed(owed);
        finalize(reigning, challenger, DEADLINE + TIMELOCK);

        bool won = registry.challengeInfo(ID).status == Status.Won;
        Sides memory totals = won ? Sides(challenger, reigning) : Sides(reigning, challenger);
        (uint256 slash, uint256 bonus) = slashAndBonus(totals);
        ensure(registry.treasuryOwed() == owed + slash - bonus);
        ensure(unpaid(ID) + slash - bonus == uint256(reigning) + challenger);
        ensure(unpaid(ID) == payout(totals, totals));
    }

    function check_aClaimPaysTheFormulaAndAWinnerAtLeastTheStake(bool won, Sides memory totals, Sides memory held)
        external
        proof
    {
        given(held.winning | held.losing != 0);
        setFinalized(won, totals, 2, 0);
        setStake(ALICE, won, held, totals);
        uint256 due = payout(held, totals);
        uint128 reserve = uint128(any(128));
        given(reserve >= due);
        setUnpaid(ID, reserve);
        VM.deal(REGISTRY, reserve);

        succeeds(ALICE, REGISTRY, abi.encodeCall(IThroneRegistry.claimStake, (ID)));
        ensure(ALICE.balance == due);
        ensure(ALICE.balance >= held.winning);
    }

    /// @dev So a claim leaves enough for the stakes that remain, however they are divided.
    function check_stakesApartGetNoMoreThanTogether(bool won, Sides memory totals, Sides memory one, Sides memory rest)
        external
        proof
    {
        given(uint256(one.winning) + rest.winning <= totals.winning);
        given(uint256(one.losing) + rest.losing <= totals.losing);
        setFinalized(won, totals, 3, 0);
        setStake(ALICE, won, one, totals);
        setStake(BOB, won, rest, totals);
        setStake(CAROL, won, Sides(one.winning + rest.winning, one.losing + rest.losing), totals);

        ensure(registry.claimable(ID, ALICE) + registry.claimable(ID, BOB) <= registry.claimable(ID, CAROL));
    }

    function check_aClaimComesOutOfTheReserveAndTheLastLeavesTheDust(
        bool won,
        uint128 reserve,
        uint160 owed,
        uint32 stakers,
        uint32 claimed
    ) external proof {
        setChallenge(ID, HEIR, DEADLINE, uint8(won ? Status.Won : Status.Failed));
        setTotals(ID, any(96), any(96), stakers, claimed);
        setPosition(ID, ALICE, any(96), any(96));
        setUnpaid(ID, reserve);
        setTreasuryOwed(owed);
        VM.deal(REGISTRY, reserve);

        accepted(ALICE, REGISTRY, 0, abi.encodeCall(IThroneRegistry.claimStakeTo, (ID, RECIPIENT)));
        ensure(unpaid(ID) + RECIPIENT.balance == reserve);
        ensure(unpaid(ID) == REGISTRY.balance);
        ensure(registry.challengeInfo(ID).claimedStakers == claimed + 1);
        ensure(registry.treasuryOwed() == owed + (claimed + 1 == stakers ? unpaid(ID) : 0));
    }

    function check_theTreasuryGetsWhatItIsOwed(address caller, uint128 owed, uint128 balance) external proof {
        given(owed != 0 && balance >= owed);
        setTreasuryOwed(owed);
        VM.deal(REGISTRY, balance);

        succeeds(caller, REGISTRY, abi.encodeCall(IThroneRegistry.claimTreasury, ()));
        ensure(TREASURY.balance == owed);
        ensure(REGISTRY.balance == balance - owed);
        ensure(registry.treasuryOwed() == 0);
    }

    /* THE FORMULAS OF docs/rules.md */

    function slashAndBonus(Sides memory totals) private pure returns (uint256 slash, uint256 bonus) {
        slash = uint256(totals.losing) / 5;
        bonus = totals.winning == 0 ? 0 : slash / 2;
    }

    function payout(Sides memory held, Sides memory totals) private pure returns (uint256 amount) {
        (uint256 slash, uint256 bonus) = slashAndBonus(totals);
        (uint256 w, uint256 l) = (held.winning, held.losing);
        // No factor passes 96 bits.
        unchecked {
            if (w != 0) amount += w + w * bonus / totals.winning;
            if (l != 0) amount += l * (totals.losing - slash) / totals.losing;
        }
    }

    /* STATES */

    function finalize(uint96 reigning, uint96 challenger, uint256 time) private {
        setChallenge(ID, HEIR, DEADLINE, uint8(Status.Live));
        setTotals(ID, reigning, challenger, any(32), 0);
        VM.warp(time);
        succeeds(ALICE, REGISTRY, abi.encodeCall(IThroneRegistry.finalize, (ID)));
    }

    function setFinalized(bool won, Sides memory totals, uint32 stakers, uint32 claimed) private {
        setChallenge(ID, HEIR, DEADLINE, uint8(won ? Status.Won : Status.Failed));
        if (won) setTotals(ID, totals.losing, totals.winning, stakers, claimed);
        else setTotals(ID, totals.winning, totals.losing, stakers, claimed);
    }

    function setStake(address staker, bool won, Sides memory held, Sides memory totals) private {
        given(held.winning <= totals.winning);
        given(held.losing <= totals.losing);
        if (won) setPosition(ID, staker, held.losing, held.winning);
        else setPosition(ID, staker, held.winning, held.losing);
    }
}
