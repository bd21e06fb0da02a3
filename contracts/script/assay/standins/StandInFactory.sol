// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {BeaconProxy} from "@openzeppelin/contracts/proxy/beacon/BeaconProxy.sol";
import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {IStockFactory} from "../../../src/assay/IStockToken.sol";
import {StandInBeacon} from "./StandInBeacon.sol";
import {StandInFeed} from "./StandInFeed.sol";
import {StandInStockToken} from "./StandInStockToken.sol";

/// @notice Stands in for the issuer's factory, and makes many tokens and their feeds in one transaction.
contract StandInFactory is IStockFactory {
    /// @param token Zero makes a new proxy; otherwise the proxy whose code a test has already placed there.
    /// @param feed Likewise. There is no feed when `price8` is zero.
    /// @param supply Minted to the caller.
    struct Listing {
        string symbol;
        uint96 multiplier;
        uint256 supply;
        int128 price8;
        uint48 feedAge;
        address token;
        address feed;
    }

    StandInBeacon public immutable BEACON = new StandInBeacon();
    address public immutable FEED_TEMPLATE = address(new StandInFeed());

    mapping(bytes32 uid => address) public tokenAddress;
    /// @dev The real factory knows nothing of feeds; this is for whoever seeds the chain.
    mapping(bytes32 uid => address) public feedAddress;

    constructor() {
        BEACON.upgradeTo(address(new StandInStockToken(BEACON)));
    }

    /// @dev A token's uid is the hash of its symbol.
    function list(Listing[] calldata listings) external {
        for (uint256 i; i < listings.length; i++) {
            Listing calldata listing = listings[i];
            bytes32 uid = keccak256(bytes(listing.symbol));
            _makeToken(uid, listing);
            if (listing.price8 != 0) _makeFeed(uid, listing);
        }
    }

    function _makeToken(bytes32 uid, Listing calldata listing) private {
        address proxy = listing.token == address(0) ? address(new BeaconProxy(address(BEACON), "")) : listing.token;
        StandInStockToken token = StandInStockToken(proxy);
        token.initialize(uid, listing.symbol, listing.multiplier);
        if (listing.supply != 0) token.mint(msg.sender, listing.supply);
        tokenAddress[uid] = proxy;
        emit Deployed(uid, proxy, token.name(), listing.symbol);
    }

    function _makeFeed(bytes32 uid, Listing calldata listing) private {
        address feed = listing.feed == address(0) ? Clones.clone(FEED_TEMPLATE) : listing.feed;
        StandInFeed(feed).set(string.concat("RH", listing.symbol, " / USD"), listing.price8, listing.feedAge);
        feedAddress[uid] = feed;
    }
}
