// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";

import {ILaunchAndBuy} from "../../src/community/interfaces/ILaunchAndBuy.sol";
import {LaunchParams} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {CommunityTest} from "./CommunityTest.sol";

contract LaunchAndBuyTest is CommunityTest {
    uint256 private constant FOR_ONE_ETHER = 89869039083351499265807191;

    ILaunchAndBuy private buyer;
    LaunchParams private params;

    function setUp() public override {
        super.setUp();
        buyer = ILaunchAndBuy(deployCode("LaunchAndBuy.sol:LaunchAndBuy", abi.encode(launcher)));
        params = LaunchParams("New", "new", 1e27, OPENING_TICK, 100, heir);
    }

    function test_knownAnswer() public {
        address expected = vm.computeCreateAddress(address(launcher), vm.getNonce(address(launcher)));
        vm.expectEmit(address(buyer));
        emit ILaunchAndBuy.LaunchedAndBought(keccak256("NEW"), expected, alice, bob, 1e18, FOR_ONE_ETHER, time());
        vm.prank(alice);
        (bytes32 made, address newToken, uint256 received) = buyer.launchAndBuy{value: 1e18}(params, FOR_ONE_ETHER, bob);

        assertEq(abi.encode(made, newToken, received), abi.encode(keccak256("NEW"), expected, FOR_ONE_ETHER));
        assertEq(balanceOf(bob, newToken), FOR_ONE_ETHER);
        assertEq(hook.crownOwed(heir, newToken), 907768071549005043088961);
        assertEq(registry.beneficiary(made), heir);
    }

    function testFuzz_itGivesWhatALaunchAndABuyGiveAndKeepsNothing(uint256 paid, uint16 cutBps, uint8 step) public {
        paid = bound(paid, 1, 900 ether);
        (params.cutBps, params.openingTick) = (cutBps % 501, 160_000 + 200 * int24(uint24(step)));
        (, address newToken, uint256 received) = buyer.launchAndBuy{value: paid}(params, 0, bob);
        assertEq(address(buyer).balance + balanceOf(address(buyer), newToken), 0);
        assertEq(IERC20(newToken).allowance(address(buyer), address(manager)), 0);

        params.symbol = "TWIN";
        (, address twin) = launcher.launch(params);
        assertEq(received, buy(launcher.poolKey(twin), paid));
    }

    function test_tooLittleRevertsTheLaunchToo() public {
        vm.expectRevert(abi.encodeWithSelector(ILaunchAndBuy.TooLittleReceived.selector, FOR_ONE_ETHER));
        buyer.launchAndBuy{value: 1e18}(params, FOR_ONE_ETHER + 1, bob);
        assertEq(registry.token(keccak256("NEW")), address(0));
    }

    function test_aBuyOfNothingIsRefused() public {
        vm.expectRevert(abi.encodeWithSelector(ILaunchAndBuy.TooLittleReceived.selector, 0));
        buyer.launchAndBuy(params, 0, bob);
        // Here a wei is worth less than a unit of the token.
        params.openingTick = -200;
        vm.expectRevert(abi.encodeWithSelector(ILaunchAndBuy.TooLittleReceived.selector, 0));
        buyer.launchAndBuy{value: 1}(params, 0, bob);
    }

    function test_aPartialFillIsRefused() public {
        // One base unit at a wei, which 18.4 ETH takes to the end of the range.
        (params.supply, params.openingTick) = (1, 0);
        vm.expectRevert(ILaunchAndBuy.PartialFill.selector);
        buyer.launchAndBuy{value: 100 ether}(params, 0, bob);
    }

    function test_aTakenTickerAndABadRecipientAreRefused() public {
        vm.expectRevert(ILaunchAndBuy.InvalidRecipient.selector);
        buyer.launchAndBuy{value: 1e18}(params, 0, address(0));
        vm.expectRevert(ILaunchAndBuy.InvalidRecipient.selector);
        buyer.launchAndBuy{value: 1e18}(params, 0, address(buyer));
        params.symbol = "gold";
        vm.expectRevert(IThroneRegistry.TickerTaken.selector);
        buyer.launchAndBuy{value: 1e18}(params, 0, bob);
    }

    function test_forcedEthIsNotSpent() public {
        vm.deal(address(buyer), 1 ether);
        vm.expectRevert(ILaunchAndBuy.NotPoolManager.selector);
        IUnlockCallback(address(buyer)).unlockCallback(abi.encode(token, 1 ether, bob));
        (,, uint256 received) = buyer.launchAndBuy{value: 1e18}(params, 0, bob);
        assertEq(received, FOR_ONE_ETHER);
    }
}
