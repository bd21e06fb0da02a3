// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ICrownHook} from "./ICrownHook.sol";
import {IThroneRegistry} from "./IThroneRegistry.sol";

struct LaunchParams {
    // 1 to `MAX_NAME_LENGTH` bytes.
    string name;
    // 1 to 16 letters and digits; the token gets it in upper case.
    string symbol;
    // In base units (18 decimals), at most `MAX_SUPPLY`.
    uint256 supply;
    // The pool opens at 1.0001^tick token units per wei. A multiple of 200 in (-887200, 887200].
    int24 openingTick;
    uint16 cutBps;
    address beneficiary;
}

/// @notice The position that nobody can withdraw. All zero if the ticker has no pool.
struct LockedLiquidity {
    uint128 liquidity;
    int24 tickLower;
    // The opening tick. Buying moves the price down from it.
    int24 tickUpper;
    // True if the launcher made the token, false if it was registered directly.
    bool launched;
    // The tokens paid in at the opening. Less than one unit of liquidity's worth is lost to rounding.
    uint256 amount;
}

/// @title The hook's ownerless deployer
/// @notice Opens each ticker's one pool (ETH against the token, LP fee 0, tick spacing 200) with token-only liquidity
/// from the opening tick down to the lowest. The launcher owns that position and has no code to remove it.
/// @dev Safety assumes Uniswap's PoolManager. A directly registered token can still mint, tax, block or take back its
/// own balances, in the pool too.
interface IThroneLauncher {
    event Launched(bytes32 indexed ticker, address indexed token, address indexed creator, uint256 supply, uint64 time);
    event LiquidityLocked(
        bytes32 indexed ticker, PoolId indexed poolId, int24 openingTick, uint128 liquidity, uint256 amount, uint64 time
    );

    error NotPoolManager();
    error InvalidName();
    error InvalidSymbol();
    /// @notice The supply or the seed is zero or above `MAX_SUPPLY`.
    error InvalidAmount();
    error InvalidTick();
    /// @notice At this opening price the amount makes no liquidity, or more than a pool can hold.
    error InvalidLiquidity();
    error NotHolder();
    error ChallengeAlreadyLive();

    /// @notice Deploys a token, registers its ticker, opens its pool and locks the supply in it, less rounding.
    function launch(LaunchParams calldata params) external returns (bytes32 ticker, address token);

    /// @notice Opens the pool of a directly registered ticker at the default cut, and locks `amount` of the caller's
    /// tokens in it for good. Only for the holder, and not during a challenge. Approve the launcher first.
    /// @dev No minimum suits every token, so the seed may be dust, and it is all that the ticker will ever have locked.
    function openPool(bytes32 ticker, int24 openingTick, uint256 amount) external;

    function MAX_SUPPLY() external view returns (uint256);
    function MAX_NAME_LENGTH() external view returns (uint256);
    function POOL_MANAGER() external view returns (IPoolManager);
    function REGISTRY() external view returns (IThroneRegistry);
    function HOOK() external view returns (ICrownHook);

    /// @notice The key that the token's pool has, or will have.
    function poolKey(address token) external view returns (PoolKey memory);
    function lockedLiquidity(bytes32 ticker) external view returns (LockedLiquidity memory);
}
