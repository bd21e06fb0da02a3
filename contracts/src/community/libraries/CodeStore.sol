// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @notice Keeps bytes as a contract's code, at a third of the price of storage. The code starts with a zero byte, STOP,
/// so it can never run or remove itself.
library CodeStore {
    /// @return pointer It follows from the data, so data that is there already costs nothing more. Zero for no data.
    function write(bytes memory data) internal returns (address pointer) {
        if (data.length == 0) return address(0);
        // PUSH2 size, DUP1, PUSH1 10, PUSH0, CODECOPY, PUSH0, RETURN: it returns what follows these ten bytes.
        bytes memory creation =
            abi.encodePacked(hex"61", SafeCast.toUint16(data.length + 1), hex"80600a5f395ff3", hex"00", data);
        pointer = Create2.computeAddress(0, keccak256(creation));
        if (pointer.code.length == 0) Create2.deploy(0, 0, creation);
    }

    /// @dev The zero address has no code, and so gives no data.
    function read(address pointer) internal view returns (bytes memory) {
        return Bytes.slice(pointer.code, 1);
    }
}
