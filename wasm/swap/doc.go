// Package swap quotes and prepares swaps in one Uniswap v4 pool.
//
// [Pool.Quote] repeats the PoolManager's arithmetic, rounding included, so a page can answer each
// keystroke from a snapshot. A [Hook] adds the fee that the pool's hook takes. [Trader] checks that
// answer against V4Quoter and turns it into Permit2 approvals and a Universal Router call.
package swap
