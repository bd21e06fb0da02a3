// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {IThroneRegistry} from "./IThroneRegistry.sol";

/// @title The Uniswap v4 hook that pays a ticker's holder
/// @notice Takes a cut of each swap's unspecified currency (the output of an exact-input swap, the input of an
/// exact-output one), rounded down, and books it to the ticker's beneficiary, who pulls it. ETH is address zero.
/// @dev Safety assumes Uniswap's PoolManager. The split by reign also assumes that a reign lasts at least 96 hours,
/// which the registry ensures. Liveness of swaps assumes nothing of the registry or the beneficiary. It does assume
/// that a swap can pay for the ticks it crosses: anyone can add dust positions, and only swaps with a price limit get
/// past a great many. Liveness of a claim assumes that its currency can be transferred; a token that cannot harms only
/// claims in that token.
interface ICrownHook {
    event PoolOpened(bytes32 indexed ticker, PoolId indexed poolId, uint16 cutBps, uint64 time);
    /// @param total `crownPaid(ticker, currency)` after this swap, so two logs give the income between them.
    event CrownAccrued(bytes32 indexed ticker, address currency, uint256 amount, uint256 total, uint64 time);
    /// @notice The registry gave no usable beneficiary, so the trader kept `amount`.
    event CutSkipped(bytes32 indexed ticker, address indexed currency, uint256 amount, uint64 time);
    event CrownClaimed(address indexed beneficiary, address indexed currency, address to, uint256 amount, uint64 time);

    error NotPoolManager();
    error NotDeployer();
    error WrongHook();
    error CutTooHigh();
    error TokenNotInPool();
    error TickerHasPool();
    error PoolAlreadyRegistered();
    error PoolNotRegistered();
    error ZeroAddress();
    error NothingToClaim();
    /// @notice The recipient refused the ETH. Nothing was claimed.
    error TransferFailed();

    /// @notice Names the ticker's one pool and its cut, before the deployer initialises it. Only for `DEPLOYER`.
    function registerPool(PoolKey calldata key, bytes32 ticker, uint16 cutBps) external;

    /// @notice Pays the caller all that it is owed in `currency`, from every throne it holds or held.
    /// @dev Opens its own PoolManager unlock, so it cannot be called from inside another.
    /// @return amount What was taken off the books. A token that taxes transfers delivers less.
    function claim(address currency) external returns (uint256 amount);

    /// @notice As `claim`, but pays `to`.
    function claimTo(address currency, address to) external returns (uint256 amount);

    function DEFAULT_CUT_BPS() external view returns (uint16);
    function MAX_CUT_BPS() external view returns (uint16);
    function POOL_MANAGER() external view returns (IPoolManager);
    function REGISTRY() external view returns (IThroneRegistry);
    /// @notice The only address that can register and initialise pools: the launcher.
    function DEPLOYER() external view returns (address);

    /// @notice The ticker of an initialised pool, or zero.
    function tickerOf(PoolId poolId) external view returns (bytes32);

    /// @notice The ticker's pool and its cut in basis points, or zeros.
    function poolOf(bytes32 ticker) external view returns (PoolId poolId, uint16 cutBps);

    /// @notice What `beneficiary` can claim in `currency`.
    function crownOwed(address beneficiary, address currency) external view returns (uint256);

    /// @notice All that the ticker's pool has accrued in `currency`, claimed or not.
    function crownPaid(bytes32 ticker, address currency) external view returns (uint256);

    /// @notice The part of `crownPaid` that has been claimed. Reads every term; `crownUnclaimed` does so in pages.
    function crownClaimed(bytes32 ticker, address currency) external view returns (uint256);

    /// @notice The number of terms: runs of accruals to one holder with no pause of 96 hours.
    function termCount(bytes32 ticker, address currency) external view returns (uint256);

    /// @notice The part of `crownPaid` still unclaimed from up to `limit` terms, from index `start`.
    function crownUnclaimed(bytes32 ticker, address currency, uint256 start, uint256 limit)
        external
        view
        returns (uint256);

    /// @notice What accrued in `currency` during the reign with this index in the registry's dynasty log.
    function reignEarnings(bytes32 ticker, uint256 index, address currency) external view returns (uint256);
}
