// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

import {ICrownHook} from "../throne/interfaces/ICrownHook.sol";
import {ChallengeInfo, IThroneRegistry} from "../throne/interfaces/IThroneRegistry.sol";
import {Symbols} from "../throne/libraries/Symbols.sol";
import {Coalition} from "./Coalition.sol";
import {ICoalition} from "./interfaces/ICoalition.sol";
import {CoalitionRow, ICoalitionFactory} from "./interfaces/ICoalitionFactory.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";
import {CoalitionRows} from "./libraries/CoalitionRows.sol";

/// @notice See `ICoalitionFactory`.
contract CoalitionFactory is ICoalitionFactory {
    uint16 public constant MAX_FEE_BPS = 1000;
    // With these limits no answer costs more than 10 million gas, whatever the tokens do.
    uint256 public constant MAX_ROWS = 25;
    uint256 private constant MAX_SCAN = 500;

    IThroneRegistry public immutable REGISTRY;
    ICrownHook public immutable HOOK;
    IProfiles public immutable PROFILES;
    address public immutable IMPLEMENTATION;

    mapping(uint256 id => address) public coalitionOf;
    mapping(address coalition => uint256) public challengeOf;
    address[] private _coalitions;

    constructor(ICrownHook hook, IProfiles profiles) {
        REGISTRY = hook.REGISTRY();
        HOOK = hook;
        PROFILES = profiles;
        IMPLEMENTATION = address(new Coalition(hook, profiles));
    }

    /// @inheritdoc ICoalitionFactory
    function create(bytes32 ticker, uint16 feeBps, uint96 goal)
        external
        payable
        returns (address coalition, uint256 id)
    {
        if (feeBps > MAX_FEE_BPS) revert FeeTooHigh();
        if (goal < REGISTRY.QUORUM()) revert GoalTooLow();
        if (msg.value < REGISTRY.BOND() || msg.value > goal) revert InvalidStake();
        (, uint16 cutBps) = HOOK.poolOf(ticker);
        if (cutBps == 0) revert NoCut();

        // The address follows from the terms, so after a reorganisation a `join` cannot land in another's coalition.
        bytes32 salt = keccak256(abi.encode(msg.sender, ticker, feeBps, goal, _coalitions.length));
        coalition = Clones.cloneDeterministic(IMPLEMENTATION, salt);
        id = Coalition(payable(coalition)).open{value: msg.value}(ticker, msg.sender, feeBps, goal);
        coalitionOf[id] = coalition;
        challengeOf[coalition] = id;
        _coalitions.push(coalition);
        emit CoalitionCreated(id, ticker, msg.sender, coalition, feeBps, goal, uint64(block.timestamp));
    }

    /* VIEWS */

    /// @inheritdoc ICoalitionFactory
    function coalitionCount() external view returns (uint256) {
        return _coalitions.length;
    }

    /// @inheritdoc ICoalitionFactory
    function coalitions(uint256 start, uint256 limit) external view returns (address[] memory page) {
        page = new address[](Math.min(Math.saturatingSub(_coalitions.length, start), limit));
        for (uint256 i; i < page.length; ++i) {
            page[i] = _coalitions[start + i];
        }
    }

    /// @inheritdoc ICoalitionFactory
    function describe(address coalition, address viewer, bytes32 ticker)
        external
        view
        returns (CoalitionRow memory row)
    {
        if (challengeOf[coalition] != 0) {
            row = CoalitionRows.read(REGISTRY, HOOK, coalition, viewer, ticker);
        }
    }

    /// @inheritdoc ICoalitionFactory
    function tickerCoalitions(string calldata symbol, address viewer, uint256 limit)
        external
        view
        returns (CoalitionRow[] memory)
    {
        bytes32 ticker = Symbols.toTicker(Symbols.pack(symbol));
        address[] memory list = new address[](MAX_ROWS);
        uint256 found = _addIfNew(list, 0, REGISTRY.beneficiary(ticker));
        uint256 id = REGISTRY.tickerInfo(ticker).latestChallengeId;
        for (limit = Math.min(limit, MAX_ROWS - 1); limit != 0 && id != 0; --limit) {
            ChallengeInfo memory challenge = REGISTRY.challengeInfo(id);
            found = _addIfNew(list, found, challenge.candidate);
            id = challenge.previousId;
        }
        return _rows(list, found, viewer, ticker);
    }

    /// @inheritdoc ICoalitionFactory
    function memberships(address wallet, uint256 before, uint256 scan)
        external
        view
        returns (CoalitionRow[] memory rows, uint256 next)
    {
        next = before == 0 ? _coalitions.length : Math.min(before, _coalitions.length);
        uint256 stop = Math.saturatingSub(next, Math.min(scan, MAX_SCAN));
        address[] memory list = new address[](MAX_ROWS);
        uint256 found;
        while (next > stop && found < MAX_ROWS) {
            address coalition = _coalitions[--next];
            (uint96 stake,,) = ICoalition(coalition).member(wallet);
            if (stake != 0) list[found++] = coalition;
        }
        rows = _rows(list, found, wallet, 0);
    }

    /// @return The new `count` of the list, which has gained `account` if that is a coalition that it lacked.
    function _addIfNew(address[] memory list, uint256 count, address account) private view returns (uint256) {
        if (challengeOf[account] == 0) return count;
        for (uint256 i; i < count; ++i) {
            if (list[i] == account) return count;
        }
        list[count] = account;
        return count + 1;
    }

    function _rows(address[] memory list, uint256 count, address viewer, bytes32 incomeTicker)
        private
        view
        returns (CoalitionRow[] memory rows)
    {
        rows = new CoalitionRow[](count);
        for (uint256 i; i < count; ++i) {
            rows[i] = CoalitionRows.read(REGISTRY, HOOK, list[i], viewer, incomeTicker);
        }
    }
}
