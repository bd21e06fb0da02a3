// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";

/// @notice A symbol is 1 to 16 of A-Z and 0-9. It is stored left-aligned in a bytes16, and its hash is the ticker.
library Symbols {
    uint256 internal constant MAX_LENGTH = 16;

    /// @notice Upper-cases ASCII letters and packs the result. Returns zero if that is not a symbol.
    function pack(string memory text) internal pure returns (bytes16 symbol) {
        bytes memory chars = bytes(text);
        if (chars.length > MAX_LENGTH) return 0;
        for (uint256 i; i < chars.length; ++i) {
            bytes1 char = chars[i];
            if (char >= "a" && char <= "z") char ^= 0x20;
            else if (!(char >= "A" && char <= "Z") && !(char >= "0" && char <= "9")) return 0;
            unchecked {
                symbol |= bytes16(char) >> (8 * i);
            }
        }
    }

    function toString(bytes16 symbol) internal pure returns (string memory) {
        uint256 length;
        unchecked {
            for (bytes16 rest = symbol; rest != 0; rest <<= 8) {
                ++length;
            }
        }
        return string(Bytes.splice(abi.encodePacked(symbol), 0, length));
    }

    function toTicker(bytes16 symbol) internal pure returns (bytes32) {
        return keccak256(bytes(toString(symbol)));
    }

    /// @notice The symbols with a space between each two.
    function join(bytes16[] memory list) internal pure returns (string memory) {
        bytes memory chars = new bytes(list.length * (MAX_LENGTH + 1));
        uint256 end;
        for (uint256 i; i < list.length; ++i) {
            if (i != 0) chars[end++] = " ";
            bytes memory symbol = bytes(toString(list[i]));
            Bytes.replace(chars, end, symbol);
            end += symbol.length;
        }
        return string(Bytes.splice(chars, 0, end));
    }
}
