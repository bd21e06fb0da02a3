// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {VmSafe} from "forge-std/Vm.sol";

import {ChallengeRow, Holding, IThroneLens, TickerPage} from "../../src/throne/interfaces/IThroneLens.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {Junk} from "./mocks/Junk.sol";
import {MockToken} from "./mocks/MockToken.sol";

/// @notice The lens at each of its limits, on cold storage, with the longest symbols and tokens that burn all gas.
abstract contract LensGasTest is ThroneTest {
    uint256 internal constant BUDGET = 30_000_000;
    uint256 internal constant ALL = type(uint256).max;

    IThroneLens internal lens;
    bytes internal burner;

    function setUp() public virtual {
        // Coverage compiles without the optimizer.
        vm.skip(vm.isContext(VmSafe.ForgeContext.Coverage));
        vm.pauseGasMetering();
        deployThrone(0);
        lens = deployLens();
        burner = address(new Junk(Junk.Ending.BurnGas, 0, 0, 0)).code;
    }

    function assertWithinBudget(string memory name) internal {
        uint256 used = vm.lastCallGas().gasTotalUsed;
        emit log_named_uint(name, used);
        assertLe(used, BUDGET, name);
    }
}

contract LensListsGasTest is LensGasTest {
    /// @dev 5,001 tickers and 3,001 challenges. King's 50 thrones and bob's 50 stakes lie at the far end of a scan.
    function setUp() public override {
        super.setUp();
        MockToken token;
        for (uint256 i; i <= 5000; ++i) {
            string memory symbol = vm.toString(1e15 + i);
            bool kings = i >= 950 && i < 1000;
            if (i <= 1000) token = new MockToken(symbol);
            else token.setSymbol(symbol);
            registry.registerTicker(keccak256(bytes(symbol)), address(token), kings ? king : carol);
            if (kings) vm.etch(address(token), burner);
            if (i <= 3000) open(keccak256(bytes(symbol)), i >= 1 && i <= 50 ? bob : alice, heir);
        }
        vm.resumeGasMetering();
    }

    function test_gas_directory() public {
        assertEq(lens.tickers(950, ALL, false).length, 50);
        assertWithinBudget("tickers");
    }

    function test_gas_symbols() public {
        (string memory joined,) = lens.symbols(0, ALL);
        assertWithinBudget("symbols");
        assertEq(bytes(joined).length, 5000 * 17 - 1);
    }

    function test_gas_holdings() public {
        (Holding[] memory rows,, uint256 next) = lens.holdings(king, 0, ALL);
        assertWithinBudget("holdings");
        assertEq(rows.length, 50);
        (,, next) = lens.holdings(heir, 0, ALL);
        assertEq(next, 1000);
    }

    function test_gas_stakes() public {
        (ChallengeRow[] memory rows, uint256 nextId) = lens.stakes(bob, 0, ALL);
        assertWithinBudget("stakes");
        assertEq(rows.length, 50);
        (, nextId) = lens.stakes(heir, 0, ALL);
        assertEq(nextId, 1);
    }
}

contract LensPageGasTest is LensGasTest {
    /// @dev 1,025 reigns, each of a new wallet that earned in both currencies and never claimed.
    function setUp() public override {
        super.setUp();
        (bytes32 ticker, PoolKey memory key) = launch("SIXTEENLETTERS16", king);
        for (uint256 i = 1; i <= 1025; ++i) {
            dethrone(ticker, vm.addr(i));
            sell(key, buy(key, 0.01 ether));
        }
        vm.etch(tokenOf(key), burner);
        vm.resumeGasMetering();
    }

    function test_gas_tickerPage() public {
        TickerPage memory page = lens.tickerPage("SIXTEENLETTERS16", alice, ALL);
        assertWithinBudget("tickerPage");
        assertEq(page.ethFees.termCount, 1025);
        assertEq(page.ethFees.termsRead, 1024);
        uint256 rest = hook.crownUnclaimed(page.info.ticker, ETH, 1024, 1);
        assertEq(page.ethFees.unclaimed + rest, page.ethFees.accrued);
    }
}
