// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice Gives every call the same bad answer. It has no storage, so its code can replace any contract's.
contract Junk {
    enum Ending {
        Return,
        Revert,
        BurnGas
    }

    Ending private immutable ENDING;
    uint256 private immutable SIZE;
    uint256 private immutable FIRST;
    uint256 private immutable SECOND;

    /// @dev The answer is `size` bytes: two given words, then "AAAA…" for a word, then zeros.
    constructor(Ending ending, uint256 size, uint256 first, uint256 second) {
        (ENDING, SIZE, FIRST, SECOND) = (ending, size, first, second);
    }

    fallback() external payable {
        (Ending ending, uint256 size, uint256 first, uint256 second) = (ENDING, SIZE, FIRST, SECOND);
        assembly {
            mstore(0, first)
            mstore(32, second)
            mstore(64, "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")
            switch ending
            case 0 { return(0, size) }
            case 1 { revert(0, size) }
            default { invalid() }
        }
    }
}
