// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ChallengeRow, Holding, IThroneLens, TickerRow, TokenFacts} from "../../src/throne/interfaces/IThroneLens.sol";
import {ChallengeInfo} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";
import {MockToken} from "./mocks/MockToken.sol";

/// @notice The directory and the portfolio, over the tickers ABC (launched), "1", "2" and "3".
contract LensListsTest is ThroneTest {
    uint256 private constant ALL = type(uint256).max;

    IThroneLens private lens;
    bytes32 private ticker;
    PoolKey private key;

    function setUp() public {
        deployThrone(0);
        lens = deployLens();
        (ticker, key) = launch("ABC", king);
        _registerUpTo(3);
    }

    /* DIRECTORY */

    function test_rowHasAllThatTheDirectoryShows() public {
        sell(key, buy(key, 1 ether));
        uint256 id = open(ticker, alice, heir);
        TickerRow memory expected;
        expected.info = registry.tickerInfo(ticker);
        expected.token = TokenFacts("Launched", "ABC", 18, 1e27, true, true, true, true);
        (expected.hasPool, expected.launched) = (true, true);
        (expected.accruedEth, expected.accruedToken) = (hook.crownOwed(king, ETH), hook.crownOwed(king, tokenOf(key)));
        expected.latestChallenge = registry.challengeInfo(id);
        assertEq(abi.encode(lens.tickers(0, 1, false)[0]), abi.encode(expected));

        (TokenFacts memory facts, TickerRow memory row) = lens.lookupToken(tokenOf(key));
        assertEq(abi.encode(facts, row), abi.encode(expected.token, expected));
    }

    function test_directlyRegisteredTokenIsNeverShownAsLaunched() public {
        (bytes32 direct, MockToken token) = register("DIRECT", address(this));
        assertFalse(lens.tickers(0, 1, true)[0].hasPool);
        token.approve(address(launcher), 1e24);
        launcher.openPool(direct, 0, 1e24);
        TickerRow memory row = lens.tickers(0, 1, true)[0];
        assertTrue(row.hasPool && !row.launched);
    }

    function test_unregisteredTokenHasFactsAndAnEmptyRow() public {
        TickerRow memory empty;
        (TokenFacts memory facts, TickerRow memory row) = lens.lookupToken(address(new MockToken("new")));
        assertEq(facts.symbol, "new");
        assertEq(abi.encode(row), abi.encode(empty));
    }

    function test_directoryPagesFromEitherEnd() public view {
        assertEq(_names(lens.tickers(0, ALL, false)), "ABC,1,2,3,");
        assertEq(_names(lens.tickers(0, ALL, true)), "3,2,1,ABC,");
        assertEq(_names(lens.tickers(1, 2, false)), "1,2,");
        assertEq(_names(lens.tickers(2, 1, true)), "1,");
        assertEq(_names(lens.tickers(3, 2, true)), "ABC,");
        assertEq(_names(lens.tickers(ALL, ALL, true)), "");
    }

    function test_rowsComeInTheOrderAsked() public view {
        bytes32[] memory list = new bytes32[](3);
        (list[0], list[1], list[2]) = (keccak256("2"), keccak256("NONE"), ticker);
        assertEq(_names(lens.tickerRows(list)), "2,,ABC,");
        assertEq(lens.tickerRows(new bytes32[](51)).length, 50);
    }

    function test_hostileTokenCannotBreakTheDirectory() public {
        vm.etch(registry.token(keccak256("2")), address(new Junk(Junk.Ending.BurnGas, 0, 0, 0)).code);
        TickerRow[] memory rows = lens.tickers{gas: 1_500_000}(0, ALL, false);
        assertEq(_names(rows), "ABC,1,2,3,");
        assertFalse(rows[2].token.nameOk);
        assertTrue(rows[3].token.nameOk);
    }

    function test_symbolsAreJoinedBySpaces() public {
        register("SIXTEENLETTERS16", king);
        (string memory joined, uint256 total) = lens.symbols(0, ALL);
        assertEq(joined, "ABC 1 2 3 SIXTEENLETTERS16");
        assertEq(total, 5);
        (joined,) = lens.symbols(1, 1);
        assertEq(joined, "1");
        (joined, total) = lens.symbols(5, 1);
        assertEq(joined, "");
        assertEq(total, 5);
    }

    function test_liveChallengesAreSplitAtTheirDeadline() public {
        _assertLive(true, 0, ALL, "", 0);
        open(ticker, alice, heir);
        open(keccak256("1"), alice, heir);
        skip(1 days);
        open(keccak256("2"), alice, heir);
        open(keccak256("3"), alice, heir);

        skip(2 days - 1);
        _assertLive(true, 0, ALL, "ABC,1,2,3,", 0);
        _assertLive(false, 0, ALL, "", 0);
        skip(1);
        _assertLive(true, 0, 1, "2,", 4);
        _assertLive(true, 4, 1, "3,", 0);
        _assertLive(false, 0, 1, "ABC,", 2);
        _assertLive(false, 2, 1, "1,", 0);

        waitAndFinalize(2);
        _assertLive(true, 0, ALL, "", 0);
        _assertLive(false, 0, ALL, "ABC,2,3,", 0);
    }

    /* PORTFOLIO */

    function test_holdingsAreThronesHeldAndTokensStillOwed() public {
        sell(key, buy(key, 1 ether));
        dethrone(ticker, bob);
        dethrone(keccak256("2"), king);

        (Holding[] memory rows, uint256 owedEth, uint256 next) = lens.holdings(king, 0, ALL);
        assertEq(rows.length, 2);
        assertEq(rows[0].row.info.holder, bob);
        assertEq(rows[0].owedToken, hook.crownPaid(ticker, tokenOf(key)));
        assertEq(rows[1].row.info.symbol, "2");
        assertEq(owedEth, hook.crownPaid(ticker, ETH));
        assertEq(next, 4);

        claimFees(king, tokenOf(key));
        (rows,, next) = lens.holdings(king, 0, 2);
        assertEq(rows.length, 0);
        assertEq(next, 2);
        (rows,, next) = lens.holdings(king, next, 1);
        assertEq(rows.length, 1);
        assertEq(next, 3);
    }

    function test_stakesAreFoundOnEitherSideClaimedOrNot() public {
        open(ticker, alice, heir);
        open(keccak256("1"), bob, heir);
        stake(open(keccak256("2"), bob, heir), alice, REIGNING, 1);
        waitAndFinalize(1);
        claimStake(1, alice);

        (ChallengeRow[] memory rows, uint256 nextId) = lens.stakes(alice, 0, ALL);
        assertEq(rows.length, 2);
        assertEq(rows[0].position.reigning, 1);
        assertTrue(rows[1].position.claimed);
        assertEq(nextId, 0);

        (rows, nextId) = lens.stakes(alice, ALL, 2);
        assertEq(rows.length, 1);
        assertEq(nextId, 1);
        (rows, nextId) = lens.stakes(alice, nextId, 2);
        assertEq(rows[0].info.id, 1);
        assertEq(nextId, 0);
    }

    function test_everyListStopsAtFiftyRowsAndSaysWhereToGoOn() public {
        _registerUpTo(52);
        for (uint256 i = 1; i <= 52; ++i) {
            open(keccak256(bytes(vm.toString(i))), alice, heir);
        }
        assertEq(lens.MAX_ROWS(), 50);
        assertEq(lens.tickers(0, ALL, true).length, 50);

        (ChallengeInfo[] memory live, uint256 next) = lens.liveChallenges(true, 0, ALL);
        assertEq(abi.encode(live.length, next), abi.encode(50, 51));
        Holding[] memory held;
        (held,, next) = lens.holdings(carol, 0, ALL);
        assertEq(abi.encode(held.length, next), abi.encode(50, 51));
        ChallengeRow[] memory staked;
        (staked, next) = lens.stakes(alice, 0, ALL);
        assertEq(abi.encode(staked.length, next), abi.encode(50, 2));
    }

    function _registerUpTo(uint256 last) private {
        for (uint256 i = registry.tickerCount(); i <= last; ++i) {
            register(vm.toString(i), carol);
        }
    }

    function _names(TickerRow[] memory rows) private pure returns (string memory names) {
        for (uint256 i; i < rows.length; ++i) {
            names = string.concat(names, rows[i].info.symbol, ",");
        }
    }

    function _assertLive(bool staking, uint256 fromId, uint256 limit, string memory expected, uint256 expectedNext)
        private
        view
    {
        (ChallengeInfo[] memory rows, uint256 nextId) = lens.liveChallenges(staking, fromId, limit);
        string memory names;
        for (uint256 i; i < rows.length; ++i) {
            names = string.concat(names, rows[i].symbol, ",");
        }
        assertEq(names, expected);
        assertEq(nextId, expectedNext);
    }
}
