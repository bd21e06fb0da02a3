// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams, SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {MockToken} from "./mocks/MockToken.sol";

/// @notice What the rules allow and the site warns of. Each test shows that a warning is true.
contract RisksTest is ThroneTest {
    bytes32 private ticker;
    MockToken private token;
    PoolKey private key;

    function setUp() public {
        deployThrone(7 days);
        (ticker, token) = register("COIN", king);
        key = openReferencePool(ticker, 100);
        skip(7 days);
    }

    function test_risk_aDefenceCanLoseTheThrone() public {
        uint256 id = open(ticker, alice, heir);
        stake(id, alice, CHALLENGER, 0.02 ether);
        stake(id, king, REIGNING, 0.01 ether);
        uint256 undefended = vm.snapshotState();
        waitAndFinalize(id);
        assertEq(registry.beneficiary(ticker), king);

        vm.revertToState(undefended);
        stake(id, king, REIGNING, 0.01 ether);
        waitAndFinalize(id);
        assertEq(registry.beneficiary(ticker), heir);
    }

    function test_risk_leadingIsNotWinning() public {
        uint256 id = open(ticker, alice, heir);
        stake(id, alice, CHALLENGER, 0.03 ether);
        waitAndFinalize(id);
        assertEq(registry.beneficiary(ticker), king);
        assertEq(claimStake(id, alice), 0.032 ether);
    }

    function test_risk_everyLeadIsProvisional() public {
        uint256 id = open(ticker, alice, heir);
        stake(id, king, REIGNING, 10 ether);
        skip(72 hours - 1);
        stake(id, alice, CHALLENGER, 10 ether);
        skip(1);
        vm.expectRevert(IThroneRegistry.StakingClosed.selector);
        stake(id, king, REIGNING, 10 ether);
        waitAndFinalize(id);
        assertEq(registry.beneficiary(ticker), heir);
    }

    function test_risk_backersEarnNoFees() public {
        dethrone(ticker, heir);
        sell(key, 1 ether);
        assertEq(hook.crownOwed(alice, ETH), 0);
        assertEq(hook.crownOwed(heir, ETH), 9871580343970612);
    }

    function test_risk_losingToOneselfBlocksSevenDays() public {
        uint64 start = time();
        uint256 id = open(ticker, king, heir);
        waitAndFinalize(id);
        assertEq(BOND - claimStake(id, king), 0.002 ether);
        assertEq(registry.tickerInfo(ticker).nextOpenAt, start + 7 days);

        // One wei of defence wins half the slash back.
        skip(3 days);
        id = open(ticker, king, heir);
        stake(id, king, REIGNING, 1);
        waitAndFinalize(id);
        assertEq(BOND + 1 - claimStake(id, king), 0.001 ether);
    }

    function test_risk_winningUnopposedIsFreeAndBlocksElevenDays() public {
        uint64 start = time();
        assertEq(claimStake(dethrone(ticker, heir), alice), QUORUM);
        assertEq(registry.tickerInfo(ticker).nextOpenAt, start + 11 days);
    }

    function test_risk_withoutMinReignTheSlotCanBeHeldWithoutAGap() public {
        registry = deployRegistry(0);
        register("COIN", king);
        uint64 start = time();
        for (uint256 i; i < 4; ++i) {
            claimStake(dethrone(ticker, i % 2 == 0 ? heir : king), alice);
        }
        assertEq(time(), start + 4 * 96 hours);
        assertEq(alice.balance, 1000 ether);
    }

    function test_risk_nobodyFinalizesAutomatically() public {
        uint256 id = openWinning(ticker, heir);
        skip(365 days);
        sell(key, 1 ether);
        assertEq(hook.crownOwed(king, ETH), 9871580343970612);
        vm.expectRevert(IThroneRegistry.NotFinalized.selector);
        vm.prank(alice);
        registry.claimStake(id);
    }

    function test_risk_tickersAreFirstComeAndCanLookAlike() public {
        (bytes32 lookalike,) = launch("C01N", bob);
        assertEq(registry.beneficiary(lookalike), bob);
        address latecomer = address(new MockToken("COIN"));
        vm.expectRevert(IThroneRegistry.TickerTaken.selector);
        registry.registerTicker(ticker, latecomer, carol);
    }

    function test_risk_aDirectlyRegisteredTokenIsUnvetted() public {
        MockToken someoneElses = new MockToken("THEIRS");
        vm.prank(bob);
        registry.registerTicker(keccak256("THEIRS"), address(someoneElses), bob);
        assertEq(registry.beneficiary(keccak256("THEIRS")), bob);

        uint256 supply = token.totalSupply();
        token.mint(bob, 1e30);
        assertEq(token.totalSupply(), supply + 1e30);

        uint256 bought = buy(key, 1 ether);
        token.setBlocked(address(this), true);
        vm.expectRevert("blocked");
        sell(key, bought);
    }

    function test_risk_aSeedOfOneWeiUsesUpTheTickersPool() public {
        (bytes32 direct,) = _openDirectly(1);
        assertEq(launcher.lockedLiquidity(direct).amount, 1);
        vm.expectRevert(ICrownHook.TickerHasPool.selector);
        launcher.openPool(direct, 0, 1e24);
    }

    /// forge-config: default.isolate = true
    function test_risk_dustPositionsMakeBuysDearUntilLimitedSwapsCrossThem() public {
        (, PoolKey memory pool) = _openDirectly(1e24);
        for (int24 tick = 200; tick <= 20_000; tick += 200) {
            liquidityRouter.modifyLiquidity{value: 1}(pool, ModifyLiquidityParams(tick, tick + 200, 1, 0), "");
        }
        sell(pool, 1e18);
        uint256 pushed = vm.snapshotState();
        buy(pool, 1 ether);
        assertGt(vm.lastCallGas().gasTotalUsed, 1_000_000);

        vm.revertToState(pushed);
        swap(pool, SwapParams(true, -1 ether, TickMath.getSqrtPriceAtTick(10_000)), 1 ether);
        swap(pool, SwapParams(true, -1 ether, SQRT_PRICE_1_1), 1 ether);
        buy(pool, 1 ether);
        assertLt(vm.lastCallGas().gasTotalUsed, 400_000);
    }

    function test_risk_pastFeesCanBeInflated() public {
        (bytes32 washed, PoolKey memory pool) = launch("WASH", address(this));
        uint256 before = address(this).balance;
        for (uint256 i; i < 10; ++i) {
            uint256 bought = buy(pool, 10 ether);
            sell(pool, bought + hook.claim(tokenOf(pool)));
            hook.claim(ETH);
        }
        assertApproxEqAbs(hook.crownPaid(washed, ETH), 1 ether, 100);
        assertApproxEqAbs(address(this).balance, before, 100);
    }

    function test_risk_otherPoolsPayNoCut() public {
        sell(openHooklessTwin(key), 1 ether);
        assertEq(hook.crownPaid(ticker, ETH), 0);
    }

    function _openDirectly(uint256 seed) private returns (bytes32 direct, PoolKey memory pool) {
        MockToken mock;
        (direct, mock) = register("DIRECT", address(this));
        mock.approve(address(launcher), type(uint256).max);
        launcher.openPool(direct, 0, seed);
        pool = launcher.poolKey(address(mock));
    }
}
