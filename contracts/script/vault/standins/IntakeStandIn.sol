// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {IIntake} from "../../../src/vault/interfaces/IIntake.sol";

/// @notice Stands in for the Intake in tests and the demo. It takes payment by the Intake's reported rules; no oracle
/// answers. It has no constructor, because its code is placed at the Intake's address, and anyone may set prices.
contract IntakeStandIn is IIntake {
    event Requested(bytes32 indexed requestId, address indexed payer, bytes32 action, bytes body, uint256 amount);

    error NotOnSale();
    error Underpaid(uint256 price);
    error BadBodyLength();

    mapping(bytes32 action => mapping(address asset => uint256)) public priceOf;
    uint256 private nonce;

    function setPrice(bytes32 action, address asset, uint256 price) external {
        priceOf[action][asset] = price;
    }

    function request(bytes32 action, bytes calldata body, Callback calldata, address asset, uint256 amount)
        external
        payable
        returns (bytes32 requestId)
    {
        uint256 price = priceOf[action][asset];
        if (price == 0) revert NotOnSale();
        if (amount < price) revert Underpaid(price);
        if (body.length == 0 || body.length > 16_384) revert BadBodyLength();
        SafeERC20.safeTransferFrom(IERC20(asset), msg.sender, address(this), amount);
        requestId = keccak256(abi.encode(block.chainid, address(this), ++nonce));
        emit Requested(requestId, msg.sender, action, body, amount);
    }
}
