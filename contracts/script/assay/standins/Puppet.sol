// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice Stands in for a broken token, feed or factory: each selector behaves as it was told to.
contract Puppet {
    enum Act {
        Revert,
        Reply,
        BurnGas,
        /// The reply, padded with zeros to 128 kB.
        Flood,
        /// The reply, after using nearly all the gas.
        Dawdle,
        WriteState
    }

    struct Cue {
        bytes4 selector;
        Act act;
        bytes reply;
    }

    mapping(bytes4 selector => Cue) private cues;

    function direct(Cue[] calldata script) external {
        for (uint256 i; i < script.length; i++) {
            cues[script[i].selector] = script[i];
        }
    }

    fallback() external {
        Act act = cues[msg.sig].act;
        bytes memory reply = cues[msg.sig].reply;
        if (act == Act.WriteState) delete cues[msg.sig];
        if (act == Act.Dawdle) while (gasleft() > 1000) {}
        assembly {
            switch act
            case 0 { revert(add(reply, 32), mload(reply)) }
            case 2 { invalid() }
            case 3 { return(add(reply, 32), 0x20000) }
            default { return(add(reply, 32), mload(reply)) }
        }
    }
}
