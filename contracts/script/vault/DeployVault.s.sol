// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {PerkLauncher} from "../../src/vault/PerkLauncher.sol";
import {PerkVaultHook} from "../../src/vault/PerkVaultHook.sol";
import {Create2Script} from "../Create2Script.sol";

/// @notice Deploys a vault in three transactions: the launcher with its PERK, the hook, and the launch. Only the
/// launcher can create the pool and only the paying wallet can launch, so no step can be front-run.
///
/// POOL_MANAGER  Uniswap's PoolManager. Required.
/// IMD           The IMD token. Required.
/// DISTRIBUTOR   Receives 10% of PERK. The paying wallet unless set.
contract DeployVault is Create2Script {
    uint160 private constant HOOK_FLAGS = 0x20CC;

    function run() external returns (address launcher, address perk, address hook) {
        address poolManager = vm.envAddress("POOL_MANAGER");
        address imd = vm.envAddress("IMD");
        address operator = _payer();
        address distributor = vm.envExists("DISTRIBUTOR") ? vm.envAddress("DISTRIBUTOR") : operator;
        require(poolManager.code.length != 0, "POOL_MANAGER has no code on this chain");
        require(imd.code.length != 0, "IMD has no code on this chain");
        require(IERC20Metadata(imd).decimals() == 18, "IMD must have 18 decimals");
        require(distributor != address(0), "DISTRIBUTOR is the zero address");

        launcher = _createOnce(0, bytes.concat(type(PerkLauncher).creationCode, abi.encode(poolManager, imd, operator)));
        perk = PerkLauncher(launcher).perk();

        bytes memory hookCode = bytes.concat(
            type(PerkVaultHook).creationCode, abi.encode(poolManager, perk, imd, launcher, _body(launcher))
        );
        hook = _createOnce(_mineSalt(keccak256(hookCode)), hookCode);

        address launched = PerkLauncher(launcher).vault();
        require(launched == address(0) || launched == hook, "this wallet has launched a vault built from other code");
        if (launched == address(0)) {
            vm.broadcast();
            PerkLauncher(launcher).launch(hook, distributor);
        }
    }

    /// @dev The hook's address depends on this text, so the question names the vault through its launcher.
    function _body(address launcher) private view returns (string memory) {
        return string.concat(
            '{"v":1,"question":"What is the sum of the amounts, in base units, of the Burned(uint256) events emitted',
            " in the window by the contract whose address vault() returns on ",
            vm.toString(launcher),
            '?","chainId":',
            vm.toString(block.chainid),
            ',"window":{"hours":168},"answerType":"uint256","evidence":"chain","panelSize":5,"quorum":4,',
            '"validForSeconds":86400}'
        );
    }

    function _mineSalt(bytes32 codeHash) private pure returns (bytes32 salt) {
        // Create2.computeAddress allocates no memory, which a search of 100,000 rounds could not pay for.
        while (uint160(Create2.computeAddress(salt, codeHash, CREATE2_FACTORY)) & Hooks.ALL_HOOK_MASK != HOOK_FLAGS) {
            salt = bytes32(uint256(salt) + 1);
        }
    }
}
