// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";

import {ThroneLauncher} from "./ThroneLauncher.sol";
import {ThroneRegistry} from "./ThroneRegistry.sol";
import {LaunchParams} from "./interfaces/IThroneLauncher.sol";

/// @notice Creates the registry, the launcher and its hook, and optionally the demo launch, in one transaction, so that
/// nobody can take the ticker in between. It keeps no power over any of them.
/// @dev The outcome depends on the arguments alone: whoever sends the same CREATE2 first deploys the same thing.
contract ThroneGenesis {
    ThroneRegistry public immutable REGISTRY;
    ThroneLauncher public immutable LAUNCHER;

    /// @param demoBeneficiary The first holder of THRONE, or zero for no launch.
    constructor(IPoolManager poolManager, uint32 minReign, address demoBeneficiary) {
        REGISTRY = new ThroneRegistry(minReign);
        LAUNCHER = new ThroneLauncher(poolManager, REGISTRY);
        if (demoBeneficiary == address(0)) return;

        // A billion tokens, which tick 184,200 values at about 10 ETH in all.
        uint16 cutBps = LAUNCHER.HOOK().DEFAULT_CUT_BPS();
        LAUNCHER.launch(LaunchParams("Throne Demo", "THRONE", 1e27, 184_200, cutBps, demoBeneficiary));
    }
}
