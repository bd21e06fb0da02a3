// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IMDStandIn} from "../../../script/vault/standins/IMDStandIn.sol";

/// @notice The IMD stand-in, with faults that the real token is not known to have.
contract FaultyIMD is IMDStandIn {
    address private oddRecipient;
    bytes private oddReply;

    address private callbackRecipient;
    address private callbackTarget;
    bytes private callbackData;
    /// @notice What the latest callback returned or reverted with.
    bytes public callbackReply;

    constructor(address owner_) IMDStandIn(owner_) {}

    /// @notice Transfers to `recipient` will move the tokens and then return `reply`.
    function replyWith(address recipient, bytes calldata reply) external {
        (oddRecipient, oddReply) = (recipient, reply);
    }

    /// @notice The next transfer to `recipient` will call `target`.
    function callBack(address recipient, address target, bytes calldata data) external {
        (callbackRecipient, callbackTarget, callbackData) = (recipient, target, data);
    }

    function seize(address holder, uint256 amount) external {
        _burn(holder, amount);
    }

    function transfer(address to, uint256 amount) public override returns (bool) {
        super.transfer(to, amount);
        if (to == callbackRecipient) {
            delete callbackRecipient;
            // forge-lint: disable-next-line(unchecked-call)
            (, callbackReply) = callbackTarget.call(callbackData);
        }
        if (to != oddRecipient) return true;
        bytes memory reply = oddReply;
        assembly ("memory-safe") {
            return(add(reply, 0x20), mload(reply))
        }
    }
}
