// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Script} from "forge-std/Script.sol";

/// @notice Deploys through the CREATE2 deployer. Addresses follow from the code and its arguments, so a second run of
/// a script sends only what is still missing.
abstract contract Create2Script is Script {
    function _createOnce(bytes32 salt, bytes memory code) internal returns (address target) {
        require(CREATE2_FACTORY.code.length != 0, "the CREATE2 deployer has no code on this chain");
        target = _created2(salt, keccak256(code));
        if (target.code.length != 0) return target;
        vm.broadcast();
        (bool ok,) = CREATE2_FACTORY.call(bytes.concat(salt, code));
        require(ok && target.code.length != 0, "a constructor reverted: is POOL_MANAGER Uniswap's?");
    }

    function _payer() internal returns (address payer) {
        vm.startBroadcast();
        (, payer,) = vm.readCallers();
        vm.stopBroadcast();
    }

    function _created2(bytes32 salt, bytes32 codeHash) internal pure returns (address) {
        return address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", CREATE2_FACTORY, salt, codeHash)))));
    }
}
