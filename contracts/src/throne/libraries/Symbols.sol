// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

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
        bytes memory chars = new bytes(_length(symbol));
        _write(symbol, chars, 0);
        return string(chars);
    }

    function toTicker(bytes16 symbol) internal pure returns (bytes32) {
        return keccak256(bytes(toString(symbol)));
    }

    /// @notice The symbols with a space between each two.
    function join(bytes16[] memory list) internal pure returns (string memory) {
        if (list.length == 0) return "";
        uint256 size = list.length - 1;
        for (uint256 i; i < list.length; ++i) {
            size += _length(list[i]);
        }
        bytes memory chars = new bytes(size);
        uint256 end = _write(list[0], chars, 0);
        for (uint256 i = 1; i < list.length; ++i) {
            chars[end] = " ";
            end = _write(list[i], chars, end + 1);
        }
        return string(chars);
    }

    function _length(bytes16 symbol) private pure returns (uint256 length) {
        unchecked {
            for (; symbol != 0; symbol <<= 8) {
                ++length;
            }
        }
    }

    function _write(bytes16 symbol, bytes memory chars, uint256 start) private pure returns (uint256 end) {
        unchecked {
            for (end = start; symbol != 0; symbol <<= 8) {
                chars[end++] = bytes1(symbol);
            }
        }
    }
}
