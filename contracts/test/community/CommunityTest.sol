// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {PoolKey} from "@uniswap/v4-core/src/types/PoolKey.sol";

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {ICoalitionFactory} from "../../src/community/interfaces/ICoalitionFactory.sol";
import {IProfiles} from "../../src/community/interfaces/IProfiles.sol";
import {ThroneTest} from "../throne/ThroneTest.sol";

/// @notice The add-ons on the real Throne, with one launched ticker that `king` holds.
abstract contract CommunityTest is ThroneTest {
    IProfiles internal profiles;
    ICoalitionFactory internal factory;

    bytes32 internal ticker;
    PoolKey internal key;
    address internal token;

    function setUp() public virtual {
        deployThrone(0);
        profiles = IProfiles(deployCode("Profiles.sol:Profiles", abi.encode(registry)));
        factory = ICoalitionFactory(deployCode("CoalitionFactory.sol:CoalitionFactory", abi.encode(hook, profiles)));
        (ticker, key) = launch("GOLD", king);
        token = tokenOf(key);
    }

    /// @notice Has alice organise a coalition for `ticker`.
    function create(uint256 amount, uint16 feeBps, uint96 goal) internal returns (ICoalition) {
        return create(ticker, alice, amount, feeBps, goal);
    }

    function create(bytes32 ticker_, address organiser, uint256 amount, uint16 feeBps, uint96 goal)
        internal
        returns (ICoalition)
    {
        vm.prank(organiser);
        (address coalition,) = factory.create{value: amount}(ticker_, feeBps, goal);
        return ICoalition(coalition);
    }

    /// @notice Joins, and returns the shares after checking them against the preview.
    function join(ICoalition coalition, address account, uint256 amount) internal returns (uint256 shares) {
        uint256 preview = coalition.previewJoin(amount);
        vm.prank(account);
        shares = coalition.join{value: amount}(preview);
        assertEq(shares, preview, "previewJoin");
    }

    function sharesOf(ICoalition coalition, address account) internal view returns (uint256 shares) {
        (, shares,) = coalition.member(account);
    }

    function waitUntilDue(ICoalition coalition) internal {
        uint64 finalizableAt = registry.challengeInfo(coalition.id()).finalizableAt;
        if (time() < finalizableAt) vm.warp(finalizableAt);
    }

    /// @notice Seats a coalition with no fee, in which alice and bob have a half each, and claims no stake.
    function crownHalves(bytes32 ticker_) internal returns (ICoalition coalition) {
        coalition = create(ticker_, alice, 0.3 ether, 0, 1 ether);
        // Alice has a day's bonus on the quorum, which is worth a third of this.
        join(coalition, bob, 0.3 ether + QUORUM / 3);
        waitUntilDue(coalition);
        coalition.settle();
    }

    /// @notice Claims, and returns the ETH that arrived after checking it against the preview and the return value.
    function claimStake(ICoalition coalition, address account) internal returns (uint256 received) {
        uint256 preview = coalition.claimableStake(account);
        uint256 before = account.balance;
        vm.prank(account);
        uint256 returned = coalition.claimStake(account);
        received = account.balance - before;
        assertEq(received, preview, "claimableStake");
        assertEq(received, returned, "claimStake's return value");
    }

    /// @notice The same for income, with collecting.
    function claimFees(ICoalition coalition, address account, address currency) internal returns (uint256 received) {
        uint256 preview = coalition.claimableFees(account, currency);
        uint256 before = balanceOf(account, currency);
        vm.prank(account);
        uint256 returned = coalition.claimFees(currency, account, true);
        received = balanceOf(account, currency) - before;
        assertEq(received, preview, "claimableFees");
        assertEq(received, returned, "claimFees's return value");
    }

    function balanceOf(address account, address currency) internal view returns (uint256) {
        return currency == ETH ? account.balance : IERC20(currency).balanceOf(account);
    }

    function forceEth(ICoalition coalition, uint256 amount) internal {
        vm.deal(address(coalition), address(coalition).balance + amount);
    }

    function both(address first, address second) internal pure returns (address[] memory list) {
        list = new address[](2);
        (list[0], list[1]) = (first, second);
    }

    /// @notice `length` bytes that begin with `start`.
    function padded(string memory start, uint256 length) internal pure returns (string memory) {
        bytes memory text = new bytes(length);
        for (uint256 i; i < length; ++i) {
            text[i] = i < bytes(start).length ? bytes(start)[i] : bytes1("x");
        }
        return string(text);
    }

    function longestLinks() internal pure returns (string[] memory links) {
        links = new string[](4);
        for (uint256 i; i < links.length; ++i) {
            links[i] = padded("https://", 200);
        }
    }
}
