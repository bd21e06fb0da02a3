// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice Reads from a contract that may revert, burn gas or answer with anything, at a cost known in advance.
/// @dev The only assembly in the Throne: Solidity's own calls copy an answer of any size before it can be checked.
library BoundedRead {
    /// @notice The gas that one read of a token gets. Several times what a token behind a beacon proxy needs.
    uint256 internal constant TOKEN_GAS = 50_000;

    /// @notice Reads an answer of exactly 32 bytes. Anything else is (false, 0).
    function word(address target, bytes memory data, uint256 gasCap) internal view returns (bool ok, uint256 value) {
        assembly ("memory-safe") {
            ok := staticcall(gasCap, target, add(data, 32), mload(data), 0, 32)
            ok := and(ok, eq(returndatasize(), 32))
            value := mul(ok, mload(0))
        }
    }

    /// @notice Reads an ABI-encoded string of at most `maxLength` bytes. Anything else is (false, "").
    function text(address target, bytes memory data, uint256 gasCap, uint256 maxLength)
        internal
        view
        returns (bool ok, string memory value)
    {
        // Room for the offset, the length and the longest text, padded.
        bytes memory answer = new bytes(96 + maxLength);
        uint256 size;
        assembly ("memory-safe") {
            ok := staticcall(gasCap, target, add(data, 32), mload(data), add(answer, 32), mload(answer))
            size := returndatasize()
        }
        (uint256 offset, uint256 length) = abi.decode(answer, (uint256, uint256));
        if (!ok || offset != 32 || length > maxLength || size < 64 + length) return (false, "");
        return (true, abi.decode(answer, (string)));
    }
}
