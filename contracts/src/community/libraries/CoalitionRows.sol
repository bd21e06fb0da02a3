// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IERC20, IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

import {ICrownHook} from "../../throne/interfaces/ICrownHook.sol";
import {IThroneRegistry, TickerInfo} from "../../throne/interfaces/IThroneRegistry.sol";
import {BoundedRead} from "../../throne/libraries/BoundedRead.sol";
import {ICoalition} from "../interfaces/ICoalition.sol";
import {Books, CoalitionRow, IncomeToken} from "../interfaces/ICoalitionFactory.sol";

/// @notice Gathers what a page shows of a coalition. It does no sums on a token's answers, so no token makes it revert.
library CoalitionRows {
    address private constant ETH = address(0);

    /// @param incomeTicker The ticker of the token whose books to read, or zero for the coalition's own.
    function read(IThroneRegistry registry, ICrownHook hook, address coalition, address viewer, bytes32 incomeTicker)
        internal
        view
        returns (CoalitionRow memory row)
    {
        row.coalition = coalition;
        row.state = ICoalition(coalition).state();
        row.challenge = registry.challengeInfo(row.state.id);
        row.reigning = registry.beneficiary(row.challenge.ticker) == coalition;
        (row.viewerStake, row.viewerShares, row.viewerClaimed) = ICoalition(coalition).member(viewer);
        row.ethBooks = _books(hook, coalition, viewer, ETH);
        row.token = _token(registry.tickerInfo(incomeTicker == 0 ? row.challenge.ticker : incomeTicker));
        row.tokenBooks = _books(hook, coalition, viewer, row.token.token);
    }

    function _books(ICrownHook hook, address coalition, address viewer, address currency)
        private
        view
        returns (Books memory books)
    {
        (books.balanceOk, books.balance) = currency == ETH
            ? (true, coalition.balance)
            : BoundedRead.word(currency, abi.encodeCall(IERC20.balanceOf, (coalition)), BoundedRead.TOKEN_GAS);
        books.uncollected = hook.crownOwed(coalition, currency);
        books.totalPaid = ICoalition(coalition).totalPaid(currency);
        books.viewerPaid = ICoalition(coalition).feesPaid(viewer, currency);
    }

    function _token(TickerInfo memory info) private view returns (IncomeToken memory token) {
        (token.token, token.symbol) = (info.token, info.symbol);
        (bool ok, uint256 decimals) =
            BoundedRead.word(info.token, abi.encodeCall(IERC20Metadata.decimals, ()), BoundedRead.TOKEN_GAS);
        if (ok && decimals <= type(uint8).max) (token.decimalsOk, token.decimals) = (true, SafeCast.toUint8(decimals));
    }
}
