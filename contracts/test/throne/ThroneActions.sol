// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {LaunchParams} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";

/// @notice The steps of the invariant suite, with a naive model of the rules beside the contracts. The model alone
/// decides whether a step must succeed or be refused, and what it pays.
abstract contract ThroneActions is ThroneTest {
    struct Throne {
        bytes32 ticker;
        address token;
        PoolKey key;
        uint256 cutBps;
        uint256 opensAt;
        uint256 liveId;
        // One entry for each reign.
        address[] holders;
        mapping(uint256 reign => mapping(address currency => uint256)) earned;
        mapping(address currency => uint256) accrued;
        mapping(address currency => uint256) claimed;
        mapping(address wallet => mapping(address currency => uint256)) owed;
    }

    struct Contest {
        address candidate;
        uint256 deadline;
        uint256[2] total;
        mapping(address wallet => uint256[2]) held;
        mapping(address wallet => uint256) payout;
        address[] unclaimed;
        uint256 dust;
    }

    address[4] internal actors = [king, heir, alice, bob];
    Throne[3] internal thrones;
    /// @dev Index of the throne that the last step picked.
    uint256 internal touched;

    mapping(uint256 id => Contest) internal contests;
    /// @dev Finalized challenges that someone has yet to claim from.
    uint256[] internal unsettled;
    uint256 internal opened;
    uint256 internal deposited;
    uint256 internal paidToStakers;
    uint256 internal owedToStakers;
    uint256 internal owedToTreasury;

    /// @dev Two launched tokens with one holder, and a directly registered one. With `MIN_REIGN` at 0, reigns are as
    /// short as they can be.
    function setUpThrones() internal {
        deployThrone(0);
        for (uint256 i; i < actors.length; ++i) {
            vm.deal(actors[i], 1e9 ether);
        }
        (bytes32 ticker, PoolKey memory key) = launch("ONE", king);
        _track(0, ticker, key, 100, king);
        (ticker,) = launcher.launch(LaunchParams("Two", "TWO", 1e27, OPENING_TICK, 500, king));
        _track(1, ticker, launcher.poolKey(registry.token(ticker)), 500, king);
        (ticker,) = register("THREE", heir);
        _track(2, ticker, openReferencePool(ticker, 37), 37, heir);
    }

    /* STEPS */

    /// @dev All four modes, from dust upward. The price limit makes the large ones fill in part.
    function trade(uint8 which, bool buying, bool exactIn, uint256 size, uint8 scale) public {
        Throne storage throne = _pick(which);
        if (IERC20(throne.token).balanceOf(address(this)) < 1e25) buying = true;
        size = 1 + _bound(size, 0, buying == exactIn ? 1e18 : 1e25) / 1000 ** (scale % 2 * (scale % 7));
        (, int24 tick,,) = StateLibrary.getSlot0(manager, throne.key.toId());
        uint160 limit = TickMath.getSqrtPriceAtTick(buying ? tick - 100 : tick + 100);
        _trade(throne, SwapParams(buying, exactIn ? -int256(size) : int256(size), limit));
    }

    function collect(uint8 which, uint8 who, bool inEth) public {
        address currency = _pick(which).token;
        if (inEth) currency = ETH;
        collectAll(actors[who % actors.length], currency);
    }

    function challenge(uint8 which, uint8 who, uint8 whom) public {
        Throne storage throne = _pick(which);
        (address opener, address candidate) = (actors[who % actors.length], actors[whom % actors.length]);
        bytes4 refusal;
        if (candidate == holderOf(throne)) refusal = IThroneRegistry.CandidateIsHolder.selector;
        else if (throne.liveId != 0) refusal = IThroneRegistry.ChallengeAlreadyLive.selector;
        else if (time() < throne.opensAt) refusal = IThroneRegistry.TooEarlyToOpen.selector;

        if (refusal != 0) vm.expectPartialRevert(refusal);
        uint256 id = open(throne.ticker, opener, candidate);
        if (refusal != 0) return;

        assertEq(id, ++opened, "challenge id");
        throne.liveId = id;
        (contests[id].candidate, contests[id].deadline) = (candidate, time() + 72 hours);
        _recordStake(contests[id], opener, CHALLENGER, BOND);
    }

    /// @dev Round amounts make ties and exact quorums; the others make dust.
    function back(uint8 which, uint8 who, uint8 dice, uint256 amount) public {
        Throne storage throne = _pick(which);
        if (throne.liveId == 0) challenge(which, dice, who);
        if (throne.liveId == 0) return;
        Contest storage contest = contests[throne.liveId];
        address staker = actors[who % actors.length];
        uint8 side = dice % 3 == 0 ? REIGNING : CHALLENGER;
        amount = dice % 2 == 0 ? _bound(amount, 1, 6) * BOND : _bound(amount, 1, 0.2 ether);

        bool closed = time() >= contest.deadline;
        if (closed) vm.expectRevert(IThroneRegistry.StakingClosed.selector);
        stake(throne.liveId, staker, side, amount);
        if (!closed) _recordStake(contest, staker, side, amount);
    }

    function decide(uint8 which, bool patient) public {
        Throne storage throne = _pick(which);
        uint256 id = throne.liveId;
        if (id == 0) return;
        uint256 finalizableAt = contests[id].deadline + 24 hours;
        if (patient && time() < finalizableAt) vm.warp(finalizableAt);

        bool early = time() < finalizableAt;
        if (early) vm.expectPartialRevert(IThroneRegistry.TooEarlyToFinalize.selector);
        registry.finalize(id);
        if (!early) _recordResult(throne, contests[id]);
    }

    function withdraw(uint8 which, uint8 who, bool inABatch) public {
        if (unsettled.length == 0) return;
        uint256 index = which % unsettled.length;
        uint256 id = unsettled[index];
        Contest storage contest = contests[id];
        address[] storage unclaimed = contest.unclaimed;
        address staker = unclaimed[who % unclaimed.length];

        uint256 paid = inABatch ? _claimTwiceInOneCall(id, staker) : claimStake(id, staker);
        assertEq(paid, contest.payout[staker], "payout");
        paidToStakers += paid;
        owedToStakers -= paid;

        unclaimed[who % unclaimed.length] = unclaimed[unclaimed.length - 1];
        unclaimed.pop();
        if (unclaimed.length != 0) return;
        owedToTreasury += contest.dust;
        unsettled[index] = unsettled[unsettled.length - 1];
        unsettled.pop();
    }

    function payTreasury() public {
        uint256 expected = TREASURY.balance + owedToTreasury;
        if (owedToTreasury == 0) vm.expectRevert(IThroneRegistry.NothingToClaim.selector);
        registry.claimTreasury();
        assertEq(TREASURY.balance, expected, "the treasury's balance");
        owedToTreasury = 0;
    }

    /// @dev Whole days land on the rules' boundaries.
    function wait(uint256 length, bool wholeDays) public {
        skip(wholeDays ? length % 5 * 1 days : length % 12 hours);
    }

    /* THE MODEL */

    function holderOf(Throne storage throne) internal view returns (address) {
        return throne.holders[throne.holders.length - 1];
    }

    function collectAll(address holder, address currency) internal {
        uint256 owed;
        for (uint256 i; i < thrones.length; ++i) {
            uint256 part = thrones[i].owed[holder][currency];
            thrones[i].claimed[currency] += part;
            thrones[i].owed[holder][currency] = 0;
            owed += part;
        }
        uint256 before = _balance(holder, currency);
        if (owed == 0) vm.expectRevert(IThroneRegistry.NothingToClaim.selector);
        claimFees(holder, currency);
        assertEq(_balance(holder, currency) - before, owed, "fees received");
    }

    function _track(uint256 index, bytes32 ticker, PoolKey memory key, uint256 cutBps, address holder) private {
        Throne storage throne = thrones[index];
        (throne.ticker, throne.token, throne.key, throne.cutBps) = (ticker, tokenOf(key), key, cutBps);
        throne.holders.push(holder);
        IERC20(throne.token).approve(address(swapRouter), type(uint256).max);
        _trade(throne, SwapParams(true, -5 ether, TickMath.MIN_SQRT_PRICE + 1));
    }

    function _pick(uint8 which) private returns (Throne storage) {
        touched = which % thrones.length;
        return thrones[touched];
    }

    function _trade(Throne storage throne, SwapParams memory params) private {
        bool exactIn = params.amountSpecified < 0;
        address currency = exactIn == params.zeroForOne ? throne.token : ETH;
        uint256 before = manager.balanceOf(address(hook), uint160(currency));
        BalanceDelta delta = swap(throne.key, params, params.zeroForOne ? 1000 ether : 0);
        uint256 cut = manager.balanceOf(address(hook), uint160(currency)) - before;

        int256 net = currency == ETH ? delta.amount0() : delta.amount1();
        uint256 filled = exactIn ? uint256(net) + cut : uint256(-net) - cut;
        assertEq(cut, filled * throne.cutBps / 10_000, "cut");
        throne.accrued[currency] += cut;
        throne.owed[holderOf(throne)][currency] += cut;
        throne.earned[throne.holders.length - 1][currency] += cut;
    }

    function _recordStake(Contest storage contest, address staker, uint8 side, uint256 amount) private {
        if (contest.held[staker][0] + contest.held[staker][1] == 0) contest.unclaimed.push(staker);
        contest.held[staker][side] += amount;
        contest.total[side] += amount;
        deposited += amount;
        owedToStakers += amount;
    }

    function _recordResult(Throne storage throne, Contest storage contest) private {
        uint256 staked = contest.total[0] + contest.total[1];
        uint256 winner = contest.total[CHALLENGER] > contest.total[REIGNING] && staked >= QUORUM ? 1 : 0;
        unsettled.push(throne.liveId);
        throne.liveId = 0;
        throne.opensAt = time() + (winner == CHALLENGER ? 0 : 3 days);
        if (winner == CHALLENGER) throne.holders.push(contest.candidate);

        (uint256 winning, uint256 losing) = (contest.total[winner], contest.total[1 - winner]);
        uint256 payouts;
        for (uint256 i; i < contest.unclaimed.length; ++i) {
            address staker = contest.unclaimed[i];
            uint256[2] storage held = contest.held[staker];
            contest.payout[staker] = payoutByFormula(held[winner], held[1 - winner], winning, losing);
            payouts += contest.payout[staker];
        }
        uint256 treasury = losing / 5 - (winning == 0 ? 0 : losing / 10);
        contest.dust = staked - payouts - treasury;
        owedToStakers -= staked - payouts;
        owedToTreasury += treasury;
    }

    function _claimTwiceInOneCall(uint256 id, address staker) private returns (uint256 received) {
        uint256[] memory ids = new uint256[](2);
        (ids[0], ids[1]) = (id, id);
        uint256 before = carol.balance;
        vm.prank(staker);
        registry.finalizeAndClaim(ids, carol);
        return carol.balance - before;
    }

    function _balance(address account, address currency) private view returns (uint256) {
        return currency == ETH ? account.balance : IERC20(currency).balanceOf(account);
    }
}
