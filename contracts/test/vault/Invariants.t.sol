// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {VaultFixture} from "./helpers/VaultFixture.sol";
import {VaultHandler} from "./helpers/VaultHandler.sol";

/// @dev Promises about a single step (book value, payouts, donations) are checked in the handler. The rest share one
/// invariant function, because forge runs a whole campaign for each.
contract VaultInvariantTest is VaultFixture {
    VaultHandler private handler;

    function setUp() public override {
        super.setUp();
        buy(1000e18);
        address[] memory holders = new address[](3);
        for (uint256 i; i < holders.length; ++i) {
            holders[i] = vm.addr(i + 1);
            vm.prank(holder);
            assertTrue(perk.transfer(holders[i], 30_000_000e18));
            vm.prank(holders[i]);
            perk.approve(address(vault), type(uint256).max);
        }
        handler = new VaultHandler(vault, trader, key, holders);
        imd.transferOwnership(address(handler));
        targetContract(address(handler));
    }

    function invariant_vault() public view {
        // The opening buy's fee of 10 IMD was charged before the handler's accounts began.
        uint256 burnHalves = 5e18 + handler.burnHalves();
        uint256 floatHalves = 5e18 + handler.floatHalves();

        assertEq(vault.totalFloat(), floatHalves, "each fee is split once: float");
        assertEq(vault.totalBurned() + vault.burnOwed(), burnHalves, "each fee is split once: burn");
        assertEq(
            handler.holdings() + handler.paidToHolders() + handler.asks() * 0.6e18,
            burnHalves + floatHalves + handler.donated(),
            "IMD leaves only by tender, burn or ask"
        );

        assertEq(imd.balanceOf(DEAD), vault.totalBurned(), "IMD at the burn address");
        assertEq(perk.balanceOf(DEAD), vault.totalTendered(), "PERK at the burn address");
        assertEq(vault.totalTendered(), handler.perkTendered(), "PERK tendered");
        assertEq(vault.totalAsked(), handler.asks(), "asks");

        assertLe(vault.deferredBurn(), vault.burnOwed(), "deferred burn is owed");
        assertLe(vault.deferredBurn(), vault.pendingFloat(), "claims cover the deferred burn");
        assertGe(imd.balanceOf(address(vault)), vault.burnDue(), "the balance covers the burn due");
        assertGe(imd.balanceOf(address(manager)), vault.pendingFloat(), "the manager covers the claims");
        assertEq(imd.allowance(address(vault), INTAKE), 0, "no allowance is left");
    }
}
