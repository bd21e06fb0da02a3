// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {CommunityTest} from "./CommunityTest.sol";

/// @notice The steps of the invariant suite: coalitions take one throne from each other, beside a naive model of the
/// rules. The model alone decides whether a step must succeed or be refused, and what it pays.
abstract contract CoalitionActions is CommunityTest {
    struct Model {
        ICoalition coalition;
        uint256 id;
        address organiser;
        uint256 feeBps;
        uint256 goal;
        uint256 deadline;
        // The registry's totals, by side.
        uint256[2] sides;
        uint256 staked;
        uint256 shares;
        uint256 members;
        uint256 stakesClaimed;
        uint256 stakesPaid;
        mapping(address => uint256) stakeOf;
        mapping(address => uint256) sharesOf;
        mapping(address => bool) claimed;
        // All that has accrued, and the part of that which is still with the hook.
        mapping(address currency => uint256) income;
        mapping(address currency => uint256) uncollected;
        mapping(address currency => uint256) paid;
        mapping(address currency => mapping(address => uint256)) paidTo;
    }

    address[4] internal actors = [king, heir, alice, bob];
    Model[] internal models;
    /// @dev Index of the coalition that the last step picked.
    uint256 internal touched;
    uint256 internal refusedForRoom;
    uint256 internal feeClaims;

    function setUp() public virtual override {
        super.setUp();
        for (uint256 i; i < actors.length; ++i) {
            vm.deal(actors[i], 1e9 ether);
        }
        vm.deal(carol, 1e9 ether);
    }

    /// @dev Does nothing until the last challenge's deadline, and then waits for the next opening.
    function organise(uint256 who, uint256 amount, uint16 feeBps) public {
        if (models.length != 0) {
            Model storage last = models[models.length - 1];
            if (time() < last.deadline) return;
            if (registry.challengeInfo(last.id).finalizedAt == 0) waitAndFinalize(last.id);
            uint64 opensAt = registry.tickerInfo(ticker).nextOpenAt;
            if (time() < opensAt) vm.warp(opensAt);
        }
        touched = models.length;
        Model storage model = models.push();
        amount = _bound(amount, BOND, 0.2 ether);
        (model.organiser, model.feeBps) = (actors[who % actors.length], feeBps % 1001);
        (model.goal, model.deadline) = (QUORUM + amount * (1 + who % 5), time() + 72 hours);
        model.coalition = create(ticker, model.organiser, amount, uint16(model.feeBps), uint96(model.goal));
        model.id = model.coalition.id();
        _admit(model, model.organiser, amount);
    }

    /// @dev From a wei upward, so that there is dust, and up to more than the room.
    function enter(uint256 who, uint256 amount) public {
        if (models.length == 0) return;
        Model storage model = models[touched = models.length - 1];
        address account = actors[who % actors.length];
        amount = 1 + _bound(amount, 0, 0.3 ether) / (who % 7 == 0 ? 1e16 : 1);
        uint256 cap = 2 * model.sides[REIGNING] > model.goal ? 2 * model.sides[REIGNING] : model.goal;

        bytes4 refusal;
        if (time() >= model.deadline) refusal = ICoalition.StakingClosed.selector;
        else if (model.staked + amount > cap) refusal = ICoalition.AboveRoom.selector;
        if (refusal == ICoalition.AboveRoom.selector) ++refusedForRoom;
        if (refusal != 0) vm.expectPartialRevert(refusal);
        vm.prank(account);
        model.coalition.join{value: amount}(0);
        if (refusal == 0) _admit(model, account, amount);
    }

    function stakeDirectly(bool defending, uint256 amount) public {
        if (models.length == 0) return;
        Model storage model = models[touched = models.length - 1];
        if (time() >= model.deadline) return;
        uint8 side = defending ? REIGNING : CHALLENGER;
        amount = _bound(amount, 1, 1 ether);
        stake(model.id, carol, side, amount);
        model.sides[side] += amount;
    }

    function trade(uint256 amount) public {
        uint256[2] memory before = [hook.crownPaid(ticker, ETH), hook.crownPaid(ticker, token)];
        sell(key, buy(key, _bound(amount, 1, 1 ether)) / 2);
        for (uint256 i; i < models.length; ++i) {
            if (address(models[i].coalition) != registry.beneficiary(ticker)) continue;
            _accrue(models[touched = i], ETH, hook.crownPaid(ticker, ETH) - before[0]);
            _accrue(models[i], token, hook.crownPaid(ticker, token) - before[1]);
        }
    }

    function donate(uint256 which, uint256 amount) public {
        if (models.length == 0) return;
        Model storage model = _pick(which);
        amount = _bound(amount, 1, 1 ether);
        forceEth(model.coalition, amount);
        model.income[ETH] += amount;
    }

    /// @dev What a stranger can do.
    function poke(uint256 which, bool inEth) public {
        if (models.length == 0) return;
        Model storage model = _pick(which);
        model.coalition.collect(inEth ? ETH : token);
        model.uncollected[inEth ? ETH : token] = 0;
        if (_isEarly(model)) vm.expectPartialRevert(IThroneRegistry.TooEarlyToFinalize.selector);
        model.coalition.settle();
    }

    function takeStake(uint256 which, uint256 who) public {
        if (models.length == 0) return;
        Model storage model = _pick(which);
        address account = actors[who % actors.length];
        if (_isEarly(model) || model.stakeOf[account] == 0 || model.claimed[account]) {
            assertEq(model.coalition.claimableStake(account), 0, "claimableStake");
            _expectRefusal(model);
            vm.prank(account);
            model.coalition.claimStake(account);
            return;
        }

        (uint256 ours, uint256 theirs) = (model.sides[CHALLENGER], model.sides[REIGNING]);
        uint256 payout = ours > theirs && ours + theirs >= QUORUM
            ? payoutByFormula(model.staked, 0, ours, theirs)
            : payoutByFormula(0, model.staked, theirs, ours);
        uint256 paid = claimStake(model.coalition, account);
        assertEq(paid, model.stakeOf[account] * payout / model.staked, "a stake's payout");
        model.claimed[account] = true;
        model.stakesPaid += paid;
        if (++model.stakesClaimed == model.members) model.income[ETH] += payout - model.stakesPaid;
    }

    function takeFees(uint256 which, uint256 who, bool inEth, bool collectFirst) public {
        if (models.length == 0) return;
        Model storage model = _pick(which);
        (address account, address currency) = (actors[who % actors.length], inEth ? ETH : token);
        uint256 due = _isEarly(model) ? 0 : _due(model, account, currency, collectFirst);
        uint256 before = balanceOf(account, currency);
        if (due == 0) _expectRefusal(model);
        vm.prank(account);
        model.coalition.claimFees(currency, account, collectFirst);
        if (due == 0) return;

        assertEq(balanceOf(account, currency) - before, due, "a member's income");
        if (collectFirst) model.uncollected[currency] = 0;
        model.paidTo[currency][account] += due;
        model.paid[currency] += due;
        ++feeClaims;
    }

    function wait(uint256 span) public {
        skip(_bound(span, 1, 36 hours));
    }

    function _admit(Model storage model, address account, uint256 amount) private {
        (uint256 ours, uint256 theirs) = (model.sides[CHALLENGER], model.sides[REIGNING]);
        uint256 toWin = 2 * theirs + 1 < QUORUM ? QUORUM - theirs : theirs + 1;
        uint256 needed = ours >= toWin ? 0 : ours + amount > toWin ? toWin - ours : amount;
        uint256 shares = amount * (model.deadline - time()) + needed * 1 days;
        if (model.stakeOf[account] == 0) ++model.members;
        model.stakeOf[account] += amount;
        model.sharesOf[account] += shares;
        model.staked += amount;
        model.shares += shares;
        model.sides[CHALLENGER] += amount;
    }

    function _accrue(Model storage model, address currency, uint256 amount) private {
        model.income[currency] += amount;
        model.uncollected[currency] += amount;
    }

    function _due(Model storage model, address account, address currency, bool collectFirst)
        private
        view
        returns (uint256 due)
    {
        uint256 income = model.income[currency] - (collectFirst ? 0 : model.uncollected[currency]);
        uint256 fee = income * model.feeBps / 10_000;
        due = (income - fee) * model.sharesOf[account] / model.shares + (account == model.organiser ? fee : 0);
        due -= model.paidTo[currency][account];
    }

    function _expectRefusal(Model storage model) private {
        vm.expectPartialRevert(
            _isEarly(model) ? IThroneRegistry.TooEarlyToFinalize.selector : ICoalition.NothingToClaim.selector
        );
    }

    function _isEarly(Model storage model) private view returns (bool) {
        return time() < model.deadline + 24 hours;
    }

    function _pick(uint256 which) private returns (Model storage) {
        return models[touched = which % models.length];
    }
}
