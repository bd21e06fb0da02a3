// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {StandInFactory} from "../../script/assay/standins/StandInFactory.sol";
import {StandInStockToken} from "../../script/assay/standins/StandInStockToken.sol";
import {IAccessRegistry, IPriceFeed, IStockFactory, IStockToken} from "../../src/assay/IStockToken.sol";
import {GuardFixture} from "./GuardFixture.sol";

contract AssayGuardTest is GuardFixture {
    function test_selectorsAreThoseThatIntegratorsAlreadyCall() public view {
        assertEq(guard.shareEquivalents.selector, bytes4(0xa99ca7b3));
        assertEq(guard.safeShareEquivalents.selector, bytes4(0x1067d2d5));
        assertEq(guard.positionValue.selector, bytes4(0xf6859c24));
        assertEq(guard.feedUsable.selector, bytes4(0x13815a08));
        assertEq(guard.referencesMultiplier.selector, bytes4(0xe9f57b02));
        assertEq(guard.DEFAULT_HEARTBEAT.selector, bytes4(0x08453cf8));
        assertEq(guard.DEFAULT_HEARTBEAT(), 86_400);
    }

    function test_multiplierScalesSharesButNotValue() public view {
        assertEq(guard.safeShareEquivalents(token, HOLDER), 40e18);
        assertValue(5000e8, "");
    }

    function test_sharesRoundDown() public {
        answer(token, IStockToken.balanceOf.selector, 497226009176632457);
        answer(token, IStockToken.uiMultiplier.selector, 1000775159164630595);
        assertEq(guard.safeShareEquivalents(token, HOLDER), 497611438474538419);
    }

    /// @dev Each step breaks an earlier rung, so this pins the order too.
    function test_tokenLadder() public {
        answer(token, IStockToken.balanceOf.selector, type(uint256).max);
        assertTokenRefused("share count overflows");
        answer(token, IStockToken.oraclePaused.selector, 1);
        assertTokenRefused("oraclePaused() is true");
        answer(token, IStockToken.oraclePaused.selector, 2);
        assertTokenRefused("oraclePaused() unreadable - corporate-action check did not complete");
        answer(token, IStockToken.uiMultiplier.selector, 0);
        assertTokenRefused("uiMultiplier() is zero");
        silence(token, IStockToken.uiMultiplier.selector);
        assertTokenRefused("uiMultiplier() unreadable");
        silence(token, IStockToken.balanceOf.selector);
        assertTokenRefused("balanceOf() unreadable");
        token = address(2);
        assertTokenRefused("token has no code");
    }

    function test_feedLadder() public {
        setRound(5, 500e8, NOW - 2 days, 5);
        assertFeedRefused("price is stale");
        answer(feed, IPriceFeed.decimals.selector, 36);
        assertFeedRefused("price rounds to zero");
        answer(feed, IPriceFeed.decimals.selector, 0);
        setRound(5, type(int256).max, NOW, 5);
        assertFeedRefused("price overflows");
        answer(feed, IPriceFeed.decimals.selector, 37);
        assertFeedRefused("feed decimals() above 36");
        answer(feed, IPriceFeed.decimals.selector, 256);
        assertFeedRefused("feed decimals() unreadable");
        setRound(5, 1, type(uint256).max, 5);
        assertFeedRefused("round is dated in the future");
        setRound(5, 1, 0, 5);
        assertFeedRefused("round is not complete");
        setRound(5, 1, 0, 4);
        assertFeedRefused("answer is from an earlier round");
        setRound(5, 0, 0, 4);
        assertFeedRefused("answer is not positive");
        setRound(5, type(int256).min, 0, 4);
        assertFeedRefused("answer is not positive");
        setRound(1 << 80, 0, 0, 4);
        assertFeedRefused("latestRoundData() unreadable");
        setRound(5, 0, 0, 1 << 80);
        assertFeedRefused("latestRoundData() unreadable");
        feed = HOLDER;
        assertFeedRefused("feed has no code");
        feed = address(0);
        assertFeedRefused("no feed");
    }

    function test_freshnessLimits() public {
        setRound(5, 500e8, NOW + 60, 5);
        assertValue(5000e8, "");
        setRound(5, 500e8, NOW + 61, 5);
        assertFeedRefused("round is dated in the future");
        setRound(5, 500e8, NOW - 87_000, 5);
        assertValue(5000e8, "");
        (bool usable,) = guard.feedUsable(feed, 86_399);
        assertFalse(usable);
        setRound(5, 500e8, NOW - 87_001, 5);
        assertFeedRefused("price is stale");
        (usable,) = guard.feedUsable(feed, type(uint256).max);
        assertTrue(usable);
    }

    function test_valueFollowsBothDecimals() public {
        answer(token, IStockToken.decimals.selector, 6);
        answer(token, IStockToken.balanceOf.selector, 10e6);
        answer(feed, IPriceFeed.decimals.selector, 18);
        setRound(5, 500e18 + 9e9, NOW, 5);
        assertValue(5000e8, "");
        answer(token, IStockToken.decimals.selector, 36);
        answer(token, IStockToken.balanceOf.selector, 10e36);
        assertValue(5000e8, "");
    }

    function test_valueFaults() public {
        answer(token, IStockToken.decimals.selector, 0);
        answer(token, IStockToken.balanceOf.selector, 1 << 250);
        assertValue(0, "value overflows");
        answer(token, IStockToken.decimals.selector, 37);
        assertValue(0, "token decimals() above 36");
        answer(token, IStockToken.decimals.selector, 256);
        assertValue(0, "token decimals() unreadable");
    }

    function test_largestShareCount() public {
        answer(token, IStockToken.balanceOf.selector, type(uint256).max);
        answer(token, IStockToken.uiMultiplier.selector, 1e18);
        assertEq(guard.safeShareEquivalents(token, HOLDER), type(uint256).max);
        answer(token, IStockToken.uiMultiplier.selector, 1e18 + 1);
        assertTokenRefused("share count overflows");
    }

    function test_scheduledChange() public {
        assertSchedule(0, 0, "");
        answer(token, IStockToken.newUIMultiplier.selector, 0.4e18);
        assertSchedule(0.4e18, NOW - 1 days, "multiplier change scheduled");
        answer(token, IStockToken.newUIMultiplier.selector, 8e18);
        answer(token, IStockToken.effectiveAt.selector, NOW + 580);
        assertSchedule(8e18, NOW + 580, "multiplier change scheduled");
        assertEq(guard.safeShareEquivalents(token, HOLDER), 40e18);
        silence(token, IStockToken.effectiveAt.selector);
        assertSchedule(8e18, 0, "multiplier change scheduled, effectiveAt() unreadable");
        silence(token, IStockToken.newUIMultiplier.selector);
        assertSchedule(0, 0, "newUIMultiplier() unreadable");
        token = address(2);
        assertSchedule(0, 0, "uiMultiplier() unreadable");
    }

    function test_isGenuine() public {
        assertGenuine("");
        answer(issuer, IStockFactory.tokenAddress.selector, uint160(feed));
        assertGenuine("token was not made by the factory");
        answer(issuer, IStockFactory.tokenAddress.selector, 1 << 160 | uint256(uint160(token)));
        assertGenuine("factory tokenAddress() unreadable");
        silence(token, IStockToken.uid.selector);
        assertGenuine("uid() unreadable");
    }

    function test_transferable() public {
        assertTransferable("");
        answer(issuer, IAccessRegistry.isBlocked.selector, 1);
        assertTransferable("holder is blocked");
        silence(issuer, IAccessRegistry.isBlocked.selector);
        assertTransferable("isBlocked() unreadable");
        answer(token, IStockToken.paused.selector, 1);
        assertTransferable("transfers are paused");
        silence(token, IStockToken.paused.selector);
        assertTransferable("paused() unreadable");
    }

    function test_referencesMultiplier() public {
        assertReferences("", false);
        assertReferences(hex"a60bf1", false);
        assertReferences(hex"a60bf13d", true);
        assertReferences(hex"63a60bf13d14", true);
        assertReferences(hex"63a60bf13e14", false);
        assertReferences(bytes.concat(new bytes(96 * 1024 - 4), hex"a60bf13d"), true);
    }

    function test_splitBehindABeaconProxy() public {
        StandInFactory factory = new StandInFactory();
        StandInFactory.Listing[] memory listings = new StandInFactory.Listing[](1);
        listings[0] = StandInFactory.Listing("CRWD", 1e18, 0, 500e8, 1 hours, address(0), address(0));
        factory.list(listings);
        (token, feed) = (factory.tokenAddress(keccak256("CRWD")), factory.feedAddress(keccak256("CRWD")));
        StandInStockToken(token).mint(HOLDER, 10e18);
        StandInStockToken(token).updateMultiplier(4e18, uint48(NOW + 30 days));

        issuer = address(factory);
        assertGenuine("");
        issuer = address(factory.BEACON());
        assertTransferable("");
        assertSchedule(4e18, NOW + 30 days, "multiplier change scheduled");
        assertEq(guard.safeShareEquivalents(token, HOLDER), 10e18);

        vm.warp(NOW + 30 days);
        assertSchedule(0, 0, "");
        assertEq(guard.safeShareEquivalents(token, HOLDER), StandInStockToken(token).balanceOfUI(HOLDER));
        assertEq(guard.safeShareEquivalents(token, HOLDER), 40e18);
        assertValue(5000e8, "");
    }

    function assertTokenRefused(string memory want) private {
        (uint256 shares, bool safe, string memory reason) = guard.shareEquivalents(token, HOLDER);
        assertEq(reason, want);
        assertFalse(safe);
        assertEq(shares, 0);
        assertValue(0, want);
        vm.expectRevert(bytes(want));
        guard.safeShareEquivalents(token, HOLDER);
    }

    function assertFeedRefused(string memory want) private view {
        (bool usable, string memory reason) = guard.feedUsable(feed, 0);
        assertEq(reason, want);
        assertFalse(usable);
        assertValue(0, string.concat("feed unusable: ", want));
    }

    function assertSchedule(uint256 wantMultiplier, uint256 wantTime, string memory want) private view {
        (bool settled, uint256 multiplier, uint256 time, string memory reason) = guard.scheduledChange(token);
        assertEq(reason, want);
        assertEq(settled, bytes(want).length == 0);
        assertEq(multiplier, wantMultiplier);
        assertEq(time, wantTime);
    }

    function assertGenuine(string memory want) private view {
        (bool genuine, string memory reason) = guard.isGenuine(token, issuer);
        assertEq(reason, want);
        assertEq(genuine, bytes(want).length == 0);
    }

    function assertTransferable(string memory want) private view {
        (bool free, string memory reason) = guard.transferable(token, HOLDER, issuer);
        assertEq(reason, want);
        assertEq(free, bytes(want).length == 0);
    }

    function assertReferences(bytes memory code, bool want) private {
        vm.etch(HOLDER, code);
        (bool found, uint256 size) = guard.referencesMultiplier{gas: 10_000 + 100 * code.length}(HOLDER);
        assertEq(found, want);
        assertEq(size, code.length);
    }
}
