// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IAssayGuard} from "./IAssayGuard.sol";
import {IAccessRegistry, IPriceFeed, IStockFactory, IStockToken} from "./IStockToken.sol";
import {Probe} from "./Probe.sol";

/// @notice No owner, no storage, views only. wasm/assay/rules is the same ladder in Go, with the same reasons.
contract AssayGuard is IAssayGuard {
    using Probe for address;

    /// @inheritdoc IAssayGuard
    uint256 public constant DEFAULT_HEARTBEAT = 1 days;

    /// @dev Heartbeat rounds land up to half a minute late; without a grace every quiet feed is stale once a day.
    uint256 private constant GRACE = 600;
    uint256 private constant MAX_CLOCK_SKEW = 60;
    uint256 private constant MAX_DECIMALS = 36;
    uint256 private constant USD_DECIMALS = 8;
    uint256 private constant MULTIPLIER_ONE = 1e18;

    /// @inheritdoc IAssayGuard
    function shareEquivalents(address token, address holder) public view returns (uint256, bool, string memory) {
        (, uint256 shares, string memory fault) = _holding(token, holder);
        return (shares, _none(fault), fault);
    }

    /// @inheritdoc IAssayGuard
    function safeShareEquivalents(address token, address holder) external view returns (uint256) {
        (uint256 shares, bool safe, string memory reason) = shareEquivalents(token, holder);
        require(safe, reason);
        return shares;
    }

    /// @inheritdoc IAssayGuard
    function positionValue(address token, address holder, address feed, uint256 heartbeat)
        external
        view
        returns (uint256, bool, string memory)
    {
        (uint256 balance,, string memory fault) = _holding(token, holder);
        if (!_none(fault)) return (0, false, fault);

        (bool ok, uint256 decimals) = token.wordUpTo(abi.encodeCall(IStockToken.decimals, ()), type(uint8).max);
        if (!ok) return (0, false, "token decimals() unreadable");
        if (decimals > MAX_DECIMALS) return (0, false, "token decimals() above 36");

        uint256 price8;
        (price8, fault) = _price(feed, heartbeat);
        if (!_none(fault)) return (0, false, string.concat("feed unusable: ", fault));

        uint256 value;
        (ok, value) = _tryMulDivDown(balance, price8, 10 ** decimals);
        if (!ok) return (0, false, "value overflows");
        return (value, true, "");
    }

    /// @inheritdoc IAssayGuard
    function feedUsable(address feed, uint256 heartbeat) external view returns (bool, string memory) {
        (, string memory fault) = _price(feed, heartbeat);
        return (_none(fault), fault);
    }

    /// @inheritdoc IAssayGuard
    function scheduledChange(address token) external view returns (bool, uint256, uint256, string memory) {
        (bool ok, uint256 current) = token.word(abi.encodeCall(IStockToken.uiMultiplier, ()));
        if (!ok) return (false, 0, 0, "uiMultiplier() unreadable");

        uint256 next;
        (ok, next) = token.word(abi.encodeCall(IStockToken.newUIMultiplier, ()));
        if (!ok) return (false, 0, 0, "newUIMultiplier() unreadable");
        if (next == current) return (true, 0, 0, "");

        uint256 effectiveAt;
        (ok, effectiveAt) = token.word(abi.encodeCall(IStockToken.effectiveAt, ()));
        if (!ok) return (false, next, 0, "multiplier change scheduled, effectiveAt() unreadable");
        return (false, next, effectiveAt, "multiplier change scheduled");
    }

    /// @inheritdoc IAssayGuard
    function isGenuine(address token, address factory) external view returns (bool, string memory) {
        (bool ok, uint256 uid) = token.word(abi.encodeCall(IStockToken.uid, ()));
        if (!ok) return (false, "uid() unreadable");

        uint256 made;
        (ok, made) = factory.wordUpTo(abi.encodeCall(IStockFactory.tokenAddress, (bytes32(uid))), type(uint160).max);
        if (!ok) return (false, "factory tokenAddress() unreadable");
        if (made != uint160(token)) return (false, "token was not made by the factory");
        return (true, "");
    }

    /// @inheritdoc IAssayGuard
    function transferable(address token, address holder, address accessRegistry)
        external
        view
        returns (bool, string memory)
    {
        (bool ok, bool stopped) = token.flag(abi.encodeCall(IStockToken.paused, ()));
        if (!ok) return (false, "paused() unreadable");
        if (stopped) return (false, "transfers are paused");

        (ok, stopped) = accessRegistry.flag(abi.encodeCall(IAccessRegistry.isBlocked, (holder)));
        if (!ok) return (false, "isBlocked() unreadable");
        if (stopped) return (false, "holder is blocked");
        return (true, "");
    }

    /// @inheritdoc IAssayGuard
    function referencesMultiplier(address account) external view returns (bool found, uint256 codeSize) {
        bytes memory code = account.code;
        codeSize = code.length;
        uint256 selector = uint32(IStockToken.uiMultiplier.selector);
        assembly ("memory-safe") {
            // The low four bytes of the word at `p` are a window that ends inside the code.
            let end := add(code, codeSize)
            for { let p := add(code, 4) } iszero(or(found, gt(p, end))) { p := add(p, 1) } {
                found := eq(and(mload(p), 0xffffffff), selector)
            }
        }
    }

    /// @dev Both figures are zero when there is a fault.
    function _holding(address token, address holder) private view returns (uint256, uint256, string memory) {
        if (token.code.length == 0) return (0, 0, "token has no code");

        (bool ok, uint256 balance) = token.word(abi.encodeCall(IStockToken.balanceOf, (holder)));
        if (!ok) return (0, 0, "balanceOf() unreadable");

        uint256 multiplier;
        (ok, multiplier) = token.word(abi.encodeCall(IStockToken.uiMultiplier, ()));
        if (!ok) return (0, 0, "uiMultiplier() unreadable");
        if (multiplier == 0) return (0, 0, "uiMultiplier() is zero");

        bool paused;
        (ok, paused) = token.flag(abi.encodeCall(IStockToken.oraclePaused, ()));
        if (!ok) return (0, 0, "oraclePaused() unreadable - corporate-action check did not complete");
        if (paused) return (0, 0, "oraclePaused() is true");

        uint256 shares;
        (ok, shares) = _tryMulDivDown(balance, multiplier, MULTIPLIER_ONE);
        if (!ok) return (0, 0, "share count overflows");
        return (balance, shares, "");
    }

    /// @dev The price of one token with 8 decimals. Staleness comes last: it alone leaves a price worth showing.
    function _price(address feed, uint256 heartbeat) private view returns (uint256, string memory) {
        if (feed == address(0)) return (0, "no feed");
        if (feed.code.length == 0) return (0, "feed has no code");

        (bool ok, uint256[] memory round) = feed.words(abi.encodeCall(IPriceFeed.latestRoundData, ()), 5);
        (uint256 roundId, uint256 answer, uint256 updatedAt, uint256 answeredIn) =
            (round[0], round[1], round[3], round[4]);
        if (!ok || (roundId | answeredIn) > type(uint80).max) return (0, "latestRoundData() unreadable");
        if (answer == 0 || answer > uint256(type(int256).max)) return (0, "answer is not positive");
        if (answeredIn < roundId) return (0, "answer is from an earlier round");
        if (updatedAt == 0) return (0, "round is not complete");
        if (updatedAt > block.timestamp + MAX_CLOCK_SKEW) return (0, "round is dated in the future");

        (uint256 price8, string memory fault) = _rescaleDown(feed, answer);
        if (!_none(fault)) return (0, fault);
        if (_stale(updatedAt, heartbeat)) return (0, "price is stale");
        return (price8, "");
    }

    function _rescaleDown(address feed, uint256 answer) private view returns (uint256, string memory) {
        (bool ok, uint256 decimals) = feed.wordUpTo(abi.encodeCall(IPriceFeed.decimals, ()), type(uint8).max);
        if (!ok) return (0, "feed decimals() unreadable");
        if (decimals > MAX_DECIMALS) return (0, "feed decimals() above 36");

        uint256 price8;
        (ok, price8) = _tryMulDivDown(answer, 10 ** USD_DECIMALS, 10 ** decimals);
        if (!ok) return (0, "price overflows");
        if (price8 == 0) return (0, "price rounds to zero");
        return (price8, "");
    }

    function _stale(uint256 updatedAt, uint256 heartbeat) private view returns (bool) {
        uint256 age = Math.saturatingSub(block.timestamp, updatedAt);
        return age > Math.saturatingAdd(heartbeat == 0 ? DEFAULT_HEARTBEAT : heartbeat, GRACE);
    }

    /// @dev Fails only when the quotient itself does not fit; the product may take 512 bits.
    function _tryMulDivDown(uint256 a, uint256 b, uint256 denominator) private pure returns (bool ok, uint256 result) {
        (uint256 high,) = Math.mul512(a, b);
        if (high < denominator) return (true, Math.mulDiv(a, b, denominator));
    }

    function _none(string memory fault) private pure returns (bool) {
        return bytes(fault).length == 0;
    }
}
