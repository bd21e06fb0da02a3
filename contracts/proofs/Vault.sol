// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

import {IPerkVault} from "../src/vault/interfaces/IPerkVault.sol";
import {Proof} from "./Proof.sol";

/// @notice The vault with the real PERK and PoolManager. IMD is the stand-in, with any blocklist.
contract VaultProofs is Proof {
    address private constant VAULT = address(0x1020CC);
    address private constant PERK = address(0x9E2C);
    address private constant IMD = address(0x13D0);
    address private constant DEAD = address(0xdEaD);
    IPerkVault private constant vault = IPerkVault(VAULT);

    function setUp() external {
        deploy("PoolManager", abi.encode(address(this)), MANAGER);
        deploy("PerkToken", "", PERK);
        deploy("IMDStandIn", abi.encode(address(this)), IMD);
        deploy("PerkVaultHook", abi.encode(MANAGER, PERK, IMD, address(this), ""), VAULT);
        VM.prank(ALICE);
        IERC20(PERK).approve(VAULT, type(uint256).max);
    }

    function check_aTenderNeverLowersBookValue(uint256 amount, bool burnIsBlocked) external proof {
        write(IMD, entry(DEAD, 6), burnIsBlocked ? 1 : 0);
        tender(abi.encodeWithSignature("tender(uint256)", amount));
    }

    /// @dev This one first redeems the fees that were deferred.
    function check_aGuardedTenderNeverLowersBookValue(uint256 amount, uint256 minPayout) external proof {
        setClaims(IMD, VAULT, any(120));
        setBalance(IMD, MANAGER, any(120));
        tender(abi.encodeWithSignature("tender(uint256,uint256,uint256)", amount, minPayout, block.timestamp));
    }

    function tender(bytes memory data) private {
        (uint256 burnOwed, uint256 deferred, uint256 dead) = (any(120), any(120), any(90));
        given(deferred <= burnOwed);
        given(dead <= 1e27);
        write(VAULT, 0, burnOwed << 128);
        write(VAULT, 1, deferred << 128);
        setBalance(IMD, VAULT, any(120));
        setBalance(PERK, DEAD, dead);
        setBalance(PERK, ALICE, any(90));
        (uint256 float, uint256 circulating) = (vault.floatBalance(), vault.circulatingSupply());

        accepted(ALICE, VAULT, 0, data);
        (uint256 floatAfter, uint256 circulatingAfter) = (vault.floatBalance(), vault.circulatingSupply());
        ensure(floatAfter < 2 ** 128);
        // Book value is the float over the circulating supply. No factor passes 128 bits.
        unchecked {
            ensure(floatAfter * circulating >= float * circulatingAfter);
        }
    }
}
