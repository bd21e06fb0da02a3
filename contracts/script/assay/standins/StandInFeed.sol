// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPriceFeed} from "../../../src/assay/IStockToken.sol";

/// @notice Stands in for a Chainlink equity feed. Anyone may set it.
/// @dev It keeps an age and not a date, so a fresh feed stays fresh and a stale one stale when the chain skips time.
contract StandInFeed is IPriceFeed {
    uint8 public constant decimals = 8;

    string public description;
    int128 private answer;
    uint48 private age;
    uint80 private round;

    function set(string calldata description_, int128 answer_, uint48 age_) external {
        (description, answer, age) = (description_, answer_, age_);
        round++;
    }

    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80) {
        uint256 updatedAt = block.timestamp - age;
        return (round, answer, updatedAt, updatedAt, round);
    }
}
