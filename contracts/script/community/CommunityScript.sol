// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {CoalitionFactory} from "../../src/community/CoalitionFactory.sol";
import {LaunchAndBuy} from "../../src/community/LaunchAndBuy.sol";
import {Profiles} from "../../src/community/Profiles.sol";
import {IThroneLauncher} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {Create2Script} from "../Create2Script.sol";

/// @notice Deploys a Throne's three add-ons, each in a transaction. Their addresses follow from the launcher's.
abstract contract CommunityScript is Create2Script {
    /// @dev `coalition` is the contract that the factory clones.
    function deployCommunity(IThroneLauncher launcher)
        public
        returns (address profiles, address coalitionFactory, address coalition, address launchAndBuy)
    {
        require(address(launcher).code.length != 0, "LAUNCHER has no code on this chain");
        profiles = _create(type(Profiles).name, abi.encode(launcher.REGISTRY()));
        coalitionFactory = _create(type(CoalitionFactory).name, abi.encode(launcher.HOOK(), profiles));
        coalition = CoalitionFactory(coalitionFactory).IMPLEMENTATION();
        launchAndBuy = _create(type(LaunchAndBuy).name, abi.encode(launcher));
    }

    /// @dev Takes the code from its artifact: with all of it inside, the Throne's script would be too large to run.
    function _create(string memory name, bytes memory args) private returns (address) {
        return _createOnce(0, bytes.concat(vm.getCode(string.concat(name, ".sol:", name)), args));
    }
}
