// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneLauncher} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {CommunityScript} from "./CommunityScript.sol";

/// @notice Adds the add-ons to a Throne that is deployed already.
///
/// LAUNCHER  That Throne's launcher. Required.
contract DeployCommunity is CommunityScript {
    function run()
        external
        returns (address profiles, address coalitionFactory, address coalition, address launchAndBuy)
    {
        return deployCommunity(IThroneLauncher(vm.envAddress("LAUNCHER")));
    }
}
