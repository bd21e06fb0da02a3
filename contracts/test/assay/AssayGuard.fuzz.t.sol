// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Puppet} from "../../script/assay/standins/Puppet.sol";
import {IAccessRegistry, IPriceFeed, IStockFactory, IStockToken} from "../../src/assay/IStockToken.sol";
import {GuardFixture} from "./GuardFixture.sol";

contract AssayGuardFuzzTest is GuardFixture {
    /// @dev The figure that IAssayGuard promises is always enough.
    uint256 private constant PROMISED_GAS = 1_100_000;

    struct Read {
        address target;
        bytes4 selector;
    }

    function testFuzz_anyAddresses(address token_, address feed_, address issuer_, uint256 heartbeat) public {
        vm.assume(token_ != address(vm) && feed_ != address(vm) && issuer_ != address(vm));
        (token, feed, issuer) = (token_, feed_, issuer_);
        assertEveryFunctionAnswers(heartbeat);
    }

    function testFuzz_precompilesAreNotTokens(uint8 index) public {
        token = feed = issuer = address(uint160(index % 18));
        assertEveryFunctionAnswers(0);
        assertValue(0, "token has no code");
    }

    function testFuzz_anyCode(bytes calldata code, uint256 heartbeat) public {
        vm.assume(code.length == 0 || code[0] != 0xef); // Reserved: no such contract can be deployed.
        vm.etch(HOLDER, code);
        token = feed = issuer = HOLDER;
        assertEveryFunctionAnswers(heartbeat);
    }

    function testFuzz_oneReadMisbehaves(uint8 which, uint8 act, uint256[5] memory words, uint8 size) public {
        Read memory read = reads()[which % 12];
        cue(read.target, read.selector, Puppet.Act(act % 6), cut(abi.encode(words), size % 161));
        assertEveryFunctionAnswers(words[2]);
    }

    function testFuzz_aFailedReadIsNeverAPass(uint8 which, uint8 how, uint8 size) public {
        Read memory read = reads()[which % 6];
        bytes memory reply = healthyReply(read);
        Puppet.Act act = [Puppet.Act.Reply, Puppet.Act.Revert, Puppet.Act.BurnGas, Puppet.Act.WriteState][how % 4];
        cue(read.target, read.selector, act, act == Puppet.Act.Reply ? cut(reply, size % reply.length) : reply);

        (uint256 value, bool safe, string memory reason) =
            guard.positionValue{gas: PROMISED_GAS}(token, HOLDER, feed, 0);
        assertConsistent(value, safe, reason);
        assertFalse(safe);
    }

    function testFuzz_anyNumbers(uint256[3] memory n, int256 price, uint256 updatedAt, uint8[2] memory decimals)
        public
    {
        answer(token, IStockToken.balanceOf.selector, n[0]);
        answer(token, IStockToken.uiMultiplier.selector, n[1]);
        answer(token, IStockToken.decimals.selector, decimals[0] % 40);
        answer(feed, IPriceFeed.decimals.selector, decimals[1] % 40);
        setRound(5, price, bound(updatedAt, NOW - 2 days, NOW + 1 hours), 5);
        assertEveryFunctionAnswers(n[2]);
    }

    function testFuzz_figuresAreExact(uint128 balance, uint96 multiplier, uint64 price) public {
        vm.assume(multiplier != 0 && price != 0);
        answer(token, IStockToken.balanceOf.selector, balance);
        answer(token, IStockToken.uiMultiplier.selector, multiplier);
        setRound(5, int256(uint256(price)), NOW, 5);
        assertEq(guard.safeShareEquivalents(token, HOLDER), uint256(balance) * multiplier / 1e18);
        assertValue(uint256(balance) * price / 1e18, "");
    }

    function testFuzz_futureRoundsAreRefused(uint256 updatedAt) public {
        setRound(5, 500e8, bound(updatedAt, NOW + 61, type(uint256).max), 5);
        assertValue(0, "feed unusable: round is dated in the future");
    }

    function test_slowestAndLargestRepliesFitThePromisedGas() public {
        Read[12] memory all = reads();
        Puppet.Act[2] memory acts = [Puppet.Act.Flood, Puppet.Act.Dawdle];
        for (uint256 a; a < acts.length; a++) {
            for (uint256 i; i < all.length; i++) {
                bytes memory reply = healthyReply(all[i]);
                cue(all[i].target, all[i].selector, acts[a], cut(reply, i == 4 ? 160 : 32));
            }
            assertEveryFunctionAnswers(0);
            (uint256 value,,) = guard.positionValue{gas: PROMISED_GAS}(token, HOLDER, feed, 0);
            assertEq(value, 5000e8);
        }
    }

    function healthyReply(Read memory read) private view returns (bytes memory) {
        (bool ok, bytes memory reply) = read.target.staticcall(abi.encodePacked(read.selector));
        assertTrue(ok);
        return reply;
    }

    /// @dev The first six are the reads behind `positionValue`.
    function reads() private view returns (Read[12] memory) {
        return [
            Read(token, IStockToken.balanceOf.selector),
            Read(token, IStockToken.uiMultiplier.selector),
            Read(token, IStockToken.oraclePaused.selector),
            Read(token, IStockToken.decimals.selector),
            Read(feed, IPriceFeed.latestRoundData.selector),
            Read(feed, IPriceFeed.decimals.selector),
            Read(token, IStockToken.newUIMultiplier.selector),
            Read(token, IStockToken.effectiveAt.selector),
            Read(token, IStockToken.uid.selector),
            Read(token, IStockToken.paused.selector),
            Read(issuer, IStockFactory.tokenAddress.selector),
            Read(issuer, IAccessRegistry.isBlocked.selector)
        ];
    }

    function assertEveryFunctionAnswers(uint256 heartbeat) private view {
        (uint256 figure, bool ok, string memory reason) = guard.shareEquivalents{gas: PROMISED_GAS}(token, HOLDER);
        assertConsistent(figure, ok, reason);
        (figure, ok, reason) = guard.positionValue{gas: PROMISED_GAS}(token, HOLDER, feed, heartbeat);
        assertConsistent(figure, ok, reason);
        (ok, reason) = guard.feedUsable{gas: PROMISED_GAS}(feed, heartbeat);
        assertConsistent(0, ok, reason);
        (ok,,, reason) = guard.scheduledChange{gas: PROMISED_GAS}(token);
        assertConsistent(0, ok, reason);
        (ok, reason) = guard.isGenuine{gas: PROMISED_GAS}(token, issuer);
        assertConsistent(0, ok, reason);
        (ok, reason) = guard.transferable{gas: PROMISED_GAS}(token, HOLDER, issuer);
        assertConsistent(0, ok, reason);
        (, figure) = guard.referencesMultiplier(token);
        assertEq(figure, token.code.length);
    }

    function assertConsistent(uint256 figure, bool ok, string memory reason) private pure {
        assertEq(ok, bytes(reason).length == 0);
        if (!ok) assertEq(figure, 0);
    }

    function cut(bytes memory data, uint256 size) private pure returns (bytes memory) {
        assembly ("memory-safe") {
            mstore(data, size)
        }
        return data;
    }
}
