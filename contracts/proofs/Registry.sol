// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneRegistry, Status} from "../src/throne/interfaces/IThroneRegistry.sol";
import {RegistryState} from "./RegistryState.sol";

/// @notice What no call can do, whoever sends it, with any ETH, at any time and from any storage.
/// @dev The rules: a token stays, only finalizing a won challenge moves its throne, nothing is staked from the deadline
/// on or finalized early or again, and ETH leaves only for an unclaimed stake, which is then claimed for good.
contract RegistryProofs is RegistryState {
    uint8 private constant LIVE = uint8(Status.Live);

    /// @dev Any registered ticker, challenge and staker, then the challenge that the call names, and its sender.
    struct Watched {
        bytes32 ticker;
        uint256 id;
        address staker;
        uint256 namedId;
        address caller;
    }

    struct Seen {
        Watched watched;
        address token;
        address holder;
        Challenge challenge;
        uint256 position;
        uint256 unpaid;
        Challenge named;
        // The caller's position in `named`.
        uint256 callers;
        uint256 balance;
    }

    struct Challenge {
        address candidate;
        uint256 deadline;
        uint8 status;
        // Both sides' totals.
        uint192 stakes;
    }

    function setUp() external {
        deployRegistry();
        SVM.enableSymbolicStorage(REGISTRY);
        // Halmos cannot index a fixed array by an unknown, so there is one symbol and the next goes second.
        write(REGISTRY, COUNTERS, 1 | any(216) << 40);
        write(REGISTRY, SYMBOLS, uint128(bytes16("A")));
    }

    // The rules are the same in all four. They divide the calls among them, so that each can run on a core of its own.

    function check_theRulesSurviveFinalizing(uint256 id) external proof {
        keepsTheRules(anyState(id), abi.encodeCall(IThroneRegistry.finalize, (id)));
    }

    function check_theRulesSurviveClaiming(uint256 id, bool elsewhere) external proof {
        Seen memory before = anyState(id);
        if (elsewhere) keepsTheRules(before, abi.encodeCall(IThroneRegistry.claimStakeTo, (id, RECIPIENT)));
        else keepsTheRules(before, abi.encodeCall(IThroneRegistry.claimStake, (id)));
    }

    function check_theRulesSurviveFinalizingAndClaiming(uint256 id) external proof {
        uint256[] memory ids = new uint256[](1);
        ids[0] = id;
        keepsTheRules(anyState(id), abi.encodeCall(IThroneRegistry.finalizeAndClaim, (ids, RECIPIENT)));
    }

    function check_theRulesSurviveAnyOtherCall() external proof {
        Seen memory before = anyState(any(256));
        bytes memory data = SVM.createCalldata("IThroneRegistry");
        given(!finalizes(data));
        given(bytes4(data) != IThroneRegistry.claimStake.selector);
        given(bytes4(data) != IThroneRegistry.claimStakeTo.selector);
        keepsTheRules(before, data);
    }

    /// @param id The challenge that the call finalizes or claims from, if any. Its ticker is made the first.
    function anyState(uint256 id) private returns (Seen memory) {
        setChallenge(id, anyAddress(), uint40(any(40)), uint8(any(2)));
        Watched memory watched = Watched(bytes32(any(256)), any(40), anyAddress(), id, anyAddress());
        given(registry.token(watched.ticker) != address(0));
        given(watched.id < uint40(read(REGISTRY, COUNTERS) >> 40)); // the next id
        given(watched.caller != REGISTRY);
        VM.deal(REGISTRY, any(120));
        return look(watched);
    }

    function keepsTheRules(Seen memory before, bytes memory data) private {
        Watched memory watched = before.watched;
        (uint256 time, uint256 value) = (any(40), any(120));
        VM.warp(time);
        VM.deal(watched.caller, value);
        accepted(watched.caller, REGISTRY, value, data);
        Seen memory next = look(watched);

        bool kept = next.token == before.token;
        kept = both(kept, either(next.holder == before.holder, isDethrone(data, watched.ticker, before, next)));
        kept = both(kept, keepsTime(time, before, next));
        kept = both(kept, implies(isClaimed(before.position), isClaimed(next.position)));
        kept = both(kept, implies(next.balance < before.balance, isFirstClaim(data, before, next)));
        // A call leaves the books of others alone, which the settlement's proofs rely on.
        kept = both(kept, either(watched.staker == watched.caller, next.position == before.position));
        kept = both(kept, either(watched.id == watched.namedId, next.unpaid == before.unpaid));
        ensure(kept);
    }

    function isDethrone(bytes memory data, bytes32 ticker, Seen memory before, Seen memory next)
        private
        pure
        returns (bool yes)
    {
        yes = both(finalizes(data), ticker == TICKER);
        yes = both(yes, both(before.named.status == LIVE, next.named.status == uint8(Status.Won)));
        yes = both(yes, next.holder == before.named.candidate);
    }

    function keepsTime(uint256 time, Seen memory before, Seen memory next) private pure returns (bool yes) {
        (Challenge memory was, Challenge memory now_) = (before.challenge, next.challenge);
        yes = both(now_.deadline == was.deadline, now_.candidate == was.candidate);
        bool sameStakes = both(now_.stakes == was.stakes, uint192(next.position) == uint192(before.position));
        yes = both(yes, implies(time >= was.deadline, sameStakes));
        unchecked {
            yes =
                both(yes, either(now_.status == was.status, both(was.status == LIVE, time >= was.deadline + TIMELOCK)));
        }
    }

    /// @dev The treasury's claim has a proof of its own.
    function isFirstClaim(bytes memory data, Seen memory before, Seen memory next) private pure returns (bool yes) {
        yes = both(!isClaimed(before.callers), isClaimed(next.callers));
        yes = both(yes, next.named.status != LIVE);
        yes = either(yes, bytes4(data) == IThroneRegistry.claimTreasury.selector);
    }

    function finalizes(bytes memory data) private pure returns (bool) {
        bytes4 selector = bytes4(data);
        return
            either(selector == IThroneRegistry.finalize.selector, selector == IThroneRegistry.finalizeAndClaim.selector);
    }

    function look(Watched memory watched) private view returns (Seen memory seen) {
        seen.watched = watched;
        (seen.token, seen.holder) = (registry.token(watched.ticker), registry.beneficiary(watched.ticker));
        (seen.challenge, seen.position) = (challenge(watched.id), position(watched.id, watched.staker));
        (seen.named, seen.callers) = (challenge(watched.namedId), position(watched.namedId, watched.caller));
        (seen.unpaid, seen.balance) = (unpaid(watched.id), REGISTRY.balance);
    }

    function anyAddress() private pure returns (address) {
        return address(uint160(any(160)));
    }

    /// @dev From storage, since `challengeInfo` looks up the symbol.
    function challenge(uint256 id) private view returns (Challenge memory) {
        uint256 slot = entry(id, CHALLENGES);
        uint256 head = read(REGISTRY, slot);
        return
            Challenge(
                address(uint160(head)), uint40(head >> 200), uint8(head >> 240), uint192(read(REGISTRY, slot + 1))
            );
    }

    function position(uint256 id, address staker) private view returns (uint256) {
        return read(REGISTRY, entry(staker, entry(id, POSITIONS)));
    }

    function isClaimed(uint256 held) private pure returns (bool) {
        return uint8(held >> 192) != 0;
    }
}
