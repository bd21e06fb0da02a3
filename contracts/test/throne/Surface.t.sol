// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Test} from "forge-std/Test.sol";
import {VmSafe} from "forge-std/Vm.sol";

/// @notice Every function that can change state, so that none is added without a look at who may call it.
contract SurfaceTest is Test {
    function test_everyTransactionIsOnTheList() public {
        // Coverage writes no artifacts.
        vm.skip(vm.isContext(VmSafe.ForgeContext.Coverage));
        assertEq(
            _transactions("ThroneRegistry"),
            "claimStake claimStakeTo claimTreasury finalize finalizeAndClaim openChallenge registerTicker stake "
        );
        assertEq(_transactions("CrownHook"), "afterInitialize afterSwap claim claimTo registerPool unlockCallback ");
        assertEq(_transactions("ThroneLauncher"), "launch openPool unlockCallback ");
        assertEq(_transactions("ThroneToken"), "approve transfer transferFrom ");

        // The add-ons. A query that finds one name gives no list, so the factory's is read apart.
        assertEq(_transactions("Coalition"), "claimAll claimFees claimStake collect join open settle ");
        assertEq(_transactions("Profiles"), "postStatement setEditor setProfile ");
        assertEq(_transactions("LaunchAndBuy"), "launchAndBuy unlockCallback ");
        assertEq(abi.decode(_names("CoalitionFactory"), (string)), "create");
    }

    function _transactions(string memory name) private view returns (string memory joined) {
        string[] memory list = abi.decode(_names(name), (string[]));
        for (uint256 i; i < list.length; ++i) {
            joined = string.concat(joined, list[i], " ");
        }
    }

    function _names(string memory name) private view returns (bytes memory) {
        string memory artifact = vm.readFile(string.concat("out/", name, ".sol/", name, ".json"));
        return vm.parseJson(artifact, "$.abi[?(@.stateMutability != 'view' && @.type == 'function')].name");
    }
}
