// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";
import {PerkLauncher} from "../../src/vault/PerkLauncher.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";
import {VaultTrader} from "./helpers/VaultTrader.sol";

contract PerkLauncherTest is VaultFixture {
    function test_launch_splitsTheSupply() public view {
        assertEq(launcher.vault(), address(vault));
        assertApproxEqAbs(perk.balanceOf(address(manager)), 890_000_000e18, 1000);
        assertEq(perk.balanceOf(holder), 100_000_000e18);
        assertApproxEqAbs(perk.balanceOf(address(trader)), 10_000_000e18, 1000);
        assertEq(perk.balanceOf(address(launcher)), 0);
    }

    function test_launch_opensAtTheEdgeOfItsRange() public {
        (, int24 tick,,) = StateLibrary.getSlot0(manager, key.toId());
        assertEq(tick, imdIsCurrency0() ? int24(129_000) : -129_000);
        assertEq(key.tickSpacing, 60);
        // 1,000,000 PERK at 2,500 IMD for the supply, plus both fees.
        assertApproxEqRel(trade(order(true, 1_000_000e18), VaultTrader.Style.Plain), -2.56e18, 0.001e18);
    }

    function test_launch_onlyTheOperatorAndOnlyOnce() public {
        vm.expectRevert(PerkLauncher.AlreadyLaunched.selector);
        launcher.launch(address(vault), holder);
        vm.prank(holder);
        vm.expectRevert(PerkLauncher.NotOperator.selector);
        launcher.launch(address(vault), holder);
    }

    function test_launch_onlyWithItsOwnVault() public {
        PerkLauncher other = new PerkLauncher(manager, address(imd), address(this));
        vm.expectRevert(PerkLauncher.WrongVault.selector);
        other.launch(address(0), holder);
        vm.expectRevert(PerkLauncher.WrongVault.selector);
        other.launch(address(vault), holder);
    }

    function test_collectFees_raisesBookValueAndLeavesTheLiquidity() public {
        fundManager();
        buy(100e18);
        trade(order(false, -1_000_000e18), VaultTrader.Style.Plain);
        uint256 float = vault.floatBalance();
        assertEq(float, vault.totalFloat(), "uncollected LP fees are not in the float");
        uint128 liquidity = StateLibrary.getLiquidity(manager, key.toId());

        vm.expectEmit(true, false, false, false, address(launcher));
        emit PerkLauncher.FeesCollected(holder, 0, 0);
        vm.prank(holder);
        (uint256 perkBurned, uint256 imdToFloat) = launcher.collectFees();

        assertEq(vault.floatBalance() - float, imdToFloat);
        assertEq(perk.balanceOf(DEAD), perkBurned);
        assertApproxEqAbs(vault.floatBalance() - float, 1.2375e18, 10);
        assertApproxEqAbs(perk.balanceOf(DEAD), 12_500e18, 10);
        assertEq(StateLibrary.getLiquidity(manager, key.toId()), liquidity);
    }

    function test_unlockCallback_onlyTheManager() public {
        vm.expectRevert(bytes4(keccak256("NotPoolManager()")));
        launcher.unlockCallback(abi.encode(1));
    }
}

contract PerkLauncherImdFirstTest is PerkLauncherTest {
    function imdIsCurrency0() internal pure override returns (bool) {
        return true;
    }
}
