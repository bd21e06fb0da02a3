// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {Books, CoalitionRow, IncomeToken} from "../../src/community/interfaces/ICoalitionFactory.sol";
import {Junk} from "../throne/mocks/Junk.sol";
import {CommunityTest} from "./CommunityTest.sol";

contract RowsTest is CommunityTest {
    function test_aRowHasTheCoalitionAndTheViewersPart() public {
        ICoalition coalition = crownHalves(ticker);
        sell(key, buy(key, 1 ether) / 2);
        claimStake(coalition, bob);
        uint256[2] memory ethPaid = [claimFees(coalition, alice, ETH), claimFees(coalition, bob, ETH)];
        uint256 tokenPaid = claimFees(coalition, alice, token);
        buy(key, 1 ether);

        address at = address(coalition);
        CoalitionRow memory row = factory.describe(at, bob, 0);
        assertEq(row.coalition, at);
        assertEq(abi.encode(row.state), abi.encode(coalition.state()));
        assertEq(abi.encode(row.challenge), abi.encode(registry.challengeInfo(1)));
        assertTrue(row.reigning && row.viewerClaimed);
        assertEq(row.viewerStake, 0.3 ether + QUORUM / 3);
        assertEq(row.viewerShares, sharesOf(coalition, bob));
        assertEq(abi.encode(row.token), abi.encode(IncomeToken(token, "GOLD", 18, true)));
        assertEq(abi.encode(row.ethBooks), abi.encode(Books(at.balance, true, 0, ethPaid[0] + ethPaid[1], ethPaid[1])));
        assertEq(
            abi.encode(row.tokenBooks),
            abi.encode(Books(balanceOf(at, token), true, hook.crownOwed(at, token), tokenPaid, 0))
        );

        dethrone(ticker, heir);
        assertFalse(factory.describe(at, bob, 0).reigning);
    }

    function test_whatTheFactoryDidNotMakeIsNoCoalition() public {
        address copy = makeAddr("copy");
        vm.etch(copy, address(create(BOND, 0, 1 ether)).code);
        assertEq(factory.describe(copy, alice, 0).coalition, address(0));
        assertEq(factory.tickerCoalitions("no such", alice, 10).length, 0);
    }

    function test_aTickersCoalitionsComeOnceEachWithTheHolderFirst() public {
        address holder = address(crownHalves(ticker));
        address beaten = address(_failed(ticker, alice));
        waitAndFinalize(open(ticker, bob, heir));
        skip(3 days);
        address live = address(create(BOND, 0, 1 ether));

        CoalitionRow[] memory rows = factory.tickerCoalitions("gold", alice, 10);
        assertEq(rows.length, 3);
        assertEq(abi.encode(rows[0].coalition, rows[1].coalition, rows[2].coalition), abi.encode(holder, live, beaten));
        assertEq(rows[1].viewerStake, BOND);
        assertEq(factory.tickerCoalitions("gold", alice, 2).length, 2);
        assertEq(factory.tickerCoalitions("gold", alice, 0).length, 1);
    }

    function test_onAnotherTickerARowHasThatTickersToken() public {
        address coalition = address(create(BOND, 0, 1 ether));
        (bytes32 other, PoolKey memory otherKey) = launch("OTHER", coalition);
        buy(otherKey, 1 ether);
        CoalitionRow memory row = factory.tickerCoalitions("OTHER", alice, 10)[0];
        assertEq(row.challenge.symbol, "GOLD");
        assertEq(row.token.symbol, "OTHER");
        assertEq(row.tokenBooks.uncollected, hook.crownPaid(other, tokenOf(otherKey)));
        assertEq(abi.encode(factory.describe(coalition, alice, other)), abi.encode(row));
    }

    function test_listsArePaged() public {
        address[5] memory made;
        for (uint256 i; i < made.length; ++i) {
            made[i] = address(_failed(ticker, i % 2 == 0 ? alice : bob));
        }
        assertEq(factory.coalitionCount(), 5);
        assertEq(factory.coalitions(1, 2), both(made[1], made[2]));
        assertEq(factory.coalitions(3, type(uint256).max), both(made[3], made[4]));
        assertEq(factory.coalitions(6, 1).length, 0);

        (CoalitionRow[] memory rows, uint256 next) = factory.memberships(alice, 0, 3);
        assertEq(
            abi.encode(rows.length, rows[0].coalition, rows[1].coalition, next), abi.encode(2, made[4], made[2], 2)
        );
        (rows, next) = factory.memberships(alice, next, 3);
        assertEq(abi.encode(rows.length, rows[0].coalition, next), abi.encode(1, made[0], 0));
        (rows, next) = factory.memberships(bob, 99, 99);
        assertEq(abi.encode(rows.length, rows[0].viewerStake, next), abi.encode(2, BOND, 0));
    }

    function test_noAnswerHasMoreThan25Rows() public {
        crownHalves(ticker);
        for (uint256 i; i < 26; ++i) {
            _failed(ticker, alice);
        }
        assertEq(factory.tickerCoalitions("gold", alice, 99).length, 25);
        (CoalitionRow[] memory rows, uint256 next) = factory.memberships(alice, 0, 99);
        assertEq(abi.encode(rows.length, next), abi.encode(25, 2));
    }

    function test_aSearchStopsAfter500Coalitions() public {
        vm.pauseGasMetering();
        for (uint256 i; i < 501; ++i) {
            _failed(ticker, alice);
        }
        (, uint256 next) = factory.memberships(bob, 0, 1000);
        assertEq(next, 1);
    }

    function test_aHostileTokenSpoilsOnlyItsOwnFigures() public {
        address coalition = address(crownHalves(ticker));
        Junk[4] memory tokens = [
            new Junk(Junk.Ending.BurnGas, 0, 0, 0),
            new Junk(Junk.Ending.Revert, 32, 18, 0),
            new Junk(Junk.Ending.Return, 100_000, 18, 0),
            new Junk(Junk.Ending.Return, 32, 256, 0)
        ];
        for (uint256 i; i < tokens.length; ++i) {
            vm.etch(token, address(tokens[i]).code);
            CoalitionRow memory row = factory.describe{gas: 400_000}(coalition, alice, 0);
            assertFalse(row.token.decimalsOk);
            assertEq(row.tokenBooks.balanceOk, i == 3);
            assertEq(row.ethBooks.balance, row.state.payout);
        }
    }

    /// @dev A coalition that misses the quorum. The ticker can be challenged again afterwards.
    function _failed(bytes32 ticker_, address organiser) private returns (ICoalition coalition) {
        coalition = create(ticker_, organiser, BOND, 0, 1 ether);
        waitAndFinalize(coalition.id());
        skip(3 days);
    }
}
