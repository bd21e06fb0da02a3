// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {VaultFixture} from "./helpers/VaultFixture.sol";
import {VaultTrader} from "./helpers/VaultTrader.sol";

/// @dev Whole transactions, on a vault that has traded, burned, paid a tender and asked before.
/// forge-config: default.isolate = true
contract VaultGasTest is VaultFixture {
    function setUp() public override {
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
        record("swap, buy exact input");
        trade(order(true, 1e18 * 100_000), VaultTrader.Style.Plain);
        record("swap, buy exact output");
        trade(order(false, -1e18 * 100_000), VaultTrader.Style.Plain);
        record("swap, sell exact input");
        trade(order(false, 1e18), VaultTrader.Style.Plain);
        record("swap, sell exact output");
        buy(99);
        record("swap, buy too small for a fee");
    }

    function test_gas_actions() public {
        vm.startPrank(holder);
        vault.tender(1e18);
        record("tender");
        vault.tender(1e18, 1, block.timestamp);
        record("guarded tender");
        buyDeferring(1e18);
        vault.tender(1e18, 1, block.timestamp);
        record("guarded tender that redeems");
        buyDeferring(1e18);
        vault.redeemPendingFees();
        record("redeem");
        skip(7 days);
        vault.ask();
        record("ask");
    }

    function test_gas_burn() public {
        imd.setBlocked(DEAD, true);
        buy(1e18);
        imd.setBlocked(DEAD, false);
        vault.burn();
        record("burn");
    }

    function record(string memory name) private {
        vm.snapshotGasLastCall("Vault", name);
    }
}
