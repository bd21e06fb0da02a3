// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {IThroneLauncher, LaunchParams} from "../../src/throne/interfaces/IThroneLauncher.sol";
import {IThroneLens} from "../../src/throne/interfaces/IThroneLens.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {UniswapTest} from "../utils/UniswapTest.sol";
import {MockToken} from "./mocks/MockToken.sol";

/// @notice The Throne on the real PoolManager, and the steps that its tests share.
/// @dev The rules' numbers are restated here, not read from the contracts. Tests import interfaces only and load the
/// code from artifacts, so a change to a contract recompiles no test.
abstract contract ThroneTest is UniswapTest {
    uint256 internal constant BOND = 0.01 ether;
    uint256 internal constant QUORUM = 0.05 ether;
    uint8 internal constant REIGNING = 0;
    uint8 internal constant CHALLENGER = 1;
    address internal constant TREASURY = 0xf19F11Dee16a341671E6Ed3e209b704C1Bbc3E57;
    address internal constant ETH = address(0);
    int24 internal constant OPENING_TICK = 184_200;
    /// @dev Its first creation has the address bits 0x1044.
    address private constant LAUNCHER_ADDRESS = 0x1A0000000000000000000000000000000010c252;

    IThroneRegistry internal registry;
    IThroneLauncher internal launcher;
    ICrownHook internal hook;

    address internal king = wallet("king");
    address internal heir = wallet("heir");
    address internal alice = wallet("alice");
    address internal bob = wallet("bob");
    address internal carol = wallet("carol");

    function deployThrone(uint32 minReign) internal {
        vm.warp(1_800_000_000);
        deployUniswap();
        registry = deployRegistry(minReign);
        vm.setNonce(LAUNCHER_ADDRESS, 1);
        deployCodeTo("ThroneLauncher.sol:ThroneLauncher", abi.encode(manager, registry), LAUNCHER_ADDRESS);
        launcher = IThroneLauncher(LAUNCHER_ADDRESS);
        hook = launcher.HOOK();
    }

    function deployRegistry(uint32 minReign) internal returns (IThroneRegistry) {
        return IThroneRegistry(deployCode("ThroneRegistry.sol:ThroneRegistry", abi.encode(minReign)));
    }

    function deployLens() internal returns (IThroneLens) {
        return IThroneLens(deployCode("ThroneLens.sol:ThroneLens", abi.encode(launcher)));
    }

    function wallet(string memory name) internal returns (address account) {
        account = makeAddr(name);
        vm.deal(account, 1000 ether);
    }

    /// @dev The optimizer may reuse `block.timestamp` across a warp.
    function time() internal view returns (uint64) {
        return uint64(vm.getBlockTimestamp());
    }

    /* TICKERS */

    function register(string memory symbol, address holder) internal returns (bytes32 ticker, MockToken token) {
        ticker = keccak256(bytes(symbol));
        token = new MockToken(symbol);
        registry.registerTicker(ticker, address(token), holder);
        token.mint(address(this), 1e30);
        token.approve(address(swapRouter), type(uint256).max);
        token.approve(address(liquidityRouter), type(uint256).max);
    }

    function launch(string memory symbol, address holder) internal returns (bytes32 ticker, PoolKey memory key) {
        address token;
        (ticker, token) = launcher.launch(LaunchParams("Launched", symbol, 1e27, OPENING_TICK, 100, holder));
        IERC20(token).approve(address(swapRouter), type(uint256).max);
        key = launcher.poolKey(token);
    }

    function referenceKey(address token, address hooks) internal pure returns (PoolKey memory) {
        return PoolKey(Currency.wrap(ETH), Currency.wrap(token), 3000, 60, IHooks(hooks));
    }

    /// @notice Opens the pool of the known answers: price 1, LP fee 0.3%, liquidity 1e20 over the whole range.
    function openReferencePool(bytes32 ticker, uint16 cutBps) internal returns (PoolKey memory key) {
        key = referenceKey(registry.token(ticker), address(hook));
        vm.prank(address(launcher));
        hook.registerPool(key, ticker, cutBps);
        fillPool(key);
    }

    function openHooklessTwin(PoolKey memory hooked) internal returns (PoolKey memory key) {
        key = referenceKey(tokenOf(hooked), address(0));
        fillPool(key);
    }

    function fillPool(PoolKey memory key) internal {
        vm.prank(address(launcher));
        manager.initialize(key, SQRT_PRICE_1_1);
        liquidityRouter.modifyLiquidity{value: 100 ether}(key, ModifyLiquidityParams(-887_220, 887_220, 1e20, 0), "");
    }

    function tokenOf(PoolKey memory key) internal pure returns (address) {
        return Currency.unwrap(key.currency1);
    }

    /* SWAPS */

    function buy(PoolKey memory key, uint256 ethIn) internal returns (uint256 tokenOut) {
        return uint128(swap(key, true, -int256(ethIn), ethIn).amount1());
    }

    function sell(PoolKey memory key, uint256 tokenIn) internal returns (uint256 ethOut) {
        return uint128(swap(key, false, -int256(tokenIn), 0).amount0());
    }

    function claimFees(address holder, address currency) internal returns (uint256) {
        vm.prank(holder);
        return hook.claim(currency);
    }

    /* CHALLENGES */

    function open(bytes32 ticker, address opener, address candidate) internal returns (uint256 id) {
        vm.prank(opener);
        return registry.openChallenge{value: BOND}(ticker, candidate);
    }

    function stake(uint256 id, address staker, uint8 side, uint256 amount) internal {
        vm.prank(staker);
        registry.stake{value: amount}(id, side);
    }

    function waitAndFinalize(uint256 id) internal {
        uint64 finalizableAt = registry.challengeInfo(id).finalizableAt;
        if (time() < finalizableAt) vm.warp(finalizableAt);
        registry.finalize(id);
    }

    /// @notice Claims, and returns the ETH that arrived after checking it against the preview and the return value.
    function claimStake(uint256 id, address staker) internal returns (uint256 received) {
        uint256 preview = registry.claimable(id, staker);
        uint256 before = staker.balance;
        vm.prank(staker);
        uint256 returned = registry.claimStake(id);
        received = staker.balance - before;
        assertEq(received, preview, "claimable");
        assertEq(received, returned, "return value");
    }

    /// @notice The settlement rule, arranged differently from the contract's.
    function payoutByFormula(uint256 won, uint256 lost, uint256 winning, uint256 losing)
        internal
        pure
        returns (uint256)
    {
        uint256 reward = winning == 0 ? 0 : won * (losing / 10) / winning;
        uint256 refund = losing == 0 ? 0 : lost * ((4 * losing + 4) / 5) / losing;
        return won + reward + refund;
    }

    /// @notice Has alice open a challenge that nobody opposes and fund it to quorum.
    function openWinning(bytes32 ticker, address candidate) internal returns (uint256 id) {
        id = open(ticker, alice, candidate);
        stake(id, alice, CHALLENGER, QUORUM - BOND);
    }

    function dethrone(bytes32 ticker, address candidate) internal returns (uint256 id) {
        id = openWinning(ticker, candidate);
        waitAndFinalize(id);
    }
}
