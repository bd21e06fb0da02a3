// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice A token with the oddities of real ones, for the Go tests of reviews. Anyone may switch them on.
/// It imports nothing, so that those tests compile it in a moment.
contract QuirkyToken {
    enum Quirk {
        None,
        Paused,
        PausedQuietly,
        PausedApprovals,
        ApprovesFromZeroOnly,
        OnlyOnePayer,
        NoDecimals,
        Bytes32Symbol
    }

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    string public name;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    Quirk private _quirk;
    uint256 private _taxBps;
    address private immutable PAYER;

    /// @param payer The one account that may still transfer under `OnlyOnePayer`: a pool that can be bought from only.
    constructor(string memory symbol_, address payer, uint256 supply) {
        (name, PAYER, totalSupply, balanceOf[msg.sender]) = (symbol_, payer, supply, supply);
    }

    function setQuirk(Quirk quirk) external {
        _quirk = quirk;
    }

    function setTax(uint256 bps) external {
        _taxBps = bps;
    }

    function symbol() external view returns (string memory) {
        if (_quirk != Quirk.Bytes32Symbol) return name;
        bytes32 word = bytes32(bytes(name));
        assembly {
            mstore(0, word)
            return(0, 32)
        }
    }

    function decimals() external view returns (uint8) {
        require(_quirk != Quirk.NoDecimals);
        return 18;
    }

    function approve(address spender, uint256 value) external returns (bool) {
        require(_quirk != Quirk.PausedApprovals || value == 0);
        require(_quirk != Quirk.ApprovesFromZeroOnly || value == 0 || allowance[msg.sender][spender] == 0);
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        return _move(msg.sender, to, value);
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        return _move(from, to, value);
    }

    function _move(address from, address to, uint256 value) private returns (bool) {
        require(_quirk != Quirk.Paused && (_quirk != Quirk.OnlyOnePayer || from == PAYER));
        if (_quirk == Quirk.PausedQuietly) return false;
        uint256 tax = value * _taxBps / 10_000;
        balanceOf[from] -= value;
        balanceOf[to] += value - tax;
        totalSupply -= tax;
        emit Transfer(from, to, value - tax);
        return true;
    }
}
