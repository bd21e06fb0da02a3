// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

/// @notice What a wallet can claim in one currency. Each claim empties it and starts a new epoch.
struct Balance {
    uint192 owed;
    uint56 epoch;
}

/// @notice A run of accruals to one holder with no pause of `MAX_PAUSE`, which therefore lies within one reign.
struct Term {
    address holder;
    // The holder's epoch at the last accrual. Once that has moved on, the whole term has been claimed.
    uint56 epoch;
    uint40 lastAccrualAt;
    // The ledger's total at the end of the term.
    uint192 total;
    // What the term accrued during `epoch`.
    uint192 pending;
}

/// @notice One ticker's accruals in one currency. The open term is kept inline, packed so that a steady swap writes
/// the first slot, reads the second and does not touch the third.
struct Ledger {
    uint192 total;
    uint40 lastAccrualAt;
    uint16 cutBps;
    //
    address holder;
    uint56 epoch;
    // `total` when the open term began or last saw a new epoch.
    uint192 pendingFrom;
    // Includes the open term.
    uint64 termCount;
    //
    mapping(uint256 index => Term) closedTerms;
}

/// @notice All accruals and claims in one currency.
struct Book {
    mapping(address wallet => Balance) balances;
    mapping(bytes32 ticker => Ledger) ledgers;
}

/// @notice The hook's bookkeeping. A claim touches one slot however many thrones the wallet holds; which tickers it
/// emptied is worked out by the views, by comparing epochs.
library CrownBook {
    /// @dev No reign is shorter (window plus timelock), so a wallet cannot lose a throne and regain it in less.
    uint256 internal constant MAX_PAUSE = 96 hours;

    /// @dev A cut is below 2^123, so filling a counter takes more than 2^69 swaps.
    function accrue(Book storage book, Ledger storage ledger, address holder, uint192 cut)
        internal
        returns (uint192 total)
    {
        Balance storage balance = book.balances[holder];
        uint56 epoch = balance.epoch;
        balance.owed += cut;

        total = ledger.total;
        if (holder != ledger.holder || block.timestamp - ledger.lastAccrualAt >= MAX_PAUSE) {
            uint64 count = ledger.termCount;
            if (count != 0) {
                Term memory ending = _openTerm(ledger);
                // Spares the trader a storage slot that no view would read.
                if (book.balances[ending.holder].epoch != ending.epoch) ending.pending = 0;
                ledger.closedTerms[count - 1] = ending;
            }
            (ledger.holder, ledger.epoch) = (holder, epoch);
            (ledger.pendingFrom, ledger.termCount) = (total, count + 1);
        } else if (epoch != ledger.epoch) {
            (ledger.epoch, ledger.pendingFrom) = (epoch, total);
        }
        total += cut;
        (ledger.total, ledger.lastAccrualAt) = (total, uint40(block.timestamp));
    }

    /// @notice Empties a wallet's balance and returns what it held.
    function withdraw(Book storage book, address wallet) internal returns (uint256 amount) {
        Balance storage balance = book.balances[wallet];
        amount = balance.owed;
        (balance.owed, balance.epoch) = (0, balance.epoch + 1);
    }

    /// @notice What is unclaimed from up to `limit` terms, from index `start`.
    function unclaimed(Book storage book, Ledger storage ledger, uint256 start, uint256 limit)
        internal
        view
        returns (uint256 amount)
    {
        uint256 count = ledger.termCount;
        for (uint256 i = start; i < count && i - start < limit; ++i) {
            if (i + 1 < count) {
                Term storage term = ledger.closedTerms[i];
                if (book.balances[term.holder].epoch == term.epoch) amount += term.pending;
            } else if (book.balances[ledger.holder].epoch == ledger.epoch) {
                amount += ledger.total - ledger.pendingFrom;
            }
        }
    }

    /// @notice The ledger's total at the moment `holder` began a reign at time `from`.
    /// @dev Swaps on either side of a dethrone can share its second; the holder tells them apart.
    function totalBefore(Ledger storage ledger, address holder, uint256 from) internal view returns (uint256 total) {
        uint256 count = ledger.termCount;
        (uint256 low, uint256 high) = (0, count);
        while (low < high) {
            uint256 middle = (low + high) / 2;
            Term memory term = middle + 1 < count ? ledger.closedTerms[middle] : _openTerm(ledger);
            if (term.lastAccrualAt < from || (term.lastAccrualAt == from && term.holder != holder)) {
                (low, total) = (middle + 1, term.total);
            } else {
                high = middle;
            }
        }
    }

    function _openTerm(Ledger storage ledger) private view returns (Term memory) {
        return Term(ledger.holder, ledger.epoch, ledger.lastAccrualAt, ledger.total, ledger.total - ledger.pendingFrom);
    }
}
