// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {VmSafe} from "forge-std/Vm.sol";

import {ThroneTest} from "./ThroneTest.sol";
import {MockToken} from "./mocks/MockToken.sol";

/// @notice Whole transactions against their ceilings and against `gas.json`. Where a cost depends on what came before,
/// the dearest ordinary case is measured. After a deliberate change, copy the new figure from the failure.
/// forge-config: default.isolate = true
contract GasTest is ThroneTest {
    bytes32 private ticker;
    PoolKey private hooked;
    PoolKey private hookless;

    function setUp() public {
        // Coverage compiles without the optimizer.
        vm.skip(vm.isContext(VmSafe.ForgeContext.Coverage));
        deployThrone(0);
        (ticker,) = register("THRONE", king);
        hooked = openReferencePool(ticker, 100);
        hookless = openHooklessTwin(hooked);
    }

    function test_gas_swapSteady() public {
        _round();
        _round();
        _check("swapSteady", _round(), 42_000);
    }

    function test_gas_swapAfterClaim() public {
        _round();
        _round();
        _claimBoth(king);
        _check("swapAfterClaim", _round(), 80_000);
    }

    function test_gas_swapAfterDethrone() public {
        _round();
        _claimBoth(king);
        _round();
        dethrone(ticker, heir);
        _check("swapAfterDethrone", _round(), 140_000);
    }

    function test_gas_swapAfterClaimAndDethrone() public {
        _round();
        _round();
        _claimBoth(king);
        dethrone(ticker, heir);
        _check("swapAfterClaimAndDethrone", _round(), 140_000);
    }

    function test_gas_swapAfterPause() public {
        _round();
        _claimBoth(king);
        _round();
        skip(96 hours);
        _check("swapAfterPause", _round(), 140_000);
    }

    function test_gas_hookClaim() public {
        _round();
        claimFees(king, ETH);
        _check("hookClaim", _used(), 75_000);
    }

    function test_gas_claimCostsTheSameForManyThrones() public {
        for (uint256 i; i < 5; ++i) {
            (bytes32 other,) = register(vm.toString(i), heir);
            sell(openReferencePool(other, 100), 1 ether);
        }
        _round();
        // Keeps the hook's own balance above zero, so that neither claim earns a refund for clearing it.
        (bytes32 third,) = register("THIRD", alice);
        sell(openReferencePool(third, 100), 1 ether);

        claimFees(king, ETH);
        uint256 forOne = _used();
        claimFees(heir, ETH);
        assertEq(_used(), forOne);
    }

    function test_gas_registerTicker() public {
        address token = address(new MockToken("THRONE"));
        // Two symbols share a slot, and the first of each pair pays to start it.
        deployRegistry(0).registerTicker(ticker, token, king);
        _check("registerTicker", _used(), 145_000);
    }

    function test_gas_openAndStake() public {
        uint256 id = open(ticker, alice, heir);
        _check("openChallenge", _used(), 175_000);
        stake(id, bob, CHALLENGER, 0.05 ether);
        _check("stakeNewWallet", _used(), 62_000);
        stake(id, carol, REIGNING, 0.02 ether);
        _check("stakeFirstDefender", _used(), 62_000);
        stake(id, bob, CHALLENGER, 0.01 ether);
        _check("stakeRepeat", _used(), 42_000);
    }

    function test_gas_finalizeWinAndClaim() public {
        uint256 id = openWinning(ticker, heir);
        stake(id, bob, REIGNING, 0.02 ether + 1);
        stake(id, carol, CHALLENGER, 0.02 ether);
        waitAndFinalize(id);
        _check("finalizeWin", _used(), 140_000);
        claimStake(id, bob);
        claimStake(id, carol);
        // The last claim also moves the dust.
        claimStake(id, alice);
        _check("claimStake", _used(), 62_000);
    }

    function test_gas_finalizeLoss() public {
        uint256 id = open(ticker, alice, heir);
        stake(id, bob, REIGNING, 0.02 ether);
        waitAndFinalize(id);
        _check("finalizeLoss", _used(), 95_000);
    }

    /// @return overhead The larger of the buy's and the sell's.
    function _round() private returns (uint256 overhead) {
        buy(hookless, 0.1 ether);
        uint256 base = _used();
        buy(hooked, 0.1 ether);
        overhead = _used() - base;
        sell(hookless, 0.05 ether);
        base = _used();
        sell(hooked, 0.05 ether);
        uint256 selling = _used() - base;
        if (selling > overhead) overhead = selling;
    }

    function _claimBoth(address holder) private {
        claimFees(holder, ETH);
        claimFees(holder, tokenOf(hooked));
    }

    function _used() private view returns (uint256) {
        return vm.lastCallGas().gasTotalUsed;
    }

    function _check(string memory name, uint256 used, uint256 ceiling) private {
        emit log_named_uint(name, used);
        assertLe(used, ceiling, string.concat(name, " is over its ceiling"));
        uint256 recorded = vm.parseJsonUint(vm.readFile("test/throne/gas.json"), string.concat(".", name));
        assertEq(used, recorded, string.concat(name, " differs from gas.json"));
    }
}
