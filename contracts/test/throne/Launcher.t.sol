// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {SafeCast} from "@uniswap/v4-core/src/libraries/SafeCast.sol";
import {StateLibrary} from "@uniswap/v4-core/src/libraries/StateLibrary.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams, SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {IThroneLauncher, LaunchParams, LockedLiquidity} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {ThroneTest} from "./ThroneTest.sol";
import {MockToken} from "./mocks/MockToken.sol";

contract LauncherTest is ThroneTest {
    using StateLibrary for IPoolManager;

    bytes32 private direct;
    MockToken private directToken;

    function setUp() public {
        deployThrone(0);
        (direct, directToken) = register("DIRECT", king);
        directToken.mint(king, 1e24);
        vm.prank(king);
        directToken.approve(address(launcher), 1e24);
    }

    /* LAUNCH */

    function test_launchLocksTheWholeSupply() public {
        address predicted = vm.computeCreateAddress(address(launcher), vm.getNonce(address(launcher)));
        vm.expectEmit(address(launcher));
        emit IThroneLauncher.Launched(keccak256("ABC"), predicted, alice, 1e27, time());
        vm.prank(alice);
        (bytes32 ticker, address token) = launcher.launch(_params());

        assertEq(ticker, keccak256("ABC"));
        assertEq(registry.token(ticker), token);
        assertEq(registry.beneficiary(ticker), king);
        assertEq(IERC20Metadata(token).name(), "Alphabet");
        assertEq(IERC20Metadata(token).symbol(), "ABC");
        assertEq(IERC20Metadata(token).decimals(), 18);
        assertEq(IERC20Metadata(token).totalSupply(), 1e27);
        _assertPool(ticker, OPENING_TICK, 250, 1e27, true);
    }

    function testFuzz_launchedPoolSellsItsSupplyAndBuysItBack(uint256 supply, int24 steps, uint256 ethIn) public {
        LaunchParams memory params = _params();
        params.supply = bound(supply, 1e18, launcher.MAX_SUPPLY());
        params.openingTick = int24(bound(steps, 0, 2000)) * 200;
        (bytes32 ticker, address token) = launcher.launch(params);
        _assertPool(ticker, params.openingTick, 250, params.supply, true);

        IERC20Metadata(token).approve(address(swapRouter), type(uint256).max);
        ethIn = bound(ethIn, 1e9, 1000 ether);
        uint256 bought = buy(launcher.poolKey(token), ethIn);
        assertLt(bought, params.supply);
        assertLt(sell(launcher.poolKey(token), bought), ethIn);
    }

    function test_launchRefusesBadNamesAndSymbols() public {
        LaunchParams memory params = _params();
        params.name = "";
        _assertRefused(params, IThroneLauncher.InvalidName.selector);
        params.name = string(new bytes(65));
        _assertRefused(params, IThroneLauncher.InvalidName.selector);
        params.name = string(new bytes(64));
        params.symbol = "$ABC";
        _assertRefused(params, IThroneLauncher.InvalidSymbol.selector);
        params.symbol = "ABCDEFGHIJKLMNOPQ";
        _assertRefused(params, IThroneLauncher.InvalidSymbol.selector);
        params.symbol = "direct";
        _assertRefused(params, IThroneRegistry.TickerTaken.selector);
        params.symbol = "ABCDEFGHIJKLMNOP";
        launcher.launch(params);
    }

    function test_launchRefusesBadNumbers() public {
        LaunchParams memory params = _params();
        params.cutBps = 501;
        _assertRefused(params, ICrownHook.CutTooHigh.selector);
        params = _params();
        params.beneficiary = address(0);
        _assertRefused(params, IThroneRegistry.ZeroAddress.selector);

        _assertRefused(_params(0, 0), IThroneLauncher.InvalidAmount.selector);
        _assertRefused(_params(1e33 + 1, 0), IThroneLauncher.InvalidAmount.selector);
        _assertRefused(_params(1e27, 100), IThroneLauncher.InvalidTick.selector);
        _assertRefused(_params(1e27, -887_200), IThroneLauncher.InvalidTick.selector);
        _assertRefused(_params(1e27, 887_400), IThroneLauncher.InvalidTick.selector);
        _assertRefused(_params(1, 200), IThroneLauncher.InvalidLiquidity.selector);
        _assertRefused(_params(1e33, -73_000), IThroneLauncher.InvalidLiquidity.selector);
    }

    function test_launchAcceptsTheExtremes() public {
        LaunchParams[4] memory extremes =
            [_params(1e33, -72_800), _params(1e33, 887_200), _params(1, -887_000), _params(1, 0)];
        for (uint256 i; i < extremes.length; ++i) {
            extremes[i].symbol = vm.toString(i);
            (bytes32 ticker,) = launcher.launch(extremes[i]);
            _assertPool(ticker, extremes[i].openingTick, 250, extremes[i].supply, true);
        }
    }

    function test_launchLiquidityCannotBeRemoved() public {
        (bytes32 ticker, PoolKey memory key) = launch("ABC", king);
        buy(key, 5 ether);
        dethrone(ticker, heir);
        uint128 liquidity = launcher.lockedLiquidity(ticker).liquidity;

        // Positions belong to whoever called the PoolManager, so anyone else finds its own empty.
        vm.expectRevert(SafeCast.SafeCastOverflow.selector);
        vm.prank(king);
        liquidityRouter.modifyLiquidity(key, ModifyLiquidityParams(-887_200, OPENING_TICK, -1, 0), "");
        // The launcher's one call to modifyLiquidity adds, and is reached only by opening a pool.
        vm.expectRevert(IThroneLauncher.NotPoolManager.selector);
        IUnlockCallback(address(launcher)).unlockCallback("");
        vm.expectRevert(ICrownHook.TickerHasPool.selector);
        vm.prank(heir);
        launcher.openPool(ticker, OPENING_TICK, 1e18);

        assertEq(manager.getLiquidity(key.toId()), liquidity);
    }

    function test_initialisingThePredictedKeyCannotBlockALaunch() public {
        PoolKey memory key =
            launcher.poolKey(vm.computeCreateAddress(address(launcher), vm.getNonce(address(launcher))));
        vm.expectRevert();
        manager.initialize(key, SQRT_PRICE_1_1);
        (bytes32 ticker,) = launcher.launch(_params());
        assertEq(hook.tickerOf(key.toId()), ticker);
        _assertPool(ticker, OPENING_TICK, 250, 1e27, true);
    }

    function test_pricePushedOutOfRangeDoesNotChangeTheFirstBuy() public {
        (, PoolKey memory key) = launch("ABC", king);
        uint256 start = vm.snapshotState();
        uint256 undisturbed = buy(key, 1 ether);
        vm.revertToState(start);

        assertEq(sell(key, 1e18), 0);
        (uint160 price,,,) = manager.getSlot0(key.toId());
        assertEq(price, TickMath.MAX_SQRT_PRICE - 1);
        assertEq(buy(key, 1 ether), undisturbed);
    }

    /* A DIRECTLY REGISTERED TOKEN */

    function test_holderOpensThePoolWithLockedSeed() public {
        PoolKey memory key = launcher.poolKey(address(directToken));
        vm.expectEmit(address(launcher));
        emit IThroneLauncher.LiquidityLocked(direct, key.toId(), 0, 1e24 + 54_407, 1e24, time());
        _openDirect();
        _assertPool(direct, 0, 100, 1e24, false);

        vm.expectRevert(ICrownHook.TickerHasPool.selector);
        _openDirect();
    }

    function test_onlyTheHolderOpensThePool() public {
        vm.expectRevert(IThroneLauncher.NotHolder.selector);
        launcher.openPool(direct, 0, 1e18);
        vm.expectRevert(IThroneLauncher.NotHolder.selector);
        launcher.openPool(keccak256("NONE"), 0, 1e18);
        dethrone(direct, heir);
        vm.expectRevert(IThroneLauncher.NotHolder.selector);
        _openDirect();
    }

    function test_poolDoesNotOpenDuringAChallenge() public {
        uint256 id = open(direct, alice, heir);
        skip(96 hours);
        vm.expectRevert(IThroneLauncher.ChallengeAlreadyLive.selector);
        _openDirect();
        registry.finalize(id);
        _openDirect();
    }

    function test_taxedSeedLocksWhatArrived() public {
        directToken.setTax(1000);
        _openDirect();
        _assertPool(direct, 0, 100, 0.9e24, false);
    }

    function test_seedTokenCannotMoveTheOpeningPrice() public {
        SwapParams memory push = SwapParams(true, -1, SQRT_PRICE_1_1 / 2);
        directToken.callOnTransfer(
            address(manager), abi.encodeCall(manager.swap, (launcher.poolKey(address(directToken)), push, ""))
        );
        _openDirect();
        assertFalse(directToken.callbackSucceeded());
        _assertPool(direct, 0, 100, 1e24, false);
    }

    function _openDirect() private {
        vm.prank(king);
        launcher.openPool(direct, 0, 1e24);
    }

    function _params() private view returns (LaunchParams memory) {
        return _params(1e27, OPENING_TICK);
    }

    function _params(uint256 supply, int24 tick) private view returns (LaunchParams memory) {
        return LaunchParams("Alphabet", "abc", supply, tick, 250, king);
    }

    function _assertRefused(LaunchParams memory params, bytes4 reason) private {
        vm.expectRevert(reason);
        launcher.launch(params);
    }

    function _assertPool(bytes32 ticker, int24 tick, uint16 cutBps, uint256 amount, bool launched) private view {
        address token = registry.token(ticker);
        PoolKey memory key = launcher.poolKey(token);
        assertEq(abi.encode(key), abi.encode(ETH, token, 0, 200, hook));
        assertEq(IERC20Metadata(token).balanceOf(address(manager)), amount);
        assertEq(IERC20Metadata(token).balanceOf(address(launcher)), 0);

        (uint160 price,,,) = manager.getSlot0(key.toId());
        assertEq(price, TickMath.getSqrtPriceAtTick(tick));
        (, uint16 poolCut) = hook.poolOf(ticker);
        assertEq(poolCut, cutBps);

        (uint128 liquidity,,) = manager.getPositionInfo(key.toId(), address(launcher), -887_200, tick, 0);
        assertGt(liquidity, 0);
        assertEq(
            abi.encode(launcher.lockedLiquidity(ticker)),
            abi.encode(LockedLiquidity(liquidity, -887_200, tick, launched, amount))
        );
    }
}
