// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {VmSafe} from "forge-std/Vm.sol";

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {CoalitionRow} from "../../src/community/interfaces/ICoalitionFactory.sol";
import {ILaunchAndBuy} from "../../src/community/interfaces/ILaunchAndBuy.sol";
import {LaunchParams} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {Junk} from "../throne/mocks/Junk.sol";
import {CommunityTest} from "./CommunityTest.sol";

/// @notice Whole transactions against their ceilings and against `gas.json`, each in its dearest ordinary case.
/// After a deliberate change, copy the new figure from the failure.
/// forge-config: default.isolate = true
contract CommunityGasTest is CommunityTest {
    function setUp() public override {
        // Coverage compiles without the optimizer.
        vm.skip(vm.isContext(VmSafe.ForgeContext.Coverage));
        super.setUp();
    }

    function test_gas_coalition() public {
        ICoalition coalition = create(0.1 ether, 500, 1 ether);
        _check("create", 490_000);
        join(coalition, bob, 0.2 ether);
        _check("join", 110_000);
        stake(1, king, REIGNING, 0.1 ether);
        waitUntilDue(coalition);
        coalition.settle();
        _check("settle", 180_000);
        sell(key, buy(key, 1 ether) / 2);

        uint256 start = vm.snapshotState();
        vm.startPrank(bob);
        coalition.claimStake(bob);
        _check("claimStake", 62_000);
        coalition.claimFees(ETH, bob, true);
        _check("claimFees", 195_000);
        vm.revertToState(start);
        coalition.claimAll(both(ETH, token), bob);
        _check("claimAll", 320_000);
    }

    function test_gas_noCallGrowsWithTheMembers() public {
        uint256 start = vm.snapshotState();
        uint256[4] memory forFew = _costsAmong(2);
        vm.revertToState(start);
        assertEq(abi.encode(_costsAmong(40)), abi.encode(forFew));
    }

    function test_gas_profiles() public {
        vm.prank(king);
        profiles.setProfile(ticker, padded("", 1000), longestLinks(), bytes(padded("", 8192)), false);
        _check("setProfile", 2_650_000);
        open(ticker, alice, heir);
        vm.prank(alice);
        profiles.postStatement(1, alice, padded("", 1000));
        _check("postStatement", 420_000);
    }

    function test_gas_launchAndBuy() public {
        ILaunchAndBuy buyer = ILaunchAndBuy(deployCode("LaunchAndBuy.sol:LaunchAndBuy", abi.encode(launcher)));
        buyer.launchAndBuy{value: 1 ether}(LaunchParams("New", "NEW", 1e27, OPENING_TICK, 100, heir), 0, bob);
        _check("launchAndBuy", 1_350_000);
    }

    /// @dev The most that a search can cost: 500 coalitions, of which the last 25 are rows whose token burns its gas.
    function test_gas_theDearestSearch() public {
        vm.pauseGasMetering();
        for (uint256 i; i < 501; ++i) {
            waitAndFinalize(create(ticker, i < 26 ? alice : bob, BOND, 0, 1 ether).id());
            skip(3 days);
        }
        vm.etch(token, address(new Junk(Junk.Ending.BurnGas, 0, 0, 0)).code);
        vm.resumeGasMetering();

        (CoalitionRow[] memory rows, uint256 next) = factory.memberships{gas: 10_000_000}(alice, 0, 1000);
        assertEq(abi.encode(rows.length, next), abi.encode(25, 1));
    }

    function _costsAmong(uint160 members) private returns (uint256[4] memory costs) {
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        for (uint160 i = 1; i <= members; ++i) {
            hoax(address(0x1000 + i));
            coalition.join{value: 0.001 ether}(0);
        }
        vm.startPrank(bob);
        coalition.join{value: 0.1 ether}(0);
        costs[0] = _used();
        waitUntilDue(coalition);
        coalition.settle();
        costs[1] = _used();
        coalition.claimStake(bob);
        costs[2] = _used();
        forceEth(coalition, 1 ether);
        coalition.claimFees(ETH, bob, true);
        costs[3] = _used();
        vm.stopPrank();
    }

    function _used() private view returns (uint256) {
        return vm.lastCallGas().gasTotalUsed;
    }

    function _check(string memory name, uint256 ceiling) private {
        uint256 used = _used();
        emit log_named_uint(name, used);
        assertLe(used, ceiling, string.concat(name, " is over its ceiling"));
        uint256 recorded = vm.parseJsonUint(vm.readFile("test/community/gas.json"), string.concat(".", name));
        assertEq(used, recorded, string.concat(name, " differs from gas.json"));
    }
}
