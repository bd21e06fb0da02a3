// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {IPoolManager} from "@uniswap/v4-core/src/interfaces/IPoolManager.sol";
import {IUnlockCallback} from "@uniswap/v4-core/src/interfaces/callback/IUnlockCallback.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {SafeCast} from "@uniswap/v4-core/src/libraries/SafeCast.sol";
import {BalanceDelta} from "@uniswap/v4-core/src/types/BalanceDelta.sol";
import {Currency} from "@uniswap/v4-core/src/types/Currency.sol";
import {PoolId} from "@uniswap/v4-core/src/types/PoolId.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";
import {SwapParams} from "@uniswap/v4-core/src/types/PoolOperation.sol";

import {ICrownHook} from "./interfaces/ICrownHook.sol";
import {IThroneRegistry, Reign} from "./interfaces/IThroneRegistry.sol";
import {BoundedRead} from "./libraries/BoundedRead.sol";
import {Book, CrownBook, Ledger} from "./libraries/CrownBook.sol";

/// @dev The low 14 bits of the hook's address, 0x1044.
uint160 constant CROWN_HOOK_FLAGS =
    Hooks.AFTER_INITIALIZE_FLAG | Hooks.AFTER_SWAP_FLAG | Hooks.AFTER_SWAP_RETURNS_DELTA_FLAG;

