// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ThroneTest} from "./ThroneTest.sol";

/// @notice Who earned what, by ticker and by reign. Every cut here is worked out from what the trader received.
contract EarningsTest is ThroneTest {
    bytes32 private ticker;
    PoolKey private key;
    PoolKey private twin;

    function setUp() public {
        deployThrone(0);
        (ticker,) = register("ABC", king);
        key = openReferencePool(ticker, 100);
        twin = openHooklessTwin(key);
    }

    function test_dethroneMovesTheFeesAndNotTheToken() public {
        (bytes32 throne, PoolKey memory pool) = launch("THRONE", king);
        address token = registry.token(throne);
        bytes memory code = token.code;

        uint256 first = _buyAndMeasureCut(pool, 1 ether);
        uint256 id = open(throne, alice, heir);
        stake(id, bob, CHALLENGER, 0.05 ether);
        stake(id, king, REIGNING, 0.02 ether);
        waitAndFinalize(id);
        uint256 second = _buyAndMeasureCut(pool, 2 ether);

        assertEq(hook.crownOwed(king, token), first);
        assertEq(hook.crownOwed(heir, token), second);
        assertEq(hook.crownPaid(throne, token), first + second);
        assertEq(hook.crownClaimed(throne, token), 0);
        claimFees(king, token);
        assertEq(hook.crownClaimed(throne, token), first);
        claimFees(heir, token);
        assertEq(hook.crownClaimed(throne, token), first + second);
        assertEq(hook.crownPaid(throne, token), IERC20(token).balanceOf(king) + IERC20(token).balanceOf(heir));

        assertEq(abi.encodePacked(registry.token(throne)), abi.encodePacked(token));
        assertEq(token.code, code);
        assertEq(IERC20(token).totalSupply(), 1e27);
        assertEq(hook.tickerOf(pool.toId()), throne);
    }

    function test_oneWalletOnSeveralThronesKeepsThemApart() public {
        (bytes32 other,) = register("XYZ", king);
        PoolKey memory otherKey = openReferencePool(other, 500);
        uint256 here = _earn(1 ether);
        sell(otherKey, 1 ether);
        uint256 there = 49357901719853064;

        assertEq(claimFees(king, ETH), here + there);
        uint256 later = _earn(2 ether);
        _assertTotals(ticker, here + later, here);
        _assertTotals(other, there, there);
    }

    function test_claimsBetweenSwapsAreCountedOnce() public {
        uint256 claimed;
        for (uint256 i = 1; i <= 3; ++i) {
            uint256 earned = _earn(i * 1 ether) + _earn(0.1 ether);
            _assertTotals(ticker, claimed + earned, claimed);
            claimed += claimFees(king, ETH);
            _assertTotals(ticker, claimed, claimed);
        }
        assertEq(hook.termCount(ticker, ETH), 1);
    }

    function test_deposedHoldersUnclaimedPartSurvivesAnEarlierClaim() public {
        uint256 claimed = _earn(1 ether);
        claimFees(king, ETH);
        uint256 kept = _earn(2 ether);
        dethrone(ticker, heir);
        uint256 heirs = _earn(3 ether);
        _assertTotals(ticker, claimed + kept + heirs, claimed);
        assertEq(claimFees(king, ETH), kept);
        _assertTotals(ticker, claimed + kept + heirs, claimed + kept);
    }

    function test_losingAndRegainingAThroneMakesSeparateReigns() public {
        uint256 first = _earn(1 ether);
        dethrone(ticker, heir);
        uint256 second = _earn(2 ether);
        dethrone(ticker, king);
        uint256 third = _earn(3 ether);
        _assertReigns(first, second, third);

        assertEq(claimFees(king, ETH), first + third);
        _assertTotals(ticker, first + second + third, first + third);
        _assertReigns(first, second, third);
    }

    /// @dev The hook sees the same holder twice, exactly 96 hours apart.
    function test_shortestReignWithoutASwapStillSeparatesItsNeighbours() public {
        uint256 id = openWinning(ticker, heir);
        skip(96 hours);
        uint256 first = _earn(1 ether);
        registry.finalize(id);
        dethrone(ticker, king);
        _assertReigns(first, 0, _earn(2 ether));
    }

    function test_swapsInTheSecondOfADethroneFallOnTheRightSide() public {
        uint256 id = openWinning(ticker, heir);
        skip(96 hours);
        uint256 first = _earn(1 ether);
        registry.finalize(id);
        uint256 second = _earn(2 ether);
        assertEq(hook.reignEarnings(ticker, 0, ETH), first);
        assertEq(hook.reignEarnings(ticker, 1, ETH), second);

        dethrone(ticker, carol);
        _assertReigns(first, second, 0);
        _assertReigns(first, second, _earn(3 ether));
    }

    function test_aTermEndsAfterAPauseOf96Hours() public {
        assertEq(hook.reignEarnings(ticker, 0, ETH), 0);
        _assertTotals(ticker, 0, 0);
        uint256 first = _earn(1 ether);
        for (uint256 i; i < 2; ++i) {
            skip(96 hours - 1);
            first += _earn(1 ether);
        }
        assertEq(hook.termCount(ticker, ETH), 1);
        skip(96 hours);
        uint256 second = _earn(2 ether);
        skip(96 hours);
        uint256 third = _earn(3 ether);

        assertEq(hook.termCount(ticker, ETH), 3);
        assertEq(hook.reignEarnings(ticker, 0, ETH), first + second + third);
        assertEq(hook.crownUnclaimed(ticker, ETH, 0, 1), first);
        assertEq(hook.crownUnclaimed(ticker, ETH, 1, 1), second);
        assertEq(hook.crownUnclaimed(ticker, ETH, 1, type(uint256).max), second + third);
        assertEq(hook.crownUnclaimed(ticker, ETH, 3, 1), 0);
    }

    /// @return cut In ETH: what the same sale yields more in a pool without the hook.
    function _earn(uint256 amount) private returns (uint256 cut) {
        cut = sell(twin, amount) - sell(key, amount);
        assertGt(cut, 0);
    }

    function _buyAndMeasureCut(PoolKey memory pool, uint256 amount) private returns (uint256 cut) {
        uint256 before = manager.balanceOf(address(hook), pool.currency1.toId());
        uint256 received = buy(pool, amount);
        cut = manager.balanceOf(address(hook), pool.currency1.toId()) - before;
        assertEq(cut, (received + cut) / 100);
    }

    function _assertTotals(bytes32 of_, uint256 accrued, uint256 claimed) private view {
        assertEq(hook.crownPaid(of_, ETH), accrued, "accrued");
        assertEq(hook.crownClaimed(of_, ETH), claimed, "claimed");
    }

    function _assertReigns(uint256 first, uint256 second, uint256 third) private view {
        assertEq(hook.reignEarnings(ticker, 0, ETH), first, "first reign");
        assertEq(hook.reignEarnings(ticker, 1, ETH), second, "second reign");
        assertEq(hook.reignEarnings(ticker, 2, ETH), third, "third reign");
    }
}
