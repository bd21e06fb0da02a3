// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneLauncher, LaunchParams} from "../../throne/interfaces/IThroneLauncher.sol";

/// @title A launch and its first buy in one transaction
/// @notice No outside code runs between the two, so nobody can buy first. It has no admin and keeps nothing.
/// @dev Safety assumes the launcher and Uniswap's PoolManager. It opens its own unlock, so it cannot be called from
/// inside another.
interface ILaunchAndBuy {
    /// @notice The launcher's `Launched` names this contract as the creator. This event names the caller.
    event LaunchedAndBought(
        bytes32 indexed ticker,
        address indexed token,
        address indexed creator,
        address to,
        uint256 paid,
        uint256 received,
        uint64 time
    );

    error NotPoolManager();
    /// @notice The recipient is the zero address or this contract.
    error InvalidRecipient();
    /// @notice The whole supply costs less than the ETH sent.
    error PartialFill();
    /// @notice After the cut, the buy gives nothing or less than `minOut`.
    error TooLittleReceived(uint256 received);

    /// @notice Launches a token and spends all the ETH sent on it. The buy pays the pool's cut like any other.
    /// @return ticker The new ticker.
    /// @return token The new token.
    /// @return received What `to` got, after the cut.
    function launchAndBuy(LaunchParams calldata params, uint256 minOut, address to)
        external
        payable
        returns (bytes32 ticker, address token, uint256 received);

    function LAUNCHER() external view returns (IThroneLauncher);
}
