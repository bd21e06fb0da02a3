// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Test} from "forge-std/Test.sol";
import {Puppet} from "../../script/assay/standins/Puppet.sol";
import {AssayGuard} from "../../src/assay/AssayGuard.sol";
import {IAccessRegistry, IPriceFeed, IStockFactory, IStockToken} from "../../src/assay/IStockToken.sol";

/// @notice A guard and puppets that start out healthy: 10 tokens at a multiplier of 4 and $500 a token.
abstract contract GuardFixture is Test {
    uint256 internal constant NOW = 1_790_075_259;
    address internal constant HOLDER = address(0xdEaD);

    AssayGuard internal guard;
    address internal token;
    address internal feed;
    /// @dev Plays the factory and the access registry.
    address internal issuer;

    function setUp() public {
        vm.warp(NOW);
        guard = new AssayGuard();
        (token, feed, issuer) = (address(new Puppet()), address(new Puppet()), address(new Puppet()));
        answer(token, IStockToken.balanceOf.selector, 10e18);
        answer(token, IStockToken.uiMultiplier.selector, 4e18);
        answer(token, IStockToken.newUIMultiplier.selector, 4e18);
        answer(token, IStockToken.effectiveAt.selector, NOW - 1 days);
        answer(token, IStockToken.oraclePaused.selector, 0);
        answer(token, IStockToken.paused.selector, 0);
        answer(token, IStockToken.decimals.selector, 18);
        answer(token, IStockToken.uid.selector, 7);
        answer(feed, IPriceFeed.decimals.selector, 8);
        answer(issuer, IStockFactory.tokenAddress.selector, uint160(token));
        answer(issuer, IAccessRegistry.isBlocked.selector, 0);
        setRound(5, 500e8, NOW, 5);
    }

    function cue(address puppet, bytes4 selector, Puppet.Act act, bytes memory reply) internal {
        Puppet.Cue[] memory script = new Puppet.Cue[](1);
        script[0] = Puppet.Cue(selector, act, reply);
        Puppet(puppet).direct(script);
    }

    function answer(address puppet, bytes4 selector, uint256 value) internal {
        cue(puppet, selector, Puppet.Act.Reply, abi.encode(value));
    }

    function silence(address puppet, bytes4 selector) internal {
        cue(puppet, selector, Puppet.Act.Revert, "");
    }

    function setRound(uint256 id, int256 price, uint256 updatedAt, uint256 answeredIn) internal {
        bytes memory reply = abi.encode(id, price, updatedAt, updatedAt, answeredIn);
        cue(feed, IPriceFeed.latestRoundData.selector, Puppet.Act.Reply, reply);
    }

    function assertValue(uint256 want, string memory wantReason) internal view {
        (uint256 value, bool safe, string memory reason) = guard.positionValue(token, HOLDER, feed, 0);
        assertEq(reason, wantReason);
        assertEq(safe, bytes(wantReason).length == 0);
        assertEq(value, want);
    }
}
