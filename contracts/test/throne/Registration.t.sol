// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneRegistry, Reign, TickerInfo} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";
import {MockToken} from "./mocks/MockToken.sol";

contract RegistrationTest is ThroneTest {
    bytes32 private constant ABC = keccak256("ABC");
    MockToken private token;

    function setUp() public {
        deployThrone(7 days);
        token = new MockToken("ABC");
    }

    function test_constantsAreTheRules() public view {
        assertEq(registry.BOND(), 0.01 ether);
        assertEq(registry.QUORUM(), 0.05 ether);
        assertEq(registry.WINDOW(), 72 hours);
        assertEq(registry.TIMELOCK(), 24 hours);
        assertEq(registry.COOLDOWN(), 3 days);
        assertEq(registry.MIN_REIGN(), 7 days);
        assertEq(registry.TREASURY(), TREASURY);
    }

    function test_registerRecordsEverything() public {
        register("FIRST", bob);
        vm.expectEmit(address(registry));
        emit IThroneRegistry.TickerRegistered(ABC, address(token), king, "ABC", time());
        vm.prank(alice);
        registry.registerTicker(ABC, address(token), king);

        assertEq(registry.token(ABC), address(token));
        assertEq(registry.beneficiary(ABC), king);
        assertEq(registry.controller(ABC), king);
        assertEq(registry.tickerOf(address(token)), ABC);
        assertEq(registry.tickerCount(), 2);
        assertEq(registry.challengeCount(), 0);
        TickerInfo memory expected =
            TickerInfo(ABC, "ABC", address(token), king, 1, time(), 1, 0, 0, time() + 7 days, 0, 0);
        assertEq(abi.encode(registry.tickerInfo(ABC)), abi.encode(expected));
        assertEq(abi.encode(registry.reign(ABC, 0)), abi.encode(Reign(king, time(), 0, 0)));
    }

    function test_unknownTickerReadsAsEmpty() public {
        register("OTHER", king);
        TickerInfo memory empty;
        assertEq(abi.encode(registry.tickerInfo(ABC)), abi.encode(empty));
        assertEq(registry.beneficiary(ABC), address(0));
        vm.expectRevert(IThroneRegistry.UnknownReign.selector);
        registry.reign(ABC, 0);
    }

    function test_tickerRegistersOnlyOnce() public {
        registry.registerTicker(ABC, address(token), king);
        address impostor = address(new MockToken("ABC"));
        vm.expectRevert(IThroneRegistry.TickerTaken.selector);
        vm.prank(king);
        registry.registerTicker(ABC, impostor, king);
    }

    function test_beneficiaryIsNotZero() public {
        vm.expectRevert(IThroneRegistry.ZeroAddress.selector);
        registry.registerTicker(ABC, address(token), address(0));
    }

    function test_symbolMustHashToTheTicker() public {
        vm.expectRevert(IThroneRegistry.SymbolMismatch.selector);
        registry.registerTicker(keccak256("ABD"), address(token), king);
        token.setSymbol("abc");
        vm.expectRevert(IThroneRegistry.SymbolMismatch.selector);
        registry.registerTicker(keccak256("abc"), address(token), king);
    }

    function test_symbolIsUpperCasedUpToSixteenCharacters() public {
        token.setSymbol("azAZ09throneKING");
        bytes32 ticker = keccak256("AZAZ09THRONEKING");
        registry.registerTicker(ticker, address(token), king);
        assertEq(registry.tickerInfo(ticker).symbol, "AZAZ09THRONEKING");
    }

    function test_everyByteIsJudgedByTheAlphabet() public {
        bytes memory lower = "abcdefghijklmnopqrstuvwxyz0123456789";
        bytes memory upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
        for (uint256 value; value < 256; ++value) {
            bytes1 char = bytes1(uint8(value));
            bytes1 folded;
            for (uint256 i; i < upper.length; ++i) {
                if (char == lower[i] || char == upper[i]) folded = upper[i];
            }
            token = new MockToken(string(abi.encodePacked(vm.toString(value), "X", char)));
            bytes32 ticker = keccak256(abi.encodePacked(vm.toString(value), "X", folded));
            if (folded == 0) vm.expectRevert(IThroneRegistry.InvalidSymbol.selector);
            registry.registerTicker(ticker, address(token), king);
        }
        assertEq(registry.tickerCount(), 62);
    }

    function test_refusesEmptyLongAndNonAsciiSymbols() public {
        string[5] memory bad = ["", "ABCDEFGHIJKLMNOPQ", unicode"ÀBC", unicode"АВС", "A BC"];
        for (uint256 i; i < bad.length; ++i) {
            token.setSymbol(bad[i]);
            vm.expectRevert(IThroneRegistry.InvalidSymbol.selector);
            registry.registerTicker(keccak256(bytes(bad[i])), address(token), king);
        }
    }

    function test_refusesMissingBytes32AndHugeSymbols() public {
        address[11] memory bad = [
            address(0),
            alice,
            address(manager),
            address(new Junk(Junk.Ending.Return, 32, uint256(bytes32("AAA")), 0)),
            address(new Junk(Junk.Ending.Return, 100_000, 32, 99_936)),
            address(new Junk(Junk.Ending.Return, 96, 32, type(uint256).max)),
            address(new Junk(Junk.Ending.Return, 96, type(uint256).max, 3)),
            address(new Junk(Junk.Ending.Return, 96, 0, 3)),
            address(new Junk(Junk.Ending.Return, 66, 32, 3)),
            address(new Junk(Junk.Ending.Revert, 96, 32, 3)),
            address(new Junk(Junk.Ending.BurnGas, 0, 0, 0))
        ];
        for (uint256 i; i < bad.length; ++i) {
            vm.expectRevert(IThroneRegistry.InvalidSymbol.selector);
            registry.registerTicker{gas: 100_000}(keccak256("AAA"), bad[i], king);
        }
        // The same double with a sound answer, unpadded, is accepted.
        registry.registerTicker(keccak256("AAA"), address(new Junk(Junk.Ending.Return, 67, 32, 3)), king);
    }

    function test_tokenThatChangesItsSymbolKeepsItsOneTicker() public {
        registry.registerTicker(ABC, address(token), king);
        token.setSymbol("XYZ");
        vm.expectRevert(IThroneRegistry.TokenTaken.selector);
        registry.registerTicker(keccak256("XYZ"), address(token), heir);

        assertEq(registry.tickerInfo(ABC).symbol, "ABC");
        assertEq(registry.token(ABC), address(token));
        assertEq(registry.tickerOf(address(token)), ABC);
    }

    function test_symbolsComeInPages() public {
        register("A", king);
        register("BB", king);
        register("CCC", king);
        bytes16[] memory page = registry.symbols(1, type(uint256).max);
        assertEq(page.length, 2);
        assertEq(page[0], bytes16("BB"));
        assertEq(page[1], bytes16("CCC"));
        assertEq(registry.symbols(0, 2).length, 2);
        assertEq(registry.symbols(3, 1).length, 0);
        assertEq(registry.symbols(type(uint256).max, 1).length, 0);
    }
}
