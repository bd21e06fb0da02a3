// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPerkVault} from "../../src/vault/interfaces/IPerkVault.sol";
import {VaultFixture} from "./helpers/VaultFixture.sol";

contract VaultBurnTest is VaultFixture {
    function setUp() public override {
        super.setUp();
        fundManager();
        imd.setBlocked(DEAD, true);
        buy(200e18);
        imd.setBlocked(DEAD, false);
    }

    function test_burn_sendsWhatIsDueOnce() public {
        vm.expectEmit(address(vault));
        emit IPerkVault.Burned(1e18);
        assertEq(vault.burn(), 1e18);
        assertEq(vault.burn(), 0);
        assertLedger({float: 1e18, pending: 0, owed: 0, deferred: 0, burned: 1e18});
    }

    function test_blockedBurnAddress_burnStaysOwedAndAllElseWorks() public {
        imd.setBlocked(DEAD, true);
        assertEq(vault.burn(), 0);
        buyDeferring(200e18);
        vault.redeemPendingFees();
        vault.ask();
        vm.prank(holder);
        assertEq(vault.tender(100_000_000e18), 0.14e18);
        assertLedger({float: 1.26e18, pending: 0, owed: 2e18, deferred: 0, burned: 0});
    }

    function test_malformedReplyUndoesTheBurn() public {
        bytes[4] memory replies = [abi.encode(false), abi.encode(2), bytes(hex"01"), new bytes(31)];
        for (uint256 i; i < replies.length; ++i) {
            imd.replyWith(DEAD, replies[i]);
            assertEq(vault.burn(), 0);
            buy(200e18);
            assertLedger({float: (i + 2) * 1e18, pending: 0, owed: (i + 2) * 1e18, deferred: 0, burned: 0});
        }
    }

    function test_emptyReplyIsAccepted() public {
        imd.replyWith(DEAD, "");
        assertEq(vault.burn(), 1e18);
    }

    function test_tenderAndAskBurnFirst() public {
        uint256 state = vm.snapshotState();
        vm.prank(holder);
        vault.tender(1e18);
        assertEq(vault.totalBurned(), 1e18);

        vm.revertToState(state);
        vault.ask();
        assertEq(vault.totalBurned(), 1e18);
    }

    function test_seizedBalance_burnsWhatIsLeft() public {
        imd.seize(address(vault), 1.75e18);
        assertEq(vault.floatBalance(), 0);
        assertEq(vault.burn(), 0.25e18);

        vm.recordLogs();
        assertEq(vault.burn(), 0);
        assertEq(vm.getRecordedLogs().length, 0);
        assertLedger({float: 0, pending: 0, owed: 0.75e18, deferred: 0, burned: 0.25e18});
    }

    function test_burnIsBookedBeforeTheTransfer() public {
        imd.callBack(DEAD, address(vault), abi.encodeCall(vault.floatBalance, ()));
        vault.burn();
        assertEq(imd.callbackReply(), abi.encode(1e18));
    }

    function test_sendBurn_onlySelf() public {
        vm.expectRevert(IPerkVault.NotSelf.selector);
        vault.sendBurn();
    }

    /// Each of the five actions and a swap is interrupted by each of the five actions.
    function test_oneLockCoversEveryAction() public {
        trader.pushClaims(address(vault), 1e18);
        bytes[5] memory actions = [
            abi.encodeWithSignature("tender(uint256)", 1e18),
            abi.encodeWithSignature("tender(uint256,uint256,uint256)", 1e18, 0, block.timestamp),
            abi.encodeCall(vault.burn, ()),
            abi.encodeCall(vault.ask, ()),
            abi.encodeCall(vault.redeemPendingFees, ())
        ];
        uint256 state = vm.snapshotState();
        for (uint256 outer; outer <= actions.length; ++outer) {
            for (uint256 inner; inner < actions.length; ++inner) {
                imd.callBack(DEAD, address(vault), actions[inner]);
                if (outer == actions.length) {
                    buy(1e18);
                } else {
                    vm.prank(holder);
                    (bool ok,) = address(vault).call(actions[outer]);
                    assertTrue(ok);
                }
                assertEq(imd.callbackReply(), abi.encodePacked(IPerkVault.Reentrancy.selector));
                vm.revertToState(state);
            }
        }
    }
}
