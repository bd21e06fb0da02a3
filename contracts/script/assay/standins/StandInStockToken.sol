// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {StandInBeacon} from "./StandInBeacon.sol";

/// @notice Stands in for a Robinhood Stock Token on a local chain, written from its public interface.
/// @dev Lives behind a beacon proxy, like the real ones. Anyone may act as its issuer: never deploy it for value.
contract StandInStockToken is ERC20("", "") {
    event UIMultiplierUpdated(uint256 oldMultiplier, uint256 newMultiplier, uint256 effectiveAtTimestamp);

    error AlreadyInitialized();
    error IsPaused();
    error Blocked(address account);

    StandInBeacon private immutable BEACON;

    bytes32 public uid;
    string private ticker;
    uint96 private formerMultiplier;
    uint96 public newUIMultiplier;
    uint48 public effectiveAt;
    bool public oraclePaused;
    bool public tokenPaused;

    constructor(StandInBeacon beacon) {
        BEACON = beacon;
    }

    function initialize(bytes32 uid_, string calldata symbol_, uint96 multiplier) external {
        if (uid != 0) revert AlreadyInitialized();
        (uid, ticker, newUIMultiplier) = (uid_, symbol_, multiplier);
    }

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }

    /// @notice Schedules a change, replacing any pending one. It takes effect at `time` with no transaction or log.
    function updateMultiplier(uint96 multiplier, uint48 time) external {
        (formerMultiplier, newUIMultiplier, effectiveAt) = (uiMultiplier(), multiplier, time);
        emit UIMultiplierUpdated(formerMultiplier, multiplier, time);
    }

    function setPauses(bool oracle, bool transfers) external {
        (oraclePaused, tokenPaused) = (oracle, transfers);
    }

    function name() public view override returns (string memory) {
        return string.concat(ticker, " stand-in");
    }

    function symbol() public view override returns (string memory) {
        return ticker;
    }

    function uiMultiplier() public view returns (uint96) {
        return block.timestamp >= effectiveAt ? newUIMultiplier : formerMultiplier;
    }

    function balanceOfUI(address holder) external view returns (uint256) {
        return Math.mulDiv(balanceOf(holder), uiMultiplier(), 1e18);
    }

    function paused() public view returns (bool) {
        return tokenPaused || BEACON.paused();
    }

    function _update(address from, address to, uint256 value) internal override {
        if (paused()) revert IsPaused();
        if (BEACON.isBlocked(from)) revert Blocked(from);
        if (BEACON.isBlocked(to)) revert Blocked(to);
        super._update(from, to, value);
    }
}