/// @notice See `ICrownHook`.
contract CrownHook is ICrownHook, IUnlockCallback {
    using CrownBook for Book;
    using CrownBook for Ledger;
    using SafeCast for uint256;

    struct Pool {
        PoolId poolId;
        uint16 cutBps;
    }

    uint16 public constant DEFAULT_CUT_BPS = 100;
    uint16 public constant MAX_CUT_BPS = 500;
    uint256 private constant BPS = 10_000;
    /// @dev A trader cannot dodge the cut by starving this read. A read that runs out of gas below the cap leaves the
    /// hook under 1/63 of it, 1,588 gas, which does not pay for the `CutSkipped` log: the swap reverts.
    uint256 private constant REGISTRY_GAS = 100_000;
    /// @dev The most that the PoolManager burns or pays out in one call.
    uint256 private constant MAX_TAKE = uint128(type(int128).max);

    IPoolManager public immutable POOL_MANAGER;
    IThroneRegistry public immutable REGISTRY;
    address public immutable DEPLOYER;

    mapping(PoolId poolId => bytes32 ticker) public tickerOf;
    mapping(bytes32 ticker => Pool) public poolOf;
    mapping(PoolId poolId => bytes32 ticker) private _registered;
    mapping(address currency => Book) private _books;

    modifier onlyPoolManager() {
        if (msg.sender != address(POOL_MANAGER)) revert NotPoolManager();
        _;
    }

    constructor(IPoolManager poolManager, IThroneRegistry registry) {
        if (uint160(address(this)) & Hooks.ALL_HOOK_MASK != CROWN_HOOK_FLAGS) {
            revert Hooks.HookAddressNotValid(address(this));
        }
        POOL_MANAGER = poolManager;
        REGISTRY = registry;
        DEPLOYER = msg.sender;
    }

    /// @dev ETH passes through on its way to a claimant. Any other ETH would be stranded.
    receive() external payable onlyPoolManager {}

    /* POOLS */

    /// @inheritdoc ICrownHook
    function registerPool(PoolKey calldata key, bytes32 ticker, uint16 cutBps) external {
        if (msg.sender != DEPLOYER) revert NotDeployer();
        if (address(key.hooks) != address(this)) revert WrongHook();
        if (cutBps > MAX_CUT_BPS) revert CutTooHigh();
        Currency token = Currency.wrap(REGISTRY.token(ticker));
        if (token.isAddressZero() || !(token == key.currency0 || token == key.currency1)) revert TokenNotInPool();
        if (PoolId.unwrap(poolOf[ticker].poolId) != 0) revert TickerHasPool();
        PoolId poolId = key.toId();
        if (_registered[poolId] != 0) revert PoolAlreadyRegistered();

        _registered[poolId] = ticker;
        poolOf[ticker] = Pool(poolId, cutBps);
    }

    /// @notice See `IHooks`. Reverting here undoes an initialisation by anyone but the deployer.
    function afterInitialize(address sender, PoolKey calldata key, uint160, int24)
        external
        onlyPoolManager
        returns (bytes4)
    {
        if (sender != DEPLOYER) revert NotDeployer();
        PoolId poolId = key.toId();
        bytes32 ticker = _registered[poolId];
        if (ticker == 0) revert PoolNotRegistered();

        uint16 cutBps = poolOf[ticker].cutBps;
        tickerOf[poolId] = ticker;
        // A copy in each ledger spares every swap a storage read.
        _books[Currency.unwrap(key.currency0)].ledgers[ticker].cutBps = cutBps;
        _books[Currency.unwrap(key.currency1)].ledgers[ticker].cutBps = cutBps;
        emit PoolOpened(ticker, poolId, cutBps, uint64(block.timestamp));
        return IHooks.afterInitialize.selector;
    }

    /* SWAPS */

    /// @notice See `IHooks`. Returns the cut as the hook's delta.
    function afterSwap(address, PoolKey calldata key, SwapParams calldata params, BalanceDelta delta, bytes calldata)
        external
        onlyPoolManager
        returns (bytes4, int128)
    {
        bool unspecifiedIsOne = (params.amountSpecified < 0) == params.zeroForOne;
        (Currency currency, int256 filled) =
            unspecifiedIsOne ? (key.currency1, delta.amount1()) : (key.currency0, delta.amount0());
        uint256 cut = _takeCut(tickerOf[key.toId()], currency, uint256(filled < 0 ? -filled : filled));
        return (IHooks.afterSwap.selector, cut.toInt128());
    }

    /// @dev Calls only the registry, statically, and the PoolManager. Never the beneficiary or the token.
    function _takeCut(bytes32 ticker, Currency currency, uint256 filled) private returns (uint256 cut) {
        Book storage book = _books[Currency.unwrap(currency)];
        Ledger storage ledger = book.ledgers[ticker];
        cut = filled * ledger.cutBps / BPS;
        if (cut == 0) return 0;

        (, uint256 answer) =
            BoundedRead.word(address(REGISTRY), abi.encodeCall(IThroneRegistry.beneficiary, (ticker)), REGISTRY_GAS);
        if (answer == 0 || answer > type(uint160).max) {
            emit CutSkipped(ticker, Currency.unwrap(currency), cut, uint64(block.timestamp));
            return 0;
        }

        POOL_MANAGER.mint(address(this), currency.toId(), cut);
        uint256 total = book.accrue(ledger, address(answer.toUint160()), cut.toUint128());
        emit CrownAccrued(ticker, Currency.unwrap(currency), cut, total, uint64(block.timestamp));
    }

    /* CLAIMS */

    /// @inheritdoc ICrownHook
    function claim(address currency) external returns (uint256 amount) {
        return claimTo(currency, msg.sender);
    }

    /// @inheritdoc ICrownHook
    function claimTo(address currency, address to) public returns (uint256 amount) {
        if (to == address(0)) revert ZeroAddress();
        amount = _books[currency].withdraw(msg.sender);
        if (amount == 0) revert NothingToClaim();
        emit CrownClaimed(msg.sender, currency, to, amount, uint64(block.timestamp));

        // The recipient is paid after the unlock has closed, so it cannot leave a debt in it.
        uint256 received = abi.decode(POOL_MANAGER.unlock(abi.encode(currency, amount)), (uint256));
        if (currency != address(0)) SafeERC20.safeTransfer(IERC20(currency), to, received);
        else if (!LowLevelCall.callNoReturn(to, received, "")) revert TransferFailed();
    }

    /// @notice Redeems a claim. Returns what arrived, which a taxing token makes less than what was redeemed.
    function unlockCallback(bytes calldata data) external onlyPoolManager returns (bytes memory) {
        (Currency currency, uint256 left) = abi.decode(data, (Currency, uint256));
        uint256 before = currency.balanceOfSelf();
        while (left != 0) {
            uint256 part = left < MAX_TAKE ? left : MAX_TAKE;
            POOL_MANAGER.burn(address(this), currency.toId(), part);
            POOL_MANAGER.take(currency, address(this), part);
            left -= part;
        }
        return abi.encode(currency.balanceOfSelf() - before);
    }

    /* VIEWS */

    /// @inheritdoc ICrownHook
    function crownOwed(address beneficiary, address currency) external view returns (uint256) {
        return _books[currency].balances[beneficiary].owed;
    }

    /// @inheritdoc ICrownHook
    function crownPaid(bytes32 ticker, address currency) public view returns (uint256) {
        return _books[currency].ledgers[ticker].total;
    }

    /// @inheritdoc ICrownHook
    function crownClaimed(bytes32 ticker, address currency) external view returns (uint256) {
        return crownPaid(ticker, currency) - crownUnclaimed(ticker, currency, 0, type(uint256).max);
    }

    /// @inheritdoc ICrownHook
    function termCount(bytes32 ticker, address currency) external view returns (uint256) {
        return _books[currency].ledgers[ticker].termCount;
    }

    /// @inheritdoc ICrownHook
    function crownUnclaimed(bytes32 ticker, address currency, uint256 start, uint256 limit)
        public
        view
        returns (uint256)
    {
        Book storage book = _books[currency];
        return book.unclaimed(book.ledgers[ticker], start, limit);
    }

    /// @inheritdoc ICrownHook
    function reignEarnings(bytes32 ticker, uint256 index, address currency) external view returns (uint256) {
        Ledger storage ledger = _books[currency].ledgers[ticker];
        Reign memory reign = REGISTRY.reign(ticker, index);
        uint256 atStart = ledger.totalBefore(reign.controller, reign.from);
        if (reign.endedBy == 0) return ledger.total - atStart;
        Reign memory next = REGISTRY.reign(ticker, index + 1);
        return ledger.totalBefore(next.controller, next.from) - atStart;
    }
}
