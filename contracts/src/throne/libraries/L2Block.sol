// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {BoundedRead} from "./BoundedRead.sol";

/// @notice The block number that logs and receipts carry. On an Arbitrum chain `block.number` is Ethereum's.
library L2Block {
    address internal constant ARB_SYS = address(0x64);
    uint256 internal constant READ_GAS = 50_000;

    function number() internal view returns (uint256) {
        (bool ok, uint256 value) = BoundedRead.word(ARB_SYS, abi.encodeWithSignature("arbBlockNumber()"), READ_GAS);
        return ok ? value : block.number;
    }
}
