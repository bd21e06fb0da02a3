// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice A token whose every balance is whatever it was last told, and whose transfers move nothing.
contract LyingToken {
    uint256 private _balance;
    bool private _refuses;

    function set(uint256 balance, bool refuses) external {
        (_balance, _refuses) = (balance, refuses);
    }

    function balanceOf(address) external view returns (uint256) {
        return _balance;
    }

    function transfer(address, uint256) external view returns (bool) {
        return !_refuses;
    }
}
