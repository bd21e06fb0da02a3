// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ERC20, ERC4626, IERC20} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import {IAssayGuard} from "../../../src/assay/IAssayGuard.sol";
import {IStockToken} from "../../../src/assay/IStockToken.sol";

/// @notice OpenZeppelin's ERC-4626 as it comes: it accounts in raw balances and never asks for the multiplier.
contract StandInPlainVault is ERC4626 {
    constructor(IERC20 stock) ERC20("Plain vault stand-in", "PLAIN") ERC4626(stock) {}
}

/// @notice The same vault, counting its shares through the guard.
contract StandInGuardedVault is StandInPlainVault {
    IAssayGuard private immutable GUARD;

    constructor(IERC20 stock, IAssayGuard guard) StandInPlainVault(stock) {
        GUARD = guard;
    }

    function stockShares() external view returns (uint256) {
        return GUARD.safeShareEquivalents(asset(), address(this));
    }
}

/// @notice The same vault, asking the token for its share count.
contract StandInScaledVault is StandInPlainVault {
    constructor(IERC20 stock) StandInPlainVault(stock) {}

    function stockShares() external view returns (uint256) {
        return IStockToken(asset()).balanceOfUI(address(this));
    }
}
