// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";

import {CROWN_HOOK_FLAGS} from "../../src/throne/CrownHook.sol";
import {ThroneGenesis} from "../../src/throne/ThroneGenesis.sol";
import {ThroneLens} from "../../src/throne/ThroneLens.sol";
import {DEFAULT_MIN_REIGN} from "../../src/throne/ThroneRegistry.sol";
import {IThroneLauncher} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {CommunityScript} from "../community/CommunityScript.sol";

/// @notice Deploys the Throne in five transactions through the CREATE2 deployer: `ThroneGenesis`, the lens, the add-ons.
/// The addresses follow from the code and the settings, so a second run sends only what is still missing.
///
/// POOL_MANAGER  Uniswap's PoolManager. Required.
/// DEMO          "true" launches THRONE in the registry's own transaction, with MIN_REIGN 0.
/// BENEFICIARY   THRONE's first holder in a demo. The paying wallet unless set.
/// MIN_REIGN     In seconds. 7 days unless set.
contract Deploy is CommunityScript {
    struct Addresses {
        address genesis;
        address registry;
        address hook;
        address launcher;
        address lens;
    }

    function run()
        external
        returns (
            address genesis,
            address registry,
            address hook,
            address launcher,
            address lens,
            address profiles,
            address coalitionFactory,
            address coalition,
            address launchAndBuy
        )
    {
        Addresses memory at = _deployBySettings();
        (genesis, registry, hook, launcher, lens) = (at.genesis, at.registry, at.hook, at.launcher, at.lens);
        (profiles, coalitionFactory, coalition, launchAndBuy) = deployCommunity(IThroneLauncher(launcher));
    }

    function _deployBySettings() private returns (Addresses memory) {
        bool demo = vm.envExists("DEMO") && vm.envBool("DEMO");
        uint256 minReign = demo ? 0 : DEFAULT_MIN_REIGN;
        // Not envOr, which would take a mistyped value for an absent one.
        if (vm.envExists("MIN_REIGN")) minReign = vm.envUint("MIN_REIGN");
        require(minReign <= type(uint32).max, "MIN_REIGN is above 2^32 - 1 seconds");
        require(!demo || minReign == 0, "a demo has MIN_REIGN 0");

        address beneficiary;
        if (demo) {
            beneficiary = vm.envExists("BENEFICIARY") ? vm.envAddress("BENEFICIARY") : _payer();
            require(beneficiary != address(0) && beneficiary != DEFAULT_SENDER, "set BENEFICIARY or give a wallet");
        }
        // forge-lint: disable-next-line(unsafe-typecast)
        return deploy(vm.envAddress("POOL_MANAGER"), uint32(minReign), beneficiary);
    }

    function deploy(address poolManager, uint32 minReign, address demoBeneficiary)
        public
        returns (Addresses memory at)
    {
        require(poolManager.code.length != 0, "POOL_MANAGER has no code on this chain");

        bytes memory genesisCode =
            bytes.concat(type(ThroneGenesis).creationCode, abi.encode(poolManager, minReign, demoBeneficiary));
        at.genesis = _createOnce(_mineSalt(keccak256(genesisCode)), genesisCode);
        at.registry = _created(at.genesis, 1);
        at.launcher = _created(at.genesis, 2);
        at.hook = _created(at.launcher, 1);
        at.lens = _createOnce(0, bytes.concat(type(ThroneLens).creationCode, abi.encode(at.launcher)));
    }

    /// @dev The first salt that gives the hook, the genesis contract's grandchild, its permission bits.
    function _mineSalt(bytes32 genesisCodeHash) private pure returns (bytes32 salt) {
        for (;; salt = bytes32(uint256(salt) + 1)) {
            uint256 freeMemory;
            assembly {
                freeMemory := mload(0x40)
            }
            address hook = _created(_created(_created2(salt, genesisCodeHash), 2), 1);
            if (uint160(hook) & Hooks.ALL_HOOK_MASK == CROWN_HOOK_FLAGS) break;
            // Memory is priced by the square, and an unlucky search takes 100,000 rounds.
            assembly {
                mstore(0x40, freeMemory)
            }
        }
    }

    function _created(address creator, uint8 nonce) private pure returns (address) {
        return address(uint160(uint256(keccak256(abi.encodePacked(hex"d694", creator, nonce)))));
    }
}
