// SPDX-License-Identifier: MIT
pragma solidity ^0.8.26;

/// @notice What Assay reads from a Stock Token: ERC-20, ERC-8056 and the issuer's additions.
interface IStockToken {
    event Transfer(address indexed from, address indexed to, uint256 value);

    function symbol() external view returns (string memory);
    function decimals() external view returns (uint8);
    function totalSupply() external view returns (uint256);
    function balanceOf(address holder) external view returns (uint256);

    /// @notice Shares per token, with 18 decimals whatever the token has.
    function uiMultiplier() external view returns (uint256);
    /// @notice Differs from `uiMultiplier()` exactly while a change is scheduled.
    function newUIMultiplier() external view returns (uint256);
    /// @notice Keeps its value after the change has taken effect.
    function effectiveAt() external view returns (uint256);
    function balanceOfUI(address holder) external view returns (uint256);

    /// @notice Set by the issuer around a corporate action; the feed keeps its last value meanwhile.
    function oraclePaused() external view returns (bool);
    /// @notice Whether transfers are paused, for this token or for all.
    function paused() external view returns (bool);
    function uid() external view returns (bytes32);
}

/// @notice The issuer's record of the tokens that it made.
interface IStockFactory {
    event Deployed(bytes32 indexed uid, address stock, string name, string symbol);

    function tokenAddress(bytes32 uid) external view returns (address);
}

/// @notice The tokens' beacon, which also keeps the blocklist.
interface IAccessRegistry {
    function implementation() external view returns (address);
    function isBlocked(address account) external view returns (bool);
}

/// @notice A Chainlink feed. Its answer is the price of one token, multiplier included.
interface IPriceFeed {
    function decimals() external view returns (uint8);
    function description() external view returns (string memory);
    function latestRoundData()
        external
        view
        returns (uint80 roundId, int256 answer, uint256 startedAt, uint256 updatedAt, uint80 answeredInRound);
}
