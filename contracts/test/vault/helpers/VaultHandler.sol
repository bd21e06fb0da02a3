// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {CommonBase} from "forge-std/Base.sol";
import {StdUtils} from "forge-std/StdUtils.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {SafeCast} from "@uniswap/v4-core/src/libraries/SafeCast.sol";
import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {IMDStandIn} from "../../../script/vault/standins/IMDStandIn.sol";
import {PerkToken} from "../../../src/vault/PerkToken.sol";
import {PerkVaultHook} from "../../../src/vault/PerkVaultHook.sol";
import {VaultTrader} from "./VaultTrader.sol";

/// @notice Takes only steps that should succeed, checks what must hold across each, and keeps its own accounts.
/// @dev PERK is currency0.
contract VaultHandler is CommonBase, StdUtils {
    using SafeCast for uint256;

    PerkVaultHook private immutable vault;
    VaultTrader private immutable trader;
    IPoolManager private immutable manager;
    IMDStandIn private immutable imd;
    PerkToken private immutable perk;
    address private immutable dead;
    PoolKey private key;
    address[] private holders;

    uint256 public burnHalves;
    uint256 public floatHalves;
    uint256 public donated;
    uint256 public paidToHolders;
    uint256 public perkTendered;
    uint256 public asks;

    /// @dev Compares float per PERK as exact fractions.
    modifier keepsBookValue() {
        (uint256 float, uint256 circulating) = (vault.floatBalance(), vault.circulatingSupply());
        _;
        vm.assertGe(vault.floatBalance() * circulating, float * vault.circulatingSupply(), "book value fell");
    }

    constructor(PerkVaultHook vault_, VaultTrader trader_, PoolKey memory key_, address[] memory holders_) {
        (vault, trader, key, holders) = (vault_, trader_, key_, holders_);
        manager = vault.poolManager();
        imd = IMDStandIn(vault.imd());
        perk = PerkToken(vault.perk());
        dead = vault.DEAD();
    }

    function swap(bool buying, bool exactIn, uint256 size, uint8 ticks, uint8 style) external keepsBookValue {
        // Sizes of every order of magnitude, from dust upward.
        size = 1 + _bound(size, 0, buying == exactIn ? 500e18 : 5_000_000e18) / 1000 ** (ticks % 8 * (style % 2));
        if (!buying && perk.balanceOf(address(trader)) < 50_000_000e18) return;
        (, int24 tick,,) = StateLibrary.getSlot0(manager, key.toId());
        int24 distance = 1 + int24(uint24(ticks)) * 2;
        uint160 limit = TickMath.getSqrtPriceAtTick(buying ? tick + distance : tick - distance);

        uint256 before = holdings();
        trader.swap(
            key, SwapParams(!buying, exactIn ? -size.toInt256() : size.toInt256(), limit), VaultTrader.Style(style % 3)
        );
        uint256 fee = holdings() - before;
        burnHalves += fee / 2;
        floatHalves += fee - fee / 2;
    }

    function tender(uint256 who, uint256 amount, bool guarded) external keepsBookValue {
        address holder = holders[who % holders.length];
        amount = _bound(amount, 0, perk.balanceOf(holder) / 4);
        uint256 quote = vault.quoteTender(amount);
        if (quote == 0 || imd.blocked(address(vault))) return;
        uint256 float = vault.floatBalance() + (guarded ? vault.pendingFloat() - vault.deferredBurn() : 0);
        uint256 proRata = amount * float / vault.circulatingSupply();
        uint256 before = imd.balanceOf(holder);

        vm.prank(holder);
        uint256 payout = guarded ? vault.tender(amount, quote, block.timestamp) : vault.tender(amount);

        vm.assertEq(payout, proRata, "payout");
        vm.assertEq(imd.balanceOf(holder) - before, payout, "IMD received");
        paidToHolders += payout;
        perkTendered += amount;
    }

    function redeem() external keepsBookValue {
        uint256 pending = vault.pendingFloat();
        if (pending == 0 || imd.blocked(address(vault))) return;
        vm.assertEq(vault.redeemPendingFees(), pending, "redeemed");
    }

    function burn() external keepsBookValue {
        bool refused = imd.blocked(dead) || imd.blocked(address(vault));
        uint256 due = vault.burnDue();
        vm.assertEq(vault.burn(), refused ? 0 : due, "burned");
    }

    function ask(uint256 who, uint256 wait) external {
        vm.warp(block.timestamp + _bound(wait, 0, 10 days));
        uint256 float = vault.floatBalance();
        if (block.timestamp < vault.lastAsk() + 7 days || float < 0.6e18 || imd.blocked(address(vault))) return;
        vm.prank(holders[who % holders.length]);
        vault.ask();
        vm.assertEq(vault.floatBalance(), float - 0.6e18, "cost of an ask");
        ++asks;
    }

    function donate(uint256 amount, bool asClaims) external keepsBookValue {
        amount = _bound(amount, 0, 2e18);
        uint256 float = vault.floatBalance();
        if (asClaims) trader.pushClaims(address(vault), amount);
        else if (imd.blocked(address(vault))) return;
        else imd.mint(address(vault), amount);
        vm.assertEq(vault.floatBalance(), asClaims ? float : float + amount, "float after a donation");
        donated += amount;
    }

    function setBlocklist(uint8 dice) external keepsBookValue {
        imd.setBlocked(dead, dice % 3 == 1);
        imd.setBlocked(address(vault), dice % 5 == 1);
    }

    /// @notice All IMD that has come to the vault and has not been paid to a holder or for an ask.
    function holdings() public view returns (uint256) {
        return imd.balanceOf(address(vault)) + vault.pendingFloat() + imd.balanceOf(dead);
    }
}
