// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {BalanceDelta, toBalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "../src/throne/interfaces/ICrownHook.sol";
import {HookState} from "./HookState.sol";

/// @notice The hook starts owing and holding nothing, and each step moves the two by the same amount.
/// @dev Uniswap's curve is not run: `afterSwap` is called as the PoolManager, with any result that a swap could have.
contract HookProofs is HookState {
    /// @dev In one currency.
    struct Books {
        uint256 owed;
        uint256 held;
        uint256 rate;
    }

    uint256 private constant BOOKS = 3;

    /// @dev Ends an unlock whose debts no trader has paid.
    error Finished();

    function setUp() external {
        deployHook();
    }

    function check_theCutIsItsRateRoundedDown(uint16 bps, bool zeroForOne, int256 specified, int128 eth, int128 token)
        external
        proof
    {
        openPool(bps);
        ensure(bps <= 500);
        whileUnlocked(abi.encodeCall(this.cutAtRate, (bps, zeroForOne, specified, eth, token)));
    }

    function cutAtRate(uint256 bps, bool zeroForOne, int256 specified, int128 eth, int128 token) external {
        (bool ok, bytes memory reply) = afterSwap(zeroForOne, specified, toBalanceDelta(eth, token));
        ensure(ok);
        bool namedEth = specified < 0 ? zeroForOne : !zeroForOne;
        int256 moved = namedEth ? token : eth;
        uint256 filled = uint256(moved < 0 ? -moved : moved);
        (, uint256 cut) = abi.decode(reply, (bytes4, uint256));
        // No factor passes 128 bits.
        unchecked {
            ensure(cut == filled * bps / 10_000);
        }
        ensure(held(namedEth ? TOKEN : ETH) == cut);
    }

    function check_aSwapAddsTheCutToWhatIsOwedAndHeld(bool buying, address holder, address wallet, address currency)
        external
        proof
    {
        SVM.enableSymbolicStorage(HOOK);
        SVM.enableSymbolicStorage(MANAGER);
        write(HOOK, entry(uint256(PoolId.unwrap(poolKey().toId())), 0), uint256(TICKER));
        write(REGISTRY, entry(uint256(TICKER), THRONES), uint160(holder));
        VM.warp(any(40));
        whileUnlocked(abi.encodeCall(this.swapFromAnyBooks, (buying, holder, wallet, currency)));
    }

    function swapFromAnyBooks(bool buying, address holder, address wallet, address currency) external {
        Books memory before = books(wallet, currency);
        address charged = buying ? TOKEN : ETH;
        uint256 cut = cutWithinRate(buying, rate(charged));
        Books memory next = books(wallet, currency);

        bool kept = both(next.rate == before.rate, roseOnlyIf(currency == charged, before.held, next.held, cut));
        ensure(both(kept, roseOnlyIf(both(currency == charged, wallet == holder), before.owed, next.owed, cut)));
    }

    function cutWithinRate(bool buying, uint256 bps) private returns (uint256 cut) {
        uint256 filled = any(127);
        (bool ok, bytes memory reply) = afterSwap(buying, -1, BalanceDelta.wrap(int256(filled << 128 | filled)));
        given(ok);
        (, cut) = abi.decode(reply, (bytes4, uint256));
        unchecked {
            ensure(cut <= filled * bps / 10_000);
        }
    }

    /// @custom:halmos --solver-timeout-branching 0
    function check_aClaimPaysWhatIsOwedOutOfWhatIsHeld(bool inEth, uint128 owed, uint120 owedToOthers) external proof {
        address currency = inEth ? ETH : TOKEN;
        given(owed != 0);
        write(HOOK, entry(ALICE, entry(currency, BOOKS)), owed | any(55) << 192);
        write(HOOK, entry(BOB, entry(currency, BOOKS)), owedToOthers);
        setClaims(currency, HOOK, uint256(owed) + owedToOthers);
        setBalance(currency, MANAGER, owed);

        succeeds(ALICE, HOOK, abi.encodeCall(ICrownHook.claimTo, (currency, RECIPIENT)));
        ensure(hook.crownOwed(ALICE, currency) == 0);
        ensure(hook.crownOwed(BOB, currency) == owedToOthers);
        ensure(held(currency) == owedToOthers);
        ensure(balanceOf(currency, RECIPIENT) == owed);
    }

    function check_noOtherCallMovesTheBooks(address caller, address wallet, address currency) external proof {
        SVM.enableSymbolicStorage(HOOK);
        SVM.enableSymbolicStorage(MANAGER);
        Books memory before = books(wallet, currency);
        given(caller != MANAGER);

        accepted(caller, HOOK, 0, anyCallButAClaim(currency));
        Books memory next = books(wallet, currency);
        ensure(both(next.owed == before.owed, both(next.held == before.held, next.rate == before.rate)));
    }

    /// @dev Halmos cannot decode unknown bytes as the arguments of these two callbacks, so they are spelt out.
    function anyCallButAClaim(address currency) private pure returns (bytes memory data) {
        uint256 kind = any(2);
        if (kind == 0) return abi.encodeCall(IUnlockCallback.unlockCallback, (abi.encode(currency, any(127))));
        if (kind == 1) return swapResult(any(1) == 0, int256(any(256)), BalanceDelta.wrap(int256(any(256))));
        data = SVM.createCalldata("ICrownHook");
        given(bytes4(data) != IUnlockCallback.unlockCallback.selector);
        given(bytes4(data) != IHooks.afterSwap.selector);
        given(bytes4(data) != ICrownHook.claim.selector);
        given(bytes4(data) != ICrownHook.claimTo.selector);
    }

    function whileUnlocked(bytes memory step) private {
        (, bytes memory reply) = attempt(address(this), MANAGER, 0, abi.encodeCall(IPoolManager.unlock, (step)));
        ensure(bytes4(reply) == Finished.selector);
    }

    function unlockCallback(bytes calldata step) external returns (bytes memory) {
        succeeds(address(this), address(this), step);
        revert Finished();
    }

    function afterSwap(bool zeroForOne, int256 specified, BalanceDelta delta) private returns (bool, bytes memory) {
        return attempt(MANAGER, HOOK, 0, swapResult(zeroForOne, specified, delta));
    }

    function swapResult(bool zeroForOne, int256 specified, BalanceDelta delta) private pure returns (bytes memory) {
        return abi.encodeCall(IHooks.afterSwap, (ALICE, poolKey(), SwapParams(zeroForOne, specified, 0), delta, ""));
    }

    function books(address wallet, address currency) private view returns (Books memory) {
        return Books(hook.crownOwed(wallet, currency), held(currency), rate(currency));
    }

    function held(address currency) private view returns (uint256) {
        return IPoolManager(MANAGER).balanceOf(HOOK, uint160(currency));
    }

    /// @dev The copy in the ticker's ledger, which swaps read.
    function rate(address currency) private view returns (uint256) {
        return uint16(read(HOOK, entry(uint256(TICKER), entry(currency, BOOKS) + 1)) >> 232);
    }

    function roseOnlyIf(bool condition, uint256 from, uint256 to, uint256 by) private pure returns (bool) {
        unchecked {
            return both(implies(condition, to == from + by), implies(!condition, to == from));
        }
    }
}
