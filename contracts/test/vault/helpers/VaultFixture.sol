// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {CustomRevert} from "@uniswap/v4-core/src/libraries/CustomRevert.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";
import {IntakeStandIn} from "../../../script/vault/standins/IntakeStandIn.sol";
import {PerkLauncher} from "../../../src/vault/PerkLauncher.sol";
import {PerkToken} from "../../../src/vault/PerkToken.sol";
import {PerkVaultHook} from "../../../src/vault/PerkVaultHook.sol";
import {UniswapTest} from "../../utils/UniswapTest.sol";
import {FaultyIMD} from "./FaultyIMD.sol";
import {VaultTrader} from "./VaultTrader.sol";

/// @notice A launched vault on the real PoolManager. The test contract owns the IMD stand-in and is the launch's
/// operator; `holder` has 10% of PERK and has approved the vault; `trader` has IMD and 1% of PERK.
abstract contract VaultFixture is UniswapTest {
    address internal constant DEAD = 0x000000000000000000000000000000000000dEaD;
    address internal constant INTAKE = 0xa43e6F75ee006411F79Ac1C84120606C2330DE82;
    bytes32 internal constant ACTION = 0x6f7261636c652e72657175657374406f7261636c652d31000000000000000000;
    string internal constant BODY = '{"v":1,"question":"How much did this vault burn in the window?"}';
    address internal constant HOOK = 0x44440000000000000000000000000000000020cC;

    FaultyIMD internal imd;
    IntakeStandIn internal intake;
    PerkLauncher internal launcher;
    PerkToken internal perk;
    PerkVaultHook internal vault;
    VaultTrader internal trader;
    PoolKey internal key;
    address internal holder = makeAddr("holder");

    function setUp() public virtual {
        vm.warp(1_800_000_000);
        deployContracts();
        launcher.launch(address(vault), holder);
        key = launcher.poolKey();

        trader = new VaultTrader(manager, address(imd));
        imd.mint(address(trader), 1e30);
        assertTrue(perk.transfer(address(trader), perk.balanceOf(address(this))));
        vm.prank(holder);
        perk.approve(address(vault), type(uint256).max);
    }

    /// @dev The live pool has PERK first. Suites that override this run with the other order.
    function imdIsCurrency0() internal pure virtual returns (bool) {
        return false;
    }

    function deployContracts() internal {
        deployUniswap();
        imd = FaultyIMD(imdIsCurrency0() ? address(0x10000) : address(type(uint160).max));
        deployCodeTo("FaultyIMD.sol:FaultyIMD", abi.encode(address(this)), address(imd));
        intake = IntakeStandIn(INTAKE);
        vm.etch(INTAKE, address(new IntakeStandIn()).code);
        intake.setPrice(ACTION, address(imd), 0.5e18);

        launcher = new PerkLauncher(manager, address(imd), address(this));
        perk = PerkToken(launcher.perk());
        vault = PerkVaultHook(HOOK);
        deployCodeTo("PerkVaultHook.sol:PerkVaultHook", abi.encode(manager, perk, imd, launcher, BODY), HOOK);
    }

    /// @param amount Negative for an exact input.
    function order(bool buying, int256 amount) internal pure returns (SwapParams memory) {
        bool zeroForOne = buying == imdIsCurrency0();
        return SwapParams(zeroForOne, amount, zeroForOne ? TickMath.MIN_SQRT_PRICE + 1 : TickMath.MAX_SQRT_PRICE - 1);
    }

    function trade(SwapParams memory params, VaultTrader.Style style) internal returns (int256 imdDelta) {
        BalanceDelta delta = trader.swap(key, params, style);
        return imdIsCurrency0() ? delta.amount0() : delta.amount1();
    }

    function buy(int256 imdIn) internal {
        trade(order(true, -imdIn), VaultTrader.Style.Plain);
    }

    function buyDeferring(int256 imdIn) internal {
        trade(order(true, -imdIn), VaultTrader.Style.Draining);
    }

    /// @dev Gives the manager IMD of its own, as other pools do on a live chain, so that fees are paid at once.
    function fundManager() internal {
        imd.mint(address(manager), 1e27);
    }

    function donate(uint256 amount) internal {
        imd.mint(address(vault), amount);
    }

    function expectHookRevert(bytes4 callback, bytes memory reason) internal {
        bytes memory details = abi.encodePacked(Hooks.HookCallFailed.selector);
        vm.expectRevert(abi.encodeWithSelector(CustomRevert.WrappedError.selector, vault, callback, reason, details));
    }

    function assertLedger(uint256 float, uint256 pending, uint256 owed, uint256 deferred, uint256 burned)
        internal
        view
    {
        assertEq(vault.floatBalance(), float, "float");
        assertEq(vault.pendingFloat(), pending, "pending");
        assertEq(vault.burnOwed(), owed, "burn owed");
        assertEq(vault.deferredBurn(), deferred, "deferred burn");
        assertEq(vault.burnDue(), owed - deferred, "burn due");
        assertEq(vault.totalBurned(), burned, "total burned");
        assertEq(imd.balanceOf(DEAD), burned, "IMD at the burn address");
    }
}
