// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {CoalitionState, ICoalition} from "../src/community/interfaces/ICoalition.sol";
import {ICoalitionFactory} from "../src/community/interfaces/ICoalitionFactory.sol";
import {HookState} from "./HookState.sol";

/// @notice A coalition made by the real factory. Each proof is one step from any books, for Alice beside `rest`, the
/// sum of the other members, so together they hold for any number of members.
contract CoalitionProofs is HookState {
    uint256 private constant ID = 1;
    address private constant PROFILES = address(0x920F);
    address private constant FACTORY = address(0xFAC7);

    // The coalition's storage slots.
    uint256 private constant TERMS = 0;
    uint256 private constant STAKES = 1;
    uint256 private constant TOTAL_SHARES = 2;
    uint256 private constant PAYOUT = 3;
    uint256 private constant MEMBERS = 4;
    uint256 private constant TOTAL_PAID = 5;
    uint256 private constant FEES_PAID = 6;

    address private coalition;

    function setUp() external {
        deployHook();
        openPool(100);
        deploy("Profiles", abi.encode(REGISTRY), PROFILES);
        deploy("CoalitionFactory", abi.encode(HOOK, PROFILES), FACTORY);
        VM.warp(1_800_000_000);
        VM.deal(BOB, BOND);
        VM.prank(BOB);
        (coalition,) = ICoalitionFactory(FACTORY).create{value: BOND}(TICKER, 0, type(uint96).max);
    }

    function check_joiningAddsTheSameToAMemberAndToTheTotals(uint96 value, uint96 stake, uint128 shares)
        external
        proof
    {
        write(coalition, STAKES, any(224));
        write(coalition, TOTAL_SHARES, any(160));
        write(coalition, entry(ALICE, MEMBERS), stake | uint256(shares) << 96);
        CoalitionState memory before = state();
        VM.deal(ALICE, value);

        accepted(ALICE, coalition, value, abi.encodeCall(ICoalition.join, (0)));
        (uint256 stakeAfter, uint256 sharesAfter,) = ICoalition(coalition).member(ALICE);
        CoalitionState memory next = state();
        ensure(stakeAfter - stake == value);
        ensure(next.staked - before.staked == value);
        ensure(sharesAfter - shares == next.totalShares - before.totalShares);
        ensure(next.members == before.members + (stake == 0 ? 1 : 0));
        ensure(registry.position(ID, coalition).challenger == BOND + value);
    }

    function check_settlingReservesWhatTheRegistryPaid(uint96 balance) external proof {
        setTotals(ID, any(96), any(96), 2, 0);
        setPosition(ID, coalition, 0, any(96));
        VM.deal(REGISTRY, 2 ** 100);
        VM.deal(coalition, balance);
        VM.warp(1_800_000_000 + WINDOW + TIMELOCK);

        accepted(ALICE, coalition, 0, abi.encodeCall(ICoalition.settle, ()));
        CoalitionState memory next = state();
        ensure(coalition.balance == uint256(balance) + next.payout);
        ensure(next.reserved == next.payout);
    }

    function check_aStakeIsPaidOnceAndLeavesEnoughForTheRest(uint96 stake, uint96 rest, uint96 staked, uint120 payout)
        external
        proof
    {
        (uint256 reserved, uint256 income) = (any(120), any(120));
        given(stake != 0 && payout != 0 && uint256(stake) + rest <= staked);
        given(reserved >= part(payout, uint256(stake) + rest, staked));
        write(coalition, STAKES, uint256(staked) << 96 | (rest == 0 ? 1 : 2) * 2 ** 192);
        write(coalition, PAYOUT, payout | reserved << 128);
        write(coalition, entry(ALICE, MEMBERS), stake);
        VM.deal(coalition, reserved + income);

        bytes memory claim = abi.encodeCall(ICoalition.claimStake, (RECIPIENT));
        succeeds(ALICE, coalition, claim);
        ensure(RECIPIENT.balance == part(payout, stake, staked));
        uint256 left = state().reserved;
        ensure(left >= part(payout, rest, staked));
        ensure(coalition.balance >= left + income);
        (bool again,) = attempt(ALICE, coalition, 0, claim);
        ensure(!again);
    }

    /// @dev Income is what is in hand beyond the reserve, plus what was paid before.
    function check_feesComeOutOfIncomeAndAreBooked(bool inEth, uint120 free, uint120 paid, uint120 paidToAlice)
        external
        proof
    {
        address currency = inEth ? ETH : TOKEN;
        setShares(BOB, any(10), any(120), any(120));
        uint256 reserved = inEth ? state().reserved : 0;
        setBalance(currency, coalition, reserved + free);
        write(coalition, entry(currency, TOTAL_PAID), paid);
        write(coalition, entry(currency, entry(ALICE, FEES_PAID)), paidToAlice);

        accepted(ALICE, coalition, 0, abi.encodeCall(ICoalition.claimFees, (currency, RECIPIENT, false)));
        uint256 amount = balanceOf(currency, RECIPIENT);
        ensure(amount <= free);
        ensure(ICoalition(coalition).totalPaid(currency) == paid + amount);
        ensure(ICoalition(coalition).feesPaid(ALICE, currency) == paidToAlice + amount);
    }

    function check_feesLeaveTheRestTheirShare(bool organises, uint120 shares, uint120 rest, uint120 total)
        external
        proof
    {
        (uint256 feeBps, uint256 income, uint256 paid) = (any(10), any(120), any(120));
        given(uint256(shares) + rest <= total);
        given(paid <= income);
        setShares(organises ? ALICE : BOB, feeBps, shares, total);
        setBalance(TOKEN, coalition, income - paid);
        write(coalition, entry(TOKEN, TOTAL_PAID), paid);
        write(coalition, entry(TOKEN, entry(ALICE, FEES_PAID)), any(120));

        accepted(ALICE, coalition, 0, abi.encodeCall(ICoalition.claimFees, (TOKEN, RECIPIENT, false)));
        uint256 fee = part(income, feeBps, 10_000);
        uint256 taken = ICoalition(coalition).feesPaid(ALICE, TOKEN);
        unchecked {
            (uint256 pool, uint256 own) = (income - fee, organises ? fee : 0);
            ensure(taken <= part(pool, shares, total) + own);
            ensure(taken + part(pool, rest, total) <= part(pool, uint256(shares) + rest, total) + own);
        }
    }

    /// @dev `amount * share / whole`. No factor passes 128 bits.
    function part(uint256 amount, uint256 share, uint256 whole) private pure returns (uint256 result) {
        assembly ("memory-safe") {
            result := div(mul(amount, share), whole)
        }
    }

    /// @dev Of a settled coalition, with any reserve.
    function setShares(address organiser, uint256 feeBps, uint256 alices, uint256 total) private {
        given(total != 0);
        write(coalition, TERMS, uint160(organiser) | feeBps << 200);
        write(coalition, TOTAL_SHARES, total);
        write(coalition, PAYOUT, 1 | any(120) << 128);
        write(coalition, entry(ALICE, MEMBERS), alices << 96);
    }

    function state() private view returns (CoalitionState memory) {
        return ICoalition(coalition).state();
    }
}
