// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Test} from "forge-std/Test.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {PerkToken} from "../../src/vault/PerkToken.sol";

contract PerkTokenTest is Test {
    PerkToken private perk;
    address private spender = makeAddr("spender");

    function setUp() public {
        perk = new PerkToken();
    }

    function test_mintsOnceToItsDeployer() public {
        vm.expectEmit();
        emit IERC20.Transfer(address(0), address(this), 1e27);
        perk = new PerkToken();
        assertEq(perk.balanceOf(address(this)), 1e27);
        assertEq(perk.totalSupply(), 1e27);
        assertEq(perk.TOTAL_SUPPLY(), 1e27);
        assertEq(perk.name(), "Perkshire IMDway");
        assertEq(perk.symbol(), "PERK");
        assertEq(perk.decimals(), 18);
    }

    function testFuzz_transfer(uint256 amount) public {
        amount = bound(amount, 0, 1e27);
        assertTrue(perk.transfer(address(this), amount));
        vm.expectEmit();
        emit IERC20.Transfer(address(this), spender, amount);
        assertTrue(perk.transfer(spender, amount));
        assertEq(perk.balanceOf(spender), amount);
        assertEq(perk.balanceOf(address(this)), 1e27 - amount);
    }

    function test_transfer_refusals() public {
        assertReverts(abi.encodeCall(perk.transfer, (spender, 1e27 + 1)), 0xf4d678b8);
        assertReverts(abi.encodeCall(perk.transfer, (address(0), 1)), 0xea553b34);
    }

    function test_transferFrom_spendsTheAllowance() public {
        vm.expectEmit();
        emit IERC20.Approval(address(this), spender, 5);
        assertTrue(perk.approve(spender, 5));
        vm.startPrank(spender);
        assertReverts(abi.encodeCall(perk.transferFrom, (address(this), spender, 6)), 0x13be252b);
        assertTrue(perk.transferFrom(address(this), spender, 5));
        assertEq(perk.allowance(address(this), spender), 0);
        assertEq(perk.balanceOf(spender), 5);
    }

    function test_unlimitedAllowanceIsNeverReduced() public {
        perk.approve(spender, type(uint256).max);
        vm.prank(spender);
        assertTrue(perk.transferFrom(address(this), spender, 5));
        assertEq(perk.allowance(address(this), spender), type(uint256).max);
    }

    function assertReverts(bytes memory data, bytes4 selector) private {
        (bool ok, bytes memory reply) = address(perk).call(data);
        assertFalse(ok);
        assertEq(reply, abi.encodePacked(selector));
    }
}
