package main

import (
	"fmt"
	"io"

	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/reading"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/trades"
)

// tradesBudget is the most requests for logs that one run makes: minutes, on the public RPC.
const tradesBudget = 200

func init() { register(newTradesCommand) }

func newTradesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trades TICKER",
		Short: "List a ticker's latest trades, as their traders paid and received",
		Example: `  throne trades CROWN --deployment http://127.0.0.1:8080
  throne trades CROWN --limit 1000 --json`,
		Args: cobra.ExactArgs(1),
	}
	limit := cmd.Flags().Int("limit", trades.DefaultLimit, fmt.Sprintf("list at most this many, up to %d", trades.MaxLimit))
	return readingCommand(cmd, "", "", func(source reading.Source, args []string) (table, error) {
		report, err := trades.Read(cmd.Context(), source.Chain, source.Deployment, args[0], *limit, tradesBudget)
		return tradesTable{report, *limit}, err
	})
}

type tradesTable struct {
	*trades.Report
	limit int
}

func (r tradesTable) Write(w io.Writer) {
	if len(r.Trades) > 0 {
		fmt.Fprintf(w, "Time\tSide\tETH\t$%s\tTransaction\n", r.Symbol)
	}
	for _, trade := range r.Trades {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", text.Timestamp(trade.Time), trade.Side,
			amount.Exact(uint256.Int(trade.ETH), amount.ETHDecimals), amount.Exact(uint256.Int(trade.Token), r.Decimals), trade.TxHash)
	}
	switch {
	case r.Complete && len(r.Trades) == 0:
		fmt.Fprintf(w, "Nobody has traded $%s yet.\n", r.Symbol)
	case !r.Complete && len(r.Trades) == r.limit:
		fmt.Fprintln(w, "For older trades, raise --limit.")
	case !r.Complete:
		fmt.Fprintln(w, "Older blocks have not been read: the RPC serves few at a time.")
	}
}
