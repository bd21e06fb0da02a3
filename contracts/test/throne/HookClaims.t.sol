// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {MockToken} from "./mocks/MockToken.sol";
import {Receiver} from "./mocks/Receiver.sol";

contract HookClaimsTest is ThroneTest {
    uint256 private constant TOKEN_CUT = 9871580343970612;
    uint256 private constant ETH_CUT = 10068409970553935;

    bytes32 private ticker;
    MockToken private token;
    PoolKey private key;
    Receiver private holder;

    function setUp() public {
        deployThrone(0);
        holder = new Receiver();
        (ticker, token) = register("ABC", address(holder));
        key = openReferencePool(ticker, 100);
        buy(key, 1 ether);
        sell(key, 1 ether);
    }

    function test_claimIsExactToTheWei() public {
        uint256 pooled = address(manager).balance;
        vm.expectEmit(address(hook));
        emit ICrownHook.CrownClaimed(address(holder), ETH, address(holder), ETH_CUT, time());
        assertEq(_claim(ETH), ETH_CUT);
        assertEq(address(holder).balance, ETH_CUT);
        assertEq(address(manager).balance, pooled - ETH_CUT);
        assertEq(hook.crownOwed(address(holder), address(token)), TOKEN_CUT);

        assertEq(_claim(address(token)), TOKEN_CUT);
        assertEq(token.balanceOf(address(holder)), TOKEN_CUT);

        assertEq(hook.crownOwed(address(holder), ETH) + hook.crownOwed(address(holder), address(token)), 0);
        assertEq(manager.balanceOf(address(hook), 0) + manager.balanceOf(address(hook), uint160(address(token))), 0);
        assertEq(address(hook).balance + token.balanceOf(address(hook)), 0);
        assertEq(hook.crownPaid(ticker, ETH), ETH_CUT);
    }

    function test_claimNeedsABalanceAndARecipient() public {
        vm.expectRevert(ICrownHook.NothingToClaim.selector);
        hook.claimTo(ETH, address(holder));
        vm.expectRevert(ICrownHook.ZeroAddress.selector);
        vm.prank(address(holder));
        hook.claimTo(ETH, address(0));
        _claim(ETH);
        vm.expectRevert(ICrownHook.NothingToClaim.selector);
        _claim(ETH);
    }

    function test_claimWorksDuringAChallengeAndAfterADethrone() public {
        uint256 id = openWinning(ticker, heir);
        assertEq(_claim(ETH), ETH_CUT);
        waitAndFinalize(id);
        assertEq(_claim(address(token)), TOKEN_CUT);
    }

    function test_holderThatRefusesEthClaimsElsewhere() public {
        holder.refuse();
        vm.expectRevert(ICrownHook.TransferFailed.selector);
        _claim(ETH);

        vm.startPrank(address(holder));
        vm.expectEmit(address(hook));
        emit ICrownHook.CrownClaimed(address(holder), ETH, bob, ETH_CUT, time());
        hook.claimTo(ETH, bob);
        hook.claimTo(address(token), bob);
        assertEq(bob.balance, 1000 ether + ETH_CUT);
        assertEq(token.balanceOf(bob), TOKEN_CUT);
    }

    function test_reenteringHolderIsPaidOnce() public {
        (bytes32 other,) = register("XYZ", king);
        sell(openReferencePool(other, 500), 1 ether);
        holder.callOnReceive(address(hook), abi.encodeCall(hook.claim, (ETH)));
        _claim(ETH);
        assertEq(holder.callbackResult(), abi.encodePacked(ICrownHook.NothingToClaim.selector));
        assertEq(address(holder).balance, ETH_CUT);
    }

    function test_holderIsPaidAfterTheUnlockHasClosed() public {
        holder.callOnReceive(address(hook), abi.encodeCall(hook.claim, (address(token))));
        _claim(ETH);
        assertEq(token.balanceOf(address(holder)), TOKEN_CUT);
    }

    function test_claimInsideAnotherUnlockLosesNothing() public {
        vm.expectRevert(IPoolManager.AlreadyUnlocked.selector);
        manager.unlock("");
        assertEq(_claim(ETH), ETH_CUT);
    }

    function unlockCallback(bytes calldata) external returns (bytes memory) {
        return abi.encode(_claim(ETH));
    }

    function test_donationsAreNotPaidOut() public {
        vm.deal(address(hook), 1 ether);
        token.mint(address(hook), 1 ether);
        _claim(ETH);
        _claim(address(token));
        assertEq(address(holder).balance, ETH_CUT);
        assertEq(token.balanceOf(address(holder)), TOKEN_CUT);
    }

    function test_taxingTokenCostsOnlyItsOwnClaim() public {
        token.setTax(1000);
        assertEq(_claim(address(token)), TOKEN_CUT);
        uint256 atHook = TOKEN_CUT - TOKEN_CUT / 10;
        assertEq(token.balanceOf(address(holder)), atHook - atHook / 10);
        assertEq(token.balanceOf(address(hook)), 0);
        assertEq(_claim(ETH), ETH_CUT);
    }

    function test_blockingTokenStopsOnlyItsOwnClaim() public {
        token.setBlocked(address(hook), true);
        vm.expectRevert();
        _claim(address(token));
        assertEq(_claim(ETH), ETH_CUT);
        buy(key, 1 ether);

        token.setBlocked(address(hook), false);
        assertEq(_claim(address(token)), TOKEN_CUT + 9873513961987857);
    }

    function test_tokenThatLeavesDebtRevertsOnlyItsOwnClaim() public {
        token.callOnTransfer(address(manager), abi.encodeCall(manager.mint, (alice, 0, 1 ether)));
        vm.expectRevert(IPoolManager.CurrencyNotSettled.selector);
        _claim(address(token));
        assertEq(_claim(ETH), ETH_CUT);
    }

    function test_balanceBeyondInt128IsClaimedWhole() public {
        (bytes32 vast, MockToken vastToken) = register("VAST", king);
        vastToken.mint(address(this), 2 ** 200);
        PoolKey memory pool = referenceKey(address(vastToken), address(hook));
        vm.startPrank(address(launcher));
        hook.registerPool(pool, vast, 500);
        manager.initialize(pool, TickMath.getSqrtPriceAtTick(600_000));
        vm.stopPrank();
        liquidityRouter.modifyLiquidity{value: 1 ether}(pool, ModifyLiquidityParams(-887_220, 887_220, 1e25, 0), "");

        while (hook.crownOwed(king, address(vastToken)) <= 2 ** 128) {
            swap(pool, false, int256(uint256(uint128(-swap(pool, true, -1e12, 1e12).amount0()))) * 99 / 100, 0);
        }
        uint256 owed = hook.crownOwed(king, address(vastToken));
        assertEq(claimFees(king, address(vastToken)), owed);
        assertEq(vastToken.balanceOf(king), owed);
    }

    function _claim(address currency) private returns (uint256) {
        return claimFees(address(holder), currency);
    }
}
