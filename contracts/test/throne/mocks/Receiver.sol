// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice A contract wallet that refuses ETH, or makes one call when it receives some and shrugs off a failure.
contract Receiver {
    bool private _refuses;
    address private _target;
    bytes private _callback;

    uint256 public timesPaid;
    bool public callbackSucceeded;
    bytes public callbackResult;

    function refuse() external {
        _refuses = true;
    }

    function callOnReceive(address target, bytes memory data) external {
        (_target, _callback) = (target, data);
    }

    receive() external payable {
        require(!_refuses, "refused");
        if (++timesPaid == 1 && _target != address(0)) (callbackSucceeded, callbackResult) = _target.call(_callback);
    }
}
