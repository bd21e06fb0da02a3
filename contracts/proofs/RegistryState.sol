// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneRegistry} from "../src/throne/interfaces/IThroneRegistry.sol";
import {Proof} from "./Proof.sol";

/// @notice Stands in for a token. The registry asks a token for nothing else.
contract SymbolStandIn {
    function symbol() external pure returns (string memory) {
        return "A";
    }
}

/// @notice A registry with the ticker A, and the means to put it in any state.
/// @dev The rules' numbers are restated here, not read from the contract.
abstract contract RegistryState is Proof {
    uint256 internal constant BOND = 0.01 ether;
    uint256 internal constant QUORUM = 0.05 ether;
    uint256 internal constant WINDOW = 72 hours;
    uint256 internal constant TIMELOCK = 24 hours;
    address internal constant TREASURY = 0xf19F11Dee16a341671E6Ed3e209b704C1Bbc3E57;
    address internal constant KING = address(0xC1A6);
    address internal constant HEIR = address(0x4E12);
    bytes32 internal constant TICKER = keccak256("A");

    address internal constant REGISTRY = address(0x2E615);
    address internal constant TOKEN = address(0x70CE4);
    IThroneRegistry internal constant registry = IThroneRegistry(REGISTRY);

    // The registry's storage slots. The symbols take the 2^39 after the first.
    uint256 internal constant COUNTERS = 0;
    uint256 internal constant SYMBOLS = 1;
    uint256 internal constant THRONES = 2 ** 39 + 2;
    uint256 internal constant CHALLENGES = 2 ** 39 + 4;
    uint256 internal constant POSITIONS = 2 ** 39 + 5;

    function deployRegistry() internal {
        deploy("ThroneRegistry", abi.encode(7 days), REGISTRY);
        VM.etch(TOKEN, type(SymbolStandIn).runtimeCode);
    }

    function setTreasuryOwed(uint256 owed) internal {
        write(REGISTRY, COUNTERS, read(REGISTRY, COUNTERS) & type(uint80).max | owed << 80);
    }

    /// @notice Makes `id` a challenge for the first ticker.
    function setChallenge(uint256 id, address candidate, uint40 deadline, uint8 status) internal {
        write(REGISTRY, entry(id, CHALLENGES), uint160(candidate) | uint256(deadline) << 200 | uint256(status) << 240);
    }

    function setTotals(uint256 id, uint256 reigning, uint256 challenger, uint256 stakers, uint256 claimed) internal {
        write(REGISTRY, entry(id, CHALLENGES) + 1, reigning | challenger << 96 | stakers << 192 | claimed << 224);
    }

    function setUnpaid(uint256 id, uint128 amount) internal {
        write(REGISTRY, entry(id, CHALLENGES) + 2, amount);
    }

    function setPosition(uint256 id, address staker, uint256 reigning, uint256 challenger) internal {
        write(REGISTRY, entry(staker, entry(id, POSITIONS)), reigning | challenger << 96);
    }

    /// @notice What is set aside for a finalized challenge's stakers. No view shows it.
    function unpaid(uint256 id) internal view returns (uint256) {
        return uint128(read(REGISTRY, entry(id, CHALLENGES) + 2));
    }
}
