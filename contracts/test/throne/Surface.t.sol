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
    }

    function _transactions(string memory name) private view returns (string memory joined) {
        string memory artifact = vm.readFile(string.concat("out/", name, ".sol/", name, ".json"));
        bytes memory names =
            vm.parseJson(artifact, "$.abi[?(@.stateMutability != 'view' && @.type == 'function')].name");
        string[] memory list = abi.decode(names, (string[]));
        for (uint256 i; i < list.length; ++i) {
            joined = string.concat(joined, list[i], " ");
        }
    }
}
