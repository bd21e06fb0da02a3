// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";

import {ThroneActions} from "./ThroneActions.sol";

/// @dev One invariant function, because forge runs a whole campaign for each.
contract ThroneInvariantTest is ThroneActions {
    uint128 private launchLiquidity;

    function setUp() public {
        setUpThrones();
        launchLiquidity = launcher.lockedLiquidity(thrones[0].ticker).liquidity;

        bytes4[] memory steps = new bytes4[](12);
        (steps[0], steps[1], steps[2]) = (this.trade.selector, this.trade.selector, this.trade.selector);
        (steps[3], steps[4], steps[5]) = (this.challenge.selector, this.back.selector, this.back.selector);
        (steps[6], steps[7], steps[8]) = (this.decide.selector, this.withdraw.selector, this.withdraw.selector);
        (steps[9], steps[10], steps[11]) = (this.collect.selector, this.payTreasury.selector, this.wait.selector);
        targetSelector(FuzzSelector(address(this), steps));
        targetContract(address(this));
        targetSender(carol);
    }

    /// @dev After each step: the registry's books, and the throne that the step picked.
    function invariant_throne() public view {
        assertEq(registry.treasuryOwed(), owedToTreasury, "owed to the treasury");
        assertEq(address(registry).balance, deposited - paidToStakers - TREASURY.balance, "ETH leaves only by claims");
        assertGe(address(registry).balance, owedToStakers + owedToTreasury, "the registry covers what it owes");
        _checkThrone(thrones[touched]);
    }

    /// @dev After each run: everyone takes what is theirs, and nothing is left.
    function afterInvariant() public {
        for (uint8 i; i < thrones.length; ++i) {
            _checkThrone(thrones[i]);
            decide(i, true);
            _checkReigns(thrones[i]);
            for (uint256 j; j < actors.length; ++j) {
                collectAll(actors[j], ETH);
                collectAll(actors[j], thrones[i].token);
            }
            _checkThrone(thrones[i]);
            assertEq(manager.balanceOf(address(hook), uint160(thrones[i].token)), 0, "token claims left");
        }
        assertEq(manager.balanceOf(address(hook), 0) + address(hook).balance, 0, "ETH left with the hook");

        while (unsettled.length != 0) withdraw(0, 0, false);
        payTreasury();
        assertEq(paidToStakers + TREASURY.balance, deposited, "payouts plus treasury equal deposits");
        assertEq(address(registry).balance, 0, "ETH left with the registry");
    }

    /// @dev Guards against steps that are refused or skipped so often that the invariant has nothing to check.
    function test_aRandomWalkReachesTheHardCases() public {
        for (uint256 i; i < 100; ++i) {
            bytes32 dice = keccak256(abi.encode(i));
            trade(uint8(dice[0]), dice[1] > 0x80, dice[2] > 0x80, uint256(dice), uint8(dice[3]));
            back(uint8(dice[4]), uint8(dice[5]), uint8(dice[6]), uint256(dice));
            if (i % 3 == 0) decide(uint8(dice[7]), true);
            if (i % 3 == 1) collect(uint8(dice[8]), uint8(dice[9]), dice[10] > 0x80);
            if (i % 2 == 0) withdraw(uint8(dice[11]), uint8(dice[12]), dice[13] > 0x80);
            invariant_throne();
        }

        uint256 dethrones;
        uint256 longestDynasty;
        for (uint256 i; i < thrones.length; ++i) {
            uint256 reigns = thrones[i].holders.length;
            dethrones += reigns - 1;
            if (reigns > longestDynasty) longestDynasty = reigns;
            assertGt(thrones[i].claimed[ETH], 0, "fees claimed");
        }
        assertGt(longestDynasty, actors.length, "someone regained a throne");
        assertGt(opened, dethrones + thrones.length, "a challenge failed");
        assertGt(address(registry).balance, owedToStakers + owedToTreasury, "dust is waiting");
        afterInvariant();
    }

    function _checkThrone(Throne storage throne) private view {
        assertEq(registry.token(throne.ticker), throne.token, "the token never changes");
        assertEq(registry.beneficiary(throne.ticker), holderOf(throne), "holder");
        _checkFees(throne, ETH);
        _checkFees(throne, throne.token);
        if (throne.ticker == thrones[2].ticker) return;
        (uint128 liquidity,,) =
            StateLibrary.getPositionInfo(manager, throne.key.toId(), address(launcher), -887_200, OPENING_TICK, 0);
        assertEq(liquidity, launchLiquidity, "launch liquidity");
    }

    function _checkFees(Throne storage throne, address currency) private view {
        uint256 owedInAll;
        uint256 owedHere;
        for (uint256 i; i < actors.length; ++i) {
            address actor = actors[i];
            uint256 owed = hook.crownOwed(actor, currency);
            uint256 expected =
                thrones[0].owed[actor][currency] + thrones[1].owed[actor][currency] + thrones[2].owed[actor][currency];
            assertEq(owed, expected, "crownOwed");
            owedInAll += owed;
            owedHere += throne.owed[actor][currency];
        }
        assertEq(manager.balanceOf(address(hook), uint160(currency)), owedInAll, "ERC-6909 claims cover crownOwed");

        uint256 accrued = hook.crownPaid(throne.ticker, currency);
        assertEq(accrued, throne.accrued[currency], "accrued");
        assertEq(accrued, hook.crownClaimed(throne.ticker, currency) + owedHere, "accrued = claimed + owed");
    }

    function _checkReigns(Throne storage throne) private view {
        assertEq(registry.tickerInfo(throne.ticker).reignCount, throne.holders.length, "reigns");
        for (uint256 i; i < throne.holders.length; ++i) {
            assertEq(registry.reign(throne.ticker, i).controller, throne.holders[i], "dynasty log");
            assertEq(hook.reignEarnings(throne.ticker, i, ETH), throne.earned[i][ETH], "a reign's ETH");
            assertEq(hook.reignEarnings(throne.ticker, i, throne.token), throne.earned[i][throne.token], "its tokens");
        }
    }
}
