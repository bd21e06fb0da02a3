// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice Stands in for the Stock Tokens' beacon, which is also their access registry. Anyone may change it.
contract StandInBeacon {
    address public implementation;
    bool public paused;
    mapping(address account => bool) public isBlocked;

    function upgradeTo(address implementation_) external {
        implementation = implementation_;
    }

    function setPaused(bool paused_) external {
        paused = paused_;
    }

    function setBlocked(address account, bool blocked) external {
        isBlocked[account] = blocked;
    }
}
