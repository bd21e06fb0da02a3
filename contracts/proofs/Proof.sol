// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

/// @notice The cheat codes that Halmos shares with Foundry. forge-std's list takes longer to load than most proofs run.
interface Vm {
    function assertTrue(bool condition) external pure;
    function assume(bool condition) external pure;
    function deal(address account, uint256 balance) external;
    function envOr(string calldata name, bool otherwise) external view returns (bool);
    function etch(address account, bytes calldata code) external;
    function getCode(string calldata path) external view returns (bytes memory);
    function load(address account, bytes32 slot) external view returns (bytes32);
    function prank(address caller) external;
    function store(address account, bytes32 slot, bytes32 value) external;
    function warp(uint256 time) external;
}

/// @notice Halmos's own cheat codes.
interface Svm {
    /// @notice Any call of a function of the named interface that is not a view, or of one that it does not list.
    function createCalldata(string calldata name) external pure returns (bytes memory);
    function createUint(uint256 bits, string calldata name) external pure returns (uint256);
    function enableSymbolicStorage(address account) external;
}

/// @notice What the proofs share. A proof is a `check_` function, and holds for all values of its arguments.
/// @dev Proofs import interfaces only. `./build.sh prove` supplies the bytecode: what is deployed, or a mutant of it.
/// Their own arithmetic is checked too: an overflow fails the proof.
abstract contract Proof {
    Vm internal constant VM = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
    Svm internal constant SVM = Svm(0xF3993A62377BCd56AE39D773740A5390411E8BC9);

    address internal constant ETH = address(0);
    address internal constant MANAGER = address(0x9001);
    address internal constant ALICE = address(0xA11CE);
    address internal constant BOB = address(0xB0B00);
    address internal constant CAROL = address(0xCA201);
    address internal constant RECIPIENT = address(0x2EC1B);

    /// @dev Set for a second run, in which a proof's only claim is that no input reaches its end. That must be refuted.
    bool private immutable SEEKING_THE_END = VM.envOr("PROOF_SEEK_END", false);

    modifier proof() {
        _;
        if (SEEKING_THE_END) VM.assertTrue(false);
    }

    function given(bool condition) internal pure {
        VM.assume(condition);
    }

    /// @notice Claims the condition. Later claims may lean on it.
    function ensure(bool condition) internal view {
        if (!SEEKING_THE_END) VM.assertTrue(condition);
        VM.assume(condition);
    }

    /// @dev Unlike `||` it does not branch, and each branch doubles the paths.
    function either(bool a, bool b) internal pure returns (bool result) {
        assembly ("memory-safe") {
            result := or(iszero(iszero(a)), iszero(iszero(b)))
        }
    }

    function both(bool a, bool b) internal pure returns (bool) {
        return !either(!a, !b);
    }

    function implies(bool a, bool b) internal pure returns (bool) {
        return either(!a, b);
    }

    /* CALLS */

    function attempt(address caller, address target, uint256 value, bytes memory data)
        internal
        returns (bool ok, bytes memory reply)
    {
        VM.prank(caller);
        return target.call{value: value}(data);
    }

    /// @notice Claims that a call succeeds. A plain call that reverted would drop its path in silence.
    function succeeds(address caller, address target, bytes memory data) internal returns (bytes memory reply) {
        bool ok;
        (ok, reply) = attempt(caller, target, 0, data);
        ensure(ok);
    }

    /// @notice Makes a call, and follows only the paths on which it succeeds. On the others it changes nothing.
    function accepted(address caller, address target, uint256 value, bytes memory data) internal {
        (bool ok,) = attempt(caller, target, value, data);
        given(ok);
    }

    /* CODE AND STORAGE */

    /// @notice Runs a contract's constructor at a chosen address, since a hook's address holds its permissions.
    function deploy(string memory name, bytes memory arguments, address at) internal returns (address) {
        VM.etch(at, bytes.concat(VM.getCode(string.concat("code/", name, ".json")), arguments));
        (bool ok, bytes memory code) = at.call("");
        require(ok, name);
        VM.etch(at, code);
        return at;
    }

    function entry(uint256 key, uint256 mappingSlot) internal pure returns (uint256) {
        return uint256(keccak256(abi.encode(key, mappingSlot)));
    }

    function entry(address key, uint256 mappingSlot) internal pure returns (uint256) {
        return entry(uint160(key), mappingSlot);
    }

    function read(address account, uint256 slot) internal view returns (uint256) {
        return uint256(VM.load(account, bytes32(slot)));
    }

    function write(address account, uint256 slot, uint256 value) internal {
        VM.store(account, bytes32(slot), bytes32(value));
    }

    /// @notice For a token whose first slot holds its balances, as all do here.
    function setBalance(address currency, address account, uint256 amount) internal {
        if (currency == ETH) VM.deal(account, amount);
        else write(currency, entry(account, 0), amount);
    }

    function balanceOf(address currency, address account) internal view returns (uint256) {
        return currency == ETH ? account.balance : IERC20(currency).balanceOf(account);
    }

    /// @notice Sets an ERC-6909 balance in the PoolManager.
    function setClaims(address currency, address account, uint256 amount) internal {
        write(MANAGER, entry(currency, entry(account, 4)), amount);
    }

    function any(uint256 bits) internal pure returns (uint256) {
        return SVM.createUint(bits, "any");
    }
}
