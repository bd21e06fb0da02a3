// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @notice An unvetted token: anyone can mint it, rename it, tax it, block an address or hang a call on its transfers.
contract MockToken is ERC20 {
    string private _currentSymbol;
    uint256 private _taxBps;
    mapping(address => bool) private _blocked;
    address private _target;
    bytes private _callback;
    bool public callbackSucceeded;

    constructor(string memory symbol_) ERC20("Mock", "") {
        _currentSymbol = symbol_;
    }

    function symbol() public view override returns (string memory) {
        return _currentSymbol;
    }

    function mint(address to, uint256 amount) external {
        super._update(address(0), to, amount);
    }

    function setSymbol(string memory symbol_) external {
        _currentSymbol = symbol_;
    }

    function setTax(uint256 bps) external {
        _taxBps = bps;
    }

    function setBlocked(address account, bool blocked) external {
        _blocked[account] = blocked;
    }

    /// @notice Makes the next transfer call `target`.
    function callOnTransfer(address target, bytes memory data) external {
        (_target, _callback) = (target, data);
    }

    function _update(address from, address to, uint256 amount) internal override {
        require(!_blocked[from] && !_blocked[to], "blocked");
        address target = _target;
        if (target != address(0)) {
            delete _target;
            (callbackSucceeded,) = target.call(_callback);
        }
        uint256 tax = amount * _taxBps / 10_000;
        if (tax != 0) super._update(from, address(0), tax);
        super._update(from, to, amount - tax);
    }
}
