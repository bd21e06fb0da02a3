// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {VmSafe} from "forge-std/Vm.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";
import {VaultTrader} from "./helpers/VaultTrader.sol";

/// @dev Whole transactions against `gas.json`, on a vault that has traded, burned, paid a tender and asked before.
/// After a deliberate change, copy the new figure from the failure.
/// forge-config: default.isolate = true
contract VaultGasTest is VaultFixture {
    function setUp() public override {
        // Coverage compiles without the optimizer.
        vm.skip(vm.isContext(VmSafe.ForgeContext.Coverage));
        super.setUp();
        fundManager();
        buy(1000e18);
        trade(order(false, 1e18), VaultTrader.Style.Plain);
        vm.startPrank(holder);
        vault.tender(1e18);
        vault.ask();
        vm.stopPrank();
    }

    function test_gas_swaps() public {
        buy(1e18);
        check("buyExactIn");
        trade(order(true, 1e18 * 100_000), VaultTrader.Style.Plain);
        check("buyExactOut");
        trade(order(false, -1e18 * 100_000), VaultTrader.Style.Plain);
        check("sellExactIn");
        trade(order(false, 1e18), VaultTrader.Style.Plain);
        check("sellExactOut");
        buy(99);
        check("buyWithoutFee");
    }

    function test_gas_actions() public {
        vm.startPrank(holder);
        vault.tender(1e18);
        check("tender");
        vault.tender(1e18, 1, block.timestamp);
        check("guardedTender");
        buyDeferring(1e18);
        vault.tender(1e18, 1, block.timestamp);
        check("guardedTenderRedeeming");
        buyDeferring(1e18);
        vault.redeemPendingFees();
        check("redeem");
        skip(7 days);
        vault.ask();
        check("ask");
    }

    function test_gas_burn() public {
        imd.setBlocked(DEAD, true);
        buy(1e18);
        imd.setBlocked(DEAD, false);
        vault.burn();
        check("burn");
    }

    function check(string memory name) private {
        uint256 used = vm.lastCallGas().gasTotalUsed;
        emit log_named_uint(name, used);
        assertEq(used, vm.parseJsonUint(vm.readFile("test/vault/gas.json"), string.concat(".", name)), name);
    }
}
