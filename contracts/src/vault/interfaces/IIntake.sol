// SPDX-License-Identifier: MIT
pragma solidity ^0.8.26;

/// @notice The part of Identity.md's Intake that sells oracle answers. It is an outside contract.
interface IIntake {
    struct Callback {
        address target;
        bytes4 selector;
    }

    /// @notice The price of `action` in `asset`, or zero when it is not on sale.
    function priceOf(bytes32 action, address asset) external view returns (uint256);

    /// @notice Buys `action`, pulling `amount` of `asset` by allowance. A rejected request is not refunded.
    function request(bytes32 action, bytes calldata body, Callback calldata callback, address asset, uint256 amount)
        external
        payable
        returns (bytes32 requestId);
}
