// SPDX-License-Identifier: MIT
pragma solidity ^0.8.26;

/// @notice Reads from a contract that may be absent, broken or hostile, without ever reverting.
/// @dev try/catch is not enough: it reverts on a reply that does not decode, copies a reply of any size, and lets the
/// callee burn nearly all the gas. Like Solidity's decoder, these functions ignore bytes past the expected ones.
library Probe {
    /// @dev Several times what a cold read through a beacon proxy or a Chainlink proxy costs.
    uint256 internal constant GAS = 150_000;

    /// @dev `reply` means nothing unless `ok`.
    function words(address target, bytes memory data, uint256 count)
        internal
        view
        returns (bool ok, uint256[] memory reply)
    {
        reply = new uint256[](count);
        // A precompile has no code, yet answers.
        if (target.code.length == 0) return (false, reply);
        assembly ("memory-safe") {
            let size := mul(count, 32)
            ok := staticcall(GAS, target, add(data, 32), mload(data), add(reply, 32), size)
            ok := and(ok, iszero(lt(returndatasize(), size)))
        }
    }

    function word(address target, bytes memory data) internal view returns (bool ok, uint256 value) {
        return wordUpTo(target, data, type(uint256).max);
    }

    /// @dev Fails on a value that the declared return type cannot hold.
    function wordUpTo(address target, bytes memory data, uint256 max) internal view returns (bool ok, uint256 value) {
        (bool answered, uint256[] memory reply) = words(target, data, 1);
        if (answered && reply[0] <= max) return (true, reply[0]);
    }

    function flag(address target, bytes memory data) internal view returns (bool ok, bool value) {
        (bool answered, uint256 reply) = wordUpTo(target, data, 1);
        return (answered, reply == 1);
    }
}
