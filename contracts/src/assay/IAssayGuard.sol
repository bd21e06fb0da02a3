// SPDX-License-Identifier: MIT
pragma solidity ^0.8.26;

/// @title A check to make before valuing an ERC-8056 Stock Token position
/// @notice A split or a dividend moves a token's `uiMultiplier()`, not its balances. The guard gives the share count
/// and the dollar value, or refuses: zero, false and a reason that belongs to one fault. Success has an empty reason.
/// @dev Safety. Only `safeShareEquivalents` reverts, whatever the addresses are and however they answer. A read that
/// fails, for lack of gas too, is a refusal and never a pass.
/// Assumed of the caller: it pins the token's feed and the factory, because nothing on chain ties a feed to a token.
/// Liveness. Each read gets 150,000 gas, so 1,100,000 gas always completes a call; `referencesMultiplier` alone grows
/// with its input, by under 100 gas a byte of code.
interface IAssayGuard {
    /// @notice The heartbeat, in seconds, that stands in for a `heartbeat` argument of zero.
    function DEFAULT_HEARTBEAT() external view returns (uint256);

    /// @notice The shares that `holder`'s balance stands for now, rounded down, in the token's own decimals.
    /// @dev A scheduled change does not make today's count wrong: ask `scheduledChange` before relying on it later.
    function shareEquivalents(address token, address holder)
        external
        view
        returns (uint256 shares, bool safe, string memory reason);

    /// @notice `shareEquivalents`, reverting with the reason as `Error(string)` in place of refusing.
    function safeShareEquivalents(address token, address holder) external view returns (uint256 shares);

    /// @notice The dollar value of `holder`'s balance with 8 decimals, rounded down.
    /// @dev The feed prices one token, multiplier included, so the multiplier is checked but not applied.
    /// The price is rounded down to 8 decimals first. A feed's fault is prefixed with "feed unusable: ".
    function positionValue(address token, address holder, address feed, uint256 heartbeat)
        external
        view
        returns (uint256 valueUsd8, bool safe, string memory reason);

    /// @notice Whether the feed's latest round is positive, complete and fresh.
    /// @dev Fresh means at most `heartbeat` + 600 seconds old and at most 60 seconds in the future.
    function feedUsable(address feed, uint256 heartbeat) external view returns (bool usable, string memory reason);

    /// @notice The multiplier change that the issuer has scheduled, if any.
    /// @return settled True only when both multipliers were read and are equal.
    /// @return newMultiplier The coming multiplier, or zero when there is none or it could not be read.
    /// @return effectiveAt When it takes effect, or zero likewise.
    /// @return reason Why `settled` is false.
    function scheduledChange(address token)
        external
        view
        returns (bool settled, uint256 newMultiplier, uint256 effectiveAt, string memory reason);

    /// @notice Whether `factory` made `token`. Anyone can copy a token's name, symbol and uid.
    function isGenuine(address token, address factory) external view returns (bool genuine, string memory reason);

    /// @notice Whether `holder` could move the token: transfers are not paused and `accessRegistry` does not block it.
    function transferable(address token, address holder, address accessRegistry)
        external
        view
        returns (bool free, string memory reason);

    /// @notice Whether the four bytes of `uiMultiplier()`'s selector occur anywhere in `account`'s code.
    /// @dev A hint only: it follows no proxy and does not tell code from data.
    function referencesMultiplier(address account) external view returns (bool found, uint256 codeSize);
}
