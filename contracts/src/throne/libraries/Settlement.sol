// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice The arithmetic of a finalized challenge. Every division rounds down, so the stakes cover the payouts.
library Settlement {
    /// @notice Splits the losing total into the losers' refund, the winners' bonus and the treasury's share.
    function split(uint256 winning, uint256 losing)
        internal
        pure
        returns (uint256 refundPool, uint256 bonus, uint256 treasury)
    {
        uint256 slash = losing / 5;
        refundPool = losing - slash;
        bonus = winning == 0 ? 0 : slash / 2;
        treasury = slash - bonus;
    }

    /// @notice What a wallet receives for `won` of the `winning` total and `lost` of the `losing` total.
    function payoutDown(uint256 won, uint256 lost, uint256 winning, uint256 losing)
        internal
        pure
        returns (uint256 payout)
    {
        (uint256 refundPool, uint256 bonus,) = split(winning, losing);
        if (won != 0) payout = won + won * bonus / winning;
        if (lost != 0) payout += lost * refundPool / losing;
    }
}
