// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {FixedPoint96} from "@uniswap/v4-core/src/libraries/FixedPoint96.sol";
import {FullMath} from "@uniswap/v4-core/src/libraries/FullMath.sol";
import {SafeCast} from "@uniswap/v4-core/src/libraries/SafeCast.sol";
import {TickMath} from "@uniswap/v4-core/src/libraries/TickMath.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency, CurrencyLibrary} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {ModifyLiquidityParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {CrownHook} from "./CrownHook.sol";
import {ThroneToken} from "./ThroneToken.sol";
import {ICrownHook} from "./interfaces/ICrownHook.sol";
import {IThroneLauncher, LaunchParams, LockedLiquidity} from "./interfaces/IThroneLauncher.sol";
import {IThroneRegistry, Status, TickerInfo} from "./interfaces/IThroneRegistry.sol";
import {Symbols} from "./libraries/Symbols.sol";

/// @notice See `IThroneLauncher`.
contract ThroneLauncher is IThroneLauncher, IUnlockCallback {
    using SafeCast for uint256;
    using SafeERC20 for IERC20;

    /// @dev A pool to open. `payer` is the launcher itself for a token that it has just made.
    struct Opening {
        bytes32 ticker;
        address token;
        address payer;
        uint256 amount;
        int24 tick;
        uint16 cutBps;
    }

    /// @dev 10^15 whole tokens, which fit one position at any opening tick from 0 up.
    uint256 public constant MAX_SUPPLY = 1e33;
    uint256 public constant MAX_NAME_LENGTH = 64;
    /// @dev The locked position could never collect an LP fee.
    uint24 private constant LP_FEE = 0;
    int24 private constant TICK_SPACING = 200;
    int24 private constant MAX_TICK = 887_200;
    int24 private constant MIN_TICK = -MAX_TICK;
    /// @dev The PoolManager's limit for one tick at this spacing.
    uint256 private constant MAX_LIQUIDITY = type(uint128).max / 8874;

    IPoolManager public immutable POOL_MANAGER;
    IThroneRegistry public immutable REGISTRY;
    ICrownHook public immutable HOOK;

    mapping(bytes32 ticker => LockedLiquidity) private _locked;

    /// @dev Reverts unless this contract's first creation lands on an address with the hook's permission bits.
    constructor(IPoolManager poolManager, IThroneRegistry registry) {
        POOL_MANAGER = poolManager;
        REGISTRY = registry;
        HOOK = new CrownHook(poolManager, registry);
    }

    /// @inheritdoc IThroneLauncher
    function launch(LaunchParams calldata params) external returns (bytes32 ticker, address token) {
        if (bytes(params.name).length == 0 || bytes(params.name).length > MAX_NAME_LENGTH) revert InvalidName();
        bytes16 symbol = Symbols.pack(params.symbol);
        if (symbol == 0) revert InvalidSymbol();

        ticker = Symbols.toTicker(symbol);
        token = address(new ThroneToken(params.name, Symbols.toString(symbol), params.supply));
        REGISTRY.registerTicker(ticker, token, params.beneficiary);
        emit Launched(ticker, token, msg.sender, params.supply, uint64(block.timestamp));
        _open(Opening(ticker, token, address(this), params.supply, params.openingTick, params.cutBps));
    }

    /// @inheritdoc IThroneLauncher
    function openPool(bytes32 ticker, int24 openingTick, uint256 amount) external {
        TickerInfo memory info = REGISTRY.tickerInfo(ticker);
        if (msg.sender != info.holder) revert NotHolder();
        if (REGISTRY.challengeInfo(info.latestChallengeId).status == Status.Live) revert ChallengeAlreadyLive();
        _open(Opening(ticker, info.token, msg.sender, amount, openingTick, HOOK.DEFAULT_CUT_BPS()));
    }

    /// @notice Pays for, initialises and fills the pool that `_open` asked for.
    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        if (msg.sender != address(POOL_MANAGER)) revert NotPoolManager();
        Opening memory opening = abi.decode(data, (Opening));
        PoolKey memory key = poolKey(opening.token);

        // The token's code runs before the pool exists, so it cannot move the opening price.
        uint256 paid = _pay(opening);
        uint160 sqrtPrice = TickMath.getSqrtPriceAtTick(opening.tick);
        uint256 liquidity = FullMath.mulDiv(paid, FixedPoint96.Q96, sqrtPrice - TickMath.getSqrtPriceAtTick(MIN_TICK));
        if (liquidity == 0 || liquidity > MAX_LIQUIDITY) revert InvalidLiquidity();

        POOL_MANAGER.initialize(key, sqrtPrice);
        (BalanceDelta delta,) = POOL_MANAGER.modifyLiquidity(
            key, ModifyLiquidityParams(MIN_TICK, opening.tick, liquidity.toInt256(), 0), ""
        );
        // Liquidity rounds down. The remainder, worth less than one unit of it, stays in the PoolManager.
        POOL_MANAGER.clear(key.currency1, paid - uint128(-delta.amount1()));

        bool launched = opening.payer == address(this);
        _locked[opening.ticker] = LockedLiquidity(liquidity.toUint128(), MIN_TICK, opening.tick, launched, paid);
        emit LiquidityLocked(
            opening.ticker, key.toId(), opening.tick, liquidity.toUint128(), paid, uint64(block.timestamp)
        );
        return "";
    }

    /// @inheritdoc IThroneLauncher
    function poolKey(address token) public view returns (PoolKey memory) {
        return PoolKey(CurrencyLibrary.ADDRESS_ZERO, Currency.wrap(token), LP_FEE, TICK_SPACING, IHooks(address(HOOK)));
    }

    /// @inheritdoc IThroneLauncher
    function lockedLiquidity(bytes32 ticker) external view returns (LockedLiquidity memory) {
        return _locked[ticker];
    }

    function _open(Opening memory opening) private {
        if (opening.amount == 0 || opening.amount > MAX_SUPPLY) revert InvalidAmount();
        if (opening.tick <= MIN_TICK || opening.tick > MAX_TICK || opening.tick % TICK_SPACING != 0) {
            revert InvalidTick();
        }
        HOOK.registerPool(poolKey(opening.token), opening.ticker, opening.cutBps);
        POOL_MANAGER.unlock(abi.encode(opening));
    }

    /// @return paid What the PoolManager received, which a taxing token makes less than what was sent.
    function _pay(Opening memory opening) private returns (uint256 paid) {
        IERC20 token = IERC20(opening.token);
        POOL_MANAGER.sync(Currency.wrap(opening.token));
        if (opening.payer == address(this)) token.safeTransfer(address(POOL_MANAGER), opening.amount);
        else token.safeTransferFrom(opening.payer, address(POOL_MANAGER), opening.amount);
        return POOL_MANAGER.settle();
    }
}
