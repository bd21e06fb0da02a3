// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";

import {Deploy} from "../../script/throne/Deploy.s.sol";
import {ICrownHook} from "../../src/throne/interfaces/ICrownHook.sol";
import {IThroneLens, TickerPage} from "../../src/throne/interfaces/IThroneLens.sol";
import {IThroneRegistry} from "../../src/throne/interfaces/IThroneRegistry.sol";
import {UniswapTest} from "../utils/UniswapTest.sol";

contract DeployTest is UniswapTest {
    Deploy private script;
    address private payer = makeAddr("payer");

    function setUp() public {
        deployUniswap();
        script = new Deploy();
    }

    function test_demoLaunchesThroneWithTheRegistry() public {
        Deploy.Addresses memory at = script.deploy(address(manager), 0, payer);
        assertEq(uint160(at.hook) & 0x3fff, 0x1044);
        assertEq(ICrownHook(at.hook).DEPLOYER(), at.launcher);

        TickerPage memory page = IThroneLens(at.lens).tickerPage("throne", address(0), 10);
        assertEq(page.context.minReign, 0);
        assertEq(page.info.index, 0);
        assertEq(page.info.holder, payer);
        assertEq(page.token.name, "Throne Demo");
        assertEq(page.token.symbol, "THRONE");
        assertEq(page.pool.cutBps, 100);
        assertEq(IERC20Metadata(page.info.token).balanceOf(address(manager)), 1e27);

        uint256 bought = uint128(swap(page.pool.key, true, -1 ether, 1 ether).amount1());
        uint256 cut = ICrownHook(at.hook).crownOwed(payer, page.info.token);
        assertGt(cut, 0);
        assertEq(cut, (bought + cut) / 100);
    }

    function test_productionLaunchesNothing() public {
        IThroneRegistry registry = IThroneRegistry(script.deploy(address(manager), 7 days, address(0)).registry);
        assertEq(registry.MIN_REIGN(), 7 days);
        assertEq(registry.tickerCount(), 0);
    }

    function test_secondRunDeploysNothing() public {
        Deploy.Addresses memory first = script.deploy(address(manager), 0, payer);
        uint64 creations = vm.getNonce(CREATE2_FACTORY);
        assertEq(abi.encode(script.deploy(address(manager), 0, payer)), abi.encode(first));
        assertEq(vm.getNonce(CREATE2_FACTORY), creations);
    }

    function test_refusesAPoolManagerWithoutCode() public {
        vm.expectRevert("POOL_MANAGER has no code on this chain");
        script.deploy(payer, 0, payer);
    }
}
