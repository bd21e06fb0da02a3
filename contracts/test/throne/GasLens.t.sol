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
    uint256 internal constant BUDGET = 25_000_000;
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

    function used(string memory name) internal returns (uint256 gas) {
        gas = vm.lastCallGas().gasTotalUsed;
        emit log_named_uint(name, gas);
    }
}

contract LensListsGasTest is LensGasTest {
    /// @dev 2,001 tickers and 1,001 challenges. King's 50 thrones and bob's 50 stakes lie at the far end of a scan.
    function setUp() public override {
        super.setUp();
        for (uint256 i; i <= 2000; ++i) {
            bytes32 ticker = _ticker(i);
            bool kings = i >= 350 && i < 400;
            address token = address(new MockToken(vm.toString(1e15 + i)));
            registry.registerTicker(ticker, token, kings ? king : carol);
            if (kings) vm.etch(token, burner);
            if (i <= 1000) open(ticker, i >= 1 && i <= 50 ? bob : alice, heir);
        }
        vm.resumeGasMetering();
    }

    function test_gas_directory() public {
        assertEq(lens.tickers(350, ALL, false).length, 50);
        assertLe(used("tickers"), BUDGET);
    }

    function test_gas_searchInOneCall() public {
        bytes32[] memory list = new bytes32[](50);
        for (uint256 i; i < list.length; ++i) {
            list[i] = _ticker(350 + i);
        }
        lens.tickerRows(list);
        uint256 rowsGas = used("tickerRows");
        (string memory joined,) = lens.symbols(0, ALL);
        assertLe(rowsGas + used("symbols"), BUDGET);
        assertEq(bytes(joined).length, 2000 * 17 - 1);
    }

    function test_gas_portfolioInOneCall() public {
        (Holding[] memory held,,) = lens.holdings(king, 0, ALL);
        uint256 holdingsGas = used("holdings");
        (ChallengeRow[] memory staked,) = lens.stakes(bob, 0, ALL);
        assertLe(holdingsGas + used("stakes"), BUDGET);
        assertEq(held.length, 50);
        assertEq(staked.length, 50);
    }

    function test_scansStopAtTheirLimits() public view {
        (,, uint256 next) = lens.holdings(heir, 0, ALL);
        assertEq(next, 400);
        (, next) = lens.stakes(heir, 0, ALL);
        assertEq(next, 1);
    }

    function _ticker(uint256 index) private pure returns (bytes32) {
        return keccak256(bytes(vm.toString(1e15 + index)));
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
        assertLe(used("tickerPage"), BUDGET);
        assertEq(page.ethFees.termCount, 1025);
        assertEq(page.ethFees.termsRead, 1024);
        uint256 rest = hook.crownUnclaimed(page.info.ticker, ETH, 1024, 1);
        assertEq(page.ethFees.unclaimed + rest, page.ethFees.accrued);
    }
}
