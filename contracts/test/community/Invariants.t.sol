// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {CoalitionActions} from "./CoalitionActions.sol";

/// @dev One invariant function, because forge runs a whole campaign for each.
contract CoalitionInvariantTest is CoalitionActions {
    function setUp() public override {
        super.setUp();
        bytes4[] memory steps = new bytes4[](10);
        (steps[0], steps[1], steps[2]) = (this.organise.selector, this.enter.selector, this.enter.selector);
        (steps[3], steps[4], steps[5]) = (this.stakeDirectly.selector, this.trade.selector, this.donate.selector);
        (steps[6], steps[7], steps[8]) = (this.takeStake.selector, this.takeFees.selector, this.poke.selector);
        steps[9] = this.wait.selector;
        targetSelector(FuzzSelector(address(this), steps));
        targetContract(address(this));
        targetSender(carol);
    }

    /// @dev After each step: the books of the coalition that it picked.
    function invariant_coalition() public view {
        if (models.length != 0) _check(models[touched]);
    }

    /// @dev After each run: everyone takes what is theirs, and less than a wei for each member is left.
    function afterInvariant() public {
        skip(96 hours);
        for (uint256 i; i < models.length; ++i) {
            Model storage model = models[i];
            for (uint256 j; j < actors.length; ++j) {
                takeStake(i, j);
            }
            for (uint256 j; j < actors.length; ++j) {
                takeFees(i, j, true, true);
                takeFees(i, j, false, true);
            }
            _check(model);
            assertEq(model.coalition.state().reserved, 0, "reserve left");
            assertLt(_holdings(model, ETH), model.members, "ETH left");
            assertLt(_holdings(model, token), model.members, "tokens left");
        }
    }

    /// @dev Guards against steps that are refused or skipped so often that the invariant has nothing to check.
    function test_aRandomWalkReachesTheHardCases() public {
        for (uint256 i; i < 120; ++i) {
            bytes32 dice = keccak256(abi.encode(i));
            organise(uint8(dice[0]), uint256(dice), uint16(bytes2(dice)));
            enter(uint8(dice[2]), uint256(dice) >> 8);
            if (i % 4 == 0) stakeDirectly(dice[3] > 0x40, uint256(dice) >> 16);
            trade(uint256(dice) >> 24);
            if (i % 5 == 0) donate(uint8(dice[4]), uint256(dice) >> 32);
            takeStake(uint8(dice[5]), uint8(dice[6]));
            takeFees(uint8(dice[7]), uint8(dice[8]), dice[9] > 0x80, dice[10] > 0x40);
            wait(uint256(dice) >> 40);
            invariant_coalition();
        }

        uint256 dethrones = registry.tickerInfo(ticker).reignCount - 1;
        assertGt(dethrones, 2, "coalitions won");
        assertGt(models.length, dethrones + 2, "coalitions lost");
        assertGt(refusedForRoom, 0, "a room was full");
        assertGt(feeClaims, 10, "income was claimed");
        afterInvariant();
    }

    function _check(Model storage model) private view {
        (uint256 allStakes, uint256 allShares) = (0, 0);
        for (uint256 i; i < actors.length; ++i) {
            (uint96 staked, uint128 shares,) = model.coalition.member(actors[i]);
            assertEq(staked, model.stakeOf[actors[i]], "a member's stake");
            assertEq(shares, model.sharesOf[actors[i]], "a member's shares");
            allStakes += staked;
            allShares += shares;
        }
        assertEq(model.coalition.staked(), allStakes, "stakes add up");
        assertEq(model.coalition.totalShares(), allShares, "shares add up");
        assertEq(registry.position(model.id, address(model.coalition)).challenger, allStakes, "all is staked");

        uint256 reserved = model.coalition.state().reserved;
        assertGe(address(model.coalition).balance, reserved, "ETH covers the reserve");
        assertEq(_holdings(model, ETH) - reserved + model.paid[ETH], model.income[ETH], "ETH in equals ETH out");
        assertEq(_holdings(model, token) + model.paid[token], model.income[token], "tokens in equal tokens out");
    }

    function _holdings(Model storage model, address currency) private view returns (uint256) {
        return balanceOf(address(model.coalition), currency) + hook.crownOwed(address(model.coalition), currency);
    }
}
