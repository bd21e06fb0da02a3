// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @notice Stands in for IMD in tests and the demo. Like the real token it has an owner, a blocklist and a switch that
/// stops all transfers. The names of those functions and errors are its own.
contract IMDStandIn is ERC20, Ownable {
    error Blocked(address account);
    error TransfersStopped();

    mapping(address account => bool) public blocked;
    bool public stopped;

    constructor(address owner_) ERC20("Identity.md (stand-in)", "IMD") Ownable(owner_) {}

    function mint(address to, uint256 amount) external onlyOwner {
        _mint(to, amount);
    }

    function setBlocked(address account, bool isBlocked) external onlyOwner {
        blocked[account] = isBlocked;
    }

    function setStopped(bool isStopped) external onlyOwner {
        stopped = isStopped;
    }

    function _update(address from, address to, uint256 amount) internal virtual override {
        if (stopped) revert TransfersStopped();
        if (blocked[from]) revert Blocked(from);
        if (blocked[to]) revert Blocked(to);
        super._update(from, to, amount);
    }
}
