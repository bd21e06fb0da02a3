// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";

/// @notice A fixed-supply ERC-20, minted once to its deployer.
/// @dev Not OpenZeppelin's ERC20, whose errors differ from those of the PERK already on chain 4663.
contract PerkToken is IERC20Metadata {
    error InsufficientBalance();
    error InsufficientAllowance();
    error TransferToZeroAddress();

    uint256 public constant TOTAL_SUPPLY = 1e27;

    mapping(address holder => uint256) public balanceOf;
    /// @notice An allowance of type(uint256).max is never reduced.
    mapping(address holder => mapping(address spender => uint256)) public allowance;

    constructor() {
        balanceOf[msg.sender] = TOTAL_SUPPLY;
        emit Transfer(address(0), msg.sender, TOTAL_SUPPLY);
    }

    function name() external pure returns (string memory) {
        return "Perkshire IMDway";
    }

    function symbol() external pure returns (string memory) {
        return "PERK";
    }

    function decimals() external pure returns (uint8) {
        return 18;
    }

    function totalSupply() external pure returns (uint256) {
        return TOTAL_SUPPLY;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        uint256 allowed = allowance[from][msg.sender];
        if (allowed != type(uint256).max) {
            if (allowed < amount) revert InsufficientAllowance();
            allowance[from][msg.sender] = allowed - amount;
        }
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        if (to == address(0)) revert TransferToZeroAddress();
        uint256 held = balanceOf[from];
        if (held < amount) revert InsufficientBalance();
        balanceOf[from] = held - amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
