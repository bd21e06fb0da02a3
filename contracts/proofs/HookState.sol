// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ICrownHook} from "../src/throne/interfaces/ICrownHook.sol";
import {RegistryState} from "./RegistryState.sol";

/// @notice The ticker A with a token as `launch` makes them, and the hook on the real PoolManager.
/// @dev The proof deploys the hook, so it has the launcher's right to open pools.
abstract contract HookState is RegistryState {
    address internal constant HOOK = address(0x101044);
    ICrownHook internal constant hook = ICrownHook(HOOK);

    function deployHook() internal {
        deployRegistry();
        deploy("ThroneToken", abi.encode("A", "A", 1e27), TOKEN);
        registry.registerTicker(TICKER, TOKEN, KING);
        deploy("PoolManager", abi.encode(address(this)), MANAGER);
        deploy("CrownHook", abi.encode(MANAGER, REGISTRY), HOOK);
    }

    function poolKey() internal pure returns (PoolKey memory) {
        return PoolKey(Currency.wrap(ETH), Currency.wrap(TOKEN), 0, 200, IHooks(HOOK));
    }

    function openPool(uint16 cutBps) internal {
        accepted(address(this), HOOK, 0, abi.encodeCall(ICrownHook.registerPool, (poolKey(), TICKER, cutBps)));
        succeeds(address(this), MANAGER, abi.encodeCall(IPoolManager.initialize, (poolKey(), 2 ** 96)));
    }
}
