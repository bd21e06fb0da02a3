// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {
    ChallengeRow,
    Context,
    FeeTotals,
    IThroneLens,
    PoolFacts,
    ReignRow,
    TickerPage,
    TokenFacts,
    ViewerFacts
} from "../../src/throne/interfaces/IThroneLens.sol";
import {Position, Status} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";
import {MockToken} from "./mocks/MockToken.sol";

contract LensTickerTest is ThroneTest {
    IThroneLens private lens;
    bytes32 private ticker;
    PoolKey private key;
    address private token;

    function setUp() public {
        deployThrone(1 days);
        lens = deployLens();
        (ticker, key) = launch("ABC", king);
        token = tokenOf(key);
        skip(1 days);
    }

    function test_contextNamesTheChainTheMomentAndTheCode() public {
        register("XYZ", king);
        open(ticker, alice, heir);
        vm.chainId(4663);
        vm.roll(26_105_440);
        assertEq(lens.context().l2Block, 26_105_440);

        vm.etch(address(0x64), address(new Junk(Junk.Ending.Return, 32, 78_327_113, 0)).code);
        Context memory expected = Context(4663, time(), 78_327_113, 1 days, 2, 1, 0, 0, 0, 0, 0);
        expected.registryCodeHash = address(registry).codehash;
        expected.hookCodeHash = address(hook).codehash;
        expected.launcherCodeHash = address(launcher).codehash;
        expected.lensCodeHash = address(lens).codehash;
        expected.poolManagerCodeHash = address(manager).codehash;
        assertEq(abi.encode(lens.context()), abi.encode(expected));
        assertEq(abi.encode(_page("NONE", king).context), abi.encode(expected));
    }

    function test_pageTellsABadSymbolFromAFreeOne() public view {
        TickerPage memory page = _page("$ABC", king);
        assertFalse(page.validSymbol || page.registered);
        page = _page("free", king);
        assertTrue(page.validSymbol && !page.registered);
        page = _page("aBc", king);
        assertTrue(page.validSymbol && page.registered);
        assertEq(abi.encode(page.info), abi.encode(registry.tickerInfo(ticker)));
        assertEq(abi.encode(page.token), abi.encode(TokenFacts("Launched", "ABC", 18, 1e27, true, true, true, true)));
    }

    function test_pageHasThePoolAsThePoolManagerDoes() public {
        buy(key, 1 ether);
        manager.setProtocolFeeController(address(this));
        manager.setProtocolFee(key, 7 << 12 | 5);

        PoolFacts memory expected;
        (expected.exists, expected.key, expected.id, expected.cutBps) = (true, key, key.toId(), 100);
        (expected.sqrtPriceX96, expected.tick,,) = StateLibrary.getSlot0(manager, key.toId());
        expected.locked = launcher.lockedLiquidity(ticker);
        (expected.liquidity, expected.protocolFee) = (expected.locked.liquidity, 7 << 12 | 5);
        expected.soleLiquidity = true;
        assertEq(abi.encode(_page("ABC", king).pool), abi.encode(expected));
    }

    function test_tickerWithoutAPoolHasOnlyItsKey() public {
        (, MockToken direct) = register("XYZ", king);
        PoolFacts memory expected;
        expected.key = launcher.poolKey(address(direct));
        assertEq(abi.encode(_page("XYZ", king).pool), abi.encode(expected));
    }

    function test_anyOtherPositionEndsSoleLiquidity() public {
        buy(key, 1 ether);
        IERC20(token).approve(address(liquidityRouter), type(uint256).max);
        int24[2][4] memory ranges = [
            [int24(-887_200), OPENING_TICK],
            [int24(-887_200), -887_000],
            [OPENING_TICK, 887_200],
            [int24(0), OPENING_TICK]
        ];
        for (uint256 i; i < ranges.length; ++i) {
            uint256 start = vm.snapshotState();
            ModifyLiquidityParams memory position = ModifyLiquidityParams(ranges[i][0], ranges[i][1], 1, 0);
            liquidityRouter.modifyLiquidity{value: 1 ether}(key, position, "");
            assertFalse(_page("ABC", king).pool.soleLiquidity);
            vm.revertToState(start);
        }
    }

    function test_pageHasFeesReignsAndTheViewersPart() public {
        sell(key, buy(key, 1 ether) / 2);
        (uint256 kingsEth, uint256 kingsTokens) = (hook.crownOwed(king, ETH), claimFees(king, token));
        dethrone(ticker, heir);
        sell(key, buy(key, 2 ether) / 2);
        (uint256 heirsEth, uint256 heirsTokens) = (hook.crownOwed(heir, ETH), hook.crownOwed(heir, token));

        TickerPage memory page = _page("ABC", king);
        assertEq(abi.encode(page.ethFees), abi.encode(FeeTotals(kingsEth + heirsEth, kingsEth + heirsEth, 2, 2)));
        assertEq(abi.encode(page.tokenFees), abi.encode(FeeTotals(kingsTokens + heirsTokens, heirsTokens, 2, 2)));
        assertEq(page.reigns.length, 2);
        assertEq(abi.encode(page.reigns[0]), abi.encode(ReignRow(1, registry.reign(ticker, 1), heirsEth, heirsTokens)));
        assertEq(abi.encode(page.reigns[1]), abi.encode(ReignRow(0, registry.reign(ticker, 0), kingsEth, kingsTokens)));
        assertEq(abi.encode(page.viewer), abi.encode(ViewerFacts(1000 ether, kingsTokens, true, kingsEth, 0)));
        assertEq(_page("ABC", heir).viewer.owedToken, heirsTokens);

        vm.deal(address(0), 1 ether);
        assertEq(abi.encode(_page("ABC", address(0)).viewer), abi.encode(ViewerFacts(0, 0, false, 0, 0)));
    }

    function test_challengesFollowOneTickerNewestFirst() public {
        (bytes32 other,) = register("XYZ", king);
        dethrone(ticker, heir);
        open(other, bob, carol);
        skip(1 days);
        open(ticker, alice, carol);

        ChallengeRow[] memory rows = _page("ABC", alice).challenges;
        assertEq(rows.length, 2);
        assertEq(abi.encode(rows[0]), abi.encode(ChallengeRow(registry.challengeInfo(3), Position(0, 1e16, false), 0)));
        assertEq(
            abi.encode(rows[1]), abi.encode(ChallengeRow(registry.challengeInfo(1), Position(0, 5e16, false), 5e16))
        );
        assertEq(lens.challenges(0, alice, 10).length, 0);
        assertTrue(lens.challenge(4, alice).info.status == Status.None);
    }

    function test_longHistoriesComeInPagesOfAtMostFifty() public {
        for (uint256 i; i < 51; ++i) {
            dethrone(ticker, i % 2 == 0 ? heir : king);
            skip(1 days);
        }
        TickerPage memory page = lens.tickerPage("ABC", alice, type(uint256).max);
        assertEq(page.reigns.length, 50);
        assertEq(page.challenges.length, 50);
        assertEq(lens.challenges(page.challenges[49].info.previousId, alice, 50).length, 1);

        ReignRow[] memory rest = lens.reigns(ticker, page.reigns[49].index, 50);
        assertEq(rest.length, 2);
        assertEq(rest[1].index, 0);
        assertEq(lens.reigns(ticker, type(uint256).max, 1)[0].index, 51);
        assertEq(lens.reigns(keccak256("NONE"), 1, 1).length, 0);
    }

    function test_hostileTokenLeavesItsPageReadableAndItsFactsUnset() public {
        Junk[6] memory hostile = [
            new Junk(Junk.Ending.Revert, 96, 32, 3),
            new Junk(Junk.Ending.BurnGas, 0, 0, 0),
            new Junk(Junk.Ending.Return, 0, 0, 0),
            new Junk(Junk.Ending.Return, 66, 32, 3),
            new Junk(Junk.Ending.Return, 224, 32, 129),
            new Junk(Junk.Ending.Return, 100_000, 32, 99_936)
        ];
        TokenFacts memory unset;
        for (uint256 i; i < hostile.length; ++i) {
            vm.etch(token, address(hostile[i]).code);
            TickerPage memory page = lens.tickerPage{gas: 1_500_000}("ABC", king, 10);
            assertEq(abi.encode(page.token), abi.encode(unset));
            assertFalse(page.viewer.tokenBalanceOk);
            assertEq(page.info.symbol, "ABC");
        }
    }

    function test_factsAreAcceptedUpToTheirLimits() public {
        (TokenFacts memory facts,) = lens.lookupToken(address(new Junk(Junk.Ending.Return, 192, 32, 128)));
        assertEq(bytes(facts.name).length, 128);
        (facts,) = lens.lookupToken(address(new Junk(Junk.Ending.Return, 32, 255, 0)));
        assertEq(abi.encode(facts), abi.encode(TokenFacts("", "", 255, 255, false, false, true, true)));
        (facts,) = lens.lookupToken(address(new Junk(Junk.Ending.Return, 32, 256, 0)));
        assertEq(abi.encode(facts), abi.encode(TokenFacts("", "", 0, 256, false, false, false, true)));
    }

    function test_precompileIsNotAToken() public view {
        TokenFacts memory unset;
        (TokenFacts memory facts,) = lens.lookupToken(address(2));
        assertEq(abi.encode(facts), abi.encode(unset));
    }

    function _page(string memory symbol, address viewer) private view returns (TickerPage memory) {
        return lens.tickerPage(symbol, viewer, 10);
    }
}
