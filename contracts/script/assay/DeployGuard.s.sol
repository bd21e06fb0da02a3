// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {AssayGuard} from "../../src/assay/AssayGuard.sol";
import {Create2Script} from "../Create2Script.sol";

/// @notice Deploys the guard. It has no settings, so its address is the same whoever pays and on whichever chain.
contract DeployGuard is Create2Script {
    function run() external returns (address guard) {
        return _createOnce(0, type(AssayGuard).creationCode);
    }
}
