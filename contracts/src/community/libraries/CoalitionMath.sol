// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// @notice The arithmetic of a coalition. Divisions round down and differences stop at zero.
library CoalitionMath {
    uint256 private constant BPS = 10_000;
    /// @dev A stake that is needed earns the timelock's 24 hours, however late it comes.
    uint256 private constant NEED_BONUS = 24 hours;

    /// @notice What a coalition may still take. The cap keeps a late whale from diluting those who came early.
    function room(uint256 goal, uint256 staked, uint256 reigning) internal pure returns (uint256) {
        return Math.saturatingSub(Math.max(goal, 2 * reigning), staked);
    }

    /// @notice What the challenger's side lacks to win.
    function need(uint256 challenger, uint256 reigning, uint256 quorum) internal pure returns (uint256) {
        return Math.saturatingSub(Math.max(reigning + 1, Math.saturatingSub(quorum, reigning)), challenger);
    }

    function shares(uint256 amount, uint256 secondsLeft, uint256 needed) internal pure returns (uint256) {
        return amount * secondsLeft + Math.min(amount, needed) * NEED_BONUS;
    }

    /// @notice A member's part of all the income so far. The products take 512 bits, since a token's supply has no cap.
    function dueDown(uint256 income, uint256 feeBps, uint256 held, uint256 total, bool isOrganiser)
        internal
        pure
        returns (uint256)
    {
        uint256 fee = Math.mulDiv(income, feeBps, BPS);
        return Math.mulDiv(income - fee, held, total) + (isOrganiser ? fee : 0);
    }
}
