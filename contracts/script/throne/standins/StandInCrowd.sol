// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";

import {IThroneRegistry} from "../../../src/throne/interfaces/IThroneRegistry.sol";

/// @notice Stands in for thousands of users of the real registry, many to a transaction. It needs ETH to stake.
contract StandInCrowd {
    uint8 private constant CHALLENGER = 1;

    IThroneRegistry private immutable REGISTRY;
    address private immutable TOKEN = address(new StandInNamedToken());

    constructor(IThroneRegistry registry) {
        REGISTRY = registry;
    }

    /// @notice Registers the ticker "T<number>" for each number.
    function register(uint256[] calldata numbers) external {
        for (uint256 i; i < numbers.length; ++i) {
            bytes memory symbol = abi.encodePacked("T", Strings.toString(numbers[i]));
            REGISTRY.registerTicker(keccak256(symbol), Clones.cloneWithImmutableArgs(TOKEN, symbol), msg.sender);
        }
    }

    /// @notice Finalizes the latest challenge, if there is one, and opens the next with a winning lead.
    function usurp(bytes32 ticker, address candidate) external {
        uint256 id = REGISTRY.challengeCount();
        if (id != 0) REGISTRY.finalize(id);
        id = REGISTRY.openChallenge{value: REGISTRY.BOND()}(ticker, candidate);
        REGISTRY.stake{value: REGISTRY.QUORUM()}(id, CHALLENGER);
    }

    /// @notice For each number, a new wallet stakes that many millionths of an ETH in the latest challenge.
    /// Odd numbers back the challenger.
    function stake(uint256[] calldata numbers) external {
        uint256 id = REGISTRY.challengeCount();
        for (uint256 i; i < numbers.length; ++i) {
            new StandInStaker{value: numbers[i] * 1e12}(REGISTRY, id, numbers[i] % 2 == 1 ? CHALLENGER : 0);
        }
    }
}

/// @notice As much of a token as registration asks for. Each clone has its own symbol.
contract StandInNamedToken {
    function symbol() external view returns (string memory) {
        return string(Clones.fetchCloneArgs(address(this)));
    }
}

/// @notice A wallet that stakes once.
contract StandInStaker {
    constructor(IThroneRegistry registry, uint256 id, uint8 side) payable {
        registry.stake{value: msg.value}(id, side);
    }
}
