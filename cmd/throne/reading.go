package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/throne/httprpc"
	"throne/cmd/throne/internal/reading"
)

func init() {
	register(newListCommand)
	register(newQuoteCommand)
	register(newPortfolioCommand)
	register(newHistoryCommand)
}

// readingCommand gives cmd the common flags, and prints what read answers, if anything. job names the work in its progress.
func readingCommand(cmd *cobra.Command, job, unit string, read func(source reading.Source, args []string) (table, error)) *cobra.Command {
	load, asJSON := deploymentFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := load()
		if err != nil {
			return err
		}
		client := httprpc.NewClient(file)
		answer, err := read(reading.Source{Chain: client, Deployment: &file, Progress: progressLines(cmd, job, unit)}, args)
		if err != nil {
			return err
		}
		warnIfStuck(cmd.ErrOrStderr(), client, &file)
		switch {
		case answer == nil:
			return nil
		case *asJSON:
			return printJSON(cmd, answer)
		}
		return printTable(cmd.OutOrStdout(), answer)
	}
	return cmd
}

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [SEARCH]",
		Short: "List tickers, with who gets their fees and what is happening",
		Long:  "List tickers, newest first, with who gets their fees and what is happening.\n\nSEARCH is part of a symbol or a name, or a token's address.",
		Example: `  throne list --deployment http://127.0.0.1:8080
  throne list --challenged
  throne list --sort fees --limit 10
  throne list gol --limit 0 --json`,
	}
	var q reading.ListQuery
	cmd.Flags().BoolVar(&q.Challenged, "challenged", false, "only tickers with a live challenge, those that close soonest first")
	cmd.Flags().StringVar(&q.Sort, "sort", "", "the `ORDER`: "+reading.Sorts)
	cmd.Flags().Uint64Var(&q.Limit, "limit", 50, "list at most `N`; 0 lists all")
	cmd.Flags().Uint64Var(&q.Skip, "skip", 0, "leave out the first `N`")
	return readingCommand(withArgsOfUse(cmd), "Reading", "tickers", func(source reading.Source, args []string) (table, error) {
		q.Search = strings.Join(args, "")
		return source.List(cmd.Context(), q)
	})
}

func newQuoteCommand() *cobra.Command {
	return commandGroup(&cobra.Command{
		Use:   "quote",
		Short: "Price a trade, exact to the wei",
		Example: `  throne quote buy GOLD 0.1 --deployment http://127.0.0.1:8080
  throne quote sell GOLD 2500000 --json`,
	},
		quoteCommand(false, &cobra.Command{
			Use: "buy TICKER ETH_AMOUNT", Short: "Show what an amount of ETH buys",
			Example: "  throne quote buy GOLD 0.1\n  throne quote buy GOLD 1000000 --exact-out",
		}),
		quoteCommand(true, &cobra.Command{
			Use: "sell TICKER TOKEN_AMOUNT", Short: "Show what an amount of the token sells for",
			Example: "  throne quote sell GOLD 2500000 --slippage 1",
		}))
}

func quoteCommand(sell bool, cmd *cobra.Command) *cobra.Command {
	trade := reading.Trade{Sell: sell}
	cmd.Flags().BoolVar(&trade.ExactOut, "exact-out", false, "the amount is what you receive, in the other currency")
	cmd.Flags().StringVar(&trade.Slippage, "slippage", "", "how much worse the trade may turn out, in `PERCENT` (default 0.5)")
	return readingCommand(withArgsOfUse(cmd), "", "", func(source reading.Source, args []string) (table, error) {
		trade.Amount = args[1]
		return source.Quote(cmd.Context(), args[0], trade)
	})
}

func newPortfolioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "portfolio ADDRESS",
		Short:   "Show a wallet's tokens, thrones, fees and stakes, and what it can claim",
		Example: "  throne portfolio 0x… --deployment http://127.0.0.1:8080",
	}
	return readingCommand(withArgsOfUse(cmd), "Searching", "tickers", func(source reading.Source, args []string) (table, error) {
		return source.Portfolio(cmd.Context(), args[0])
	})
}

func newHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history TICKER",
		Short: "Show a ticker's reigns and the challenges in each",
		Example: `  throne history GOLD --deployment http://127.0.0.1:8080
  throne history GOLD --csv > gold.csv`,
	}
	limit := cmd.Flags().Uint64("limit", 0, "show at most `N` reigns (default all)")
	skip := cmd.Flags().Uint64("skip", 0, "leave out the newest `N`")
	asCSV := cmd.Flags().Bool("csv", false, "print the whole log as CSV, as the site exports it")
	return readingCommand(withArgsOfUse(cmd), "Reading", "reigns", func(source reading.Source, args []string) (table, error) {
		if !*asCSV {
			return source.History(cmd.Context(), args[0], *skip, *limit)
		}
		if *skip != 0 || *limit != 0 || cmd.Flags().Changed("json") {
			return nil, errors.New("--csv prints the whole log: leave out --json, --limit and --skip")
		}
		export, err := source.HistoryCSV(cmd.Context(), args[0])
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s", export.CSV)
		}
		if gaps := export.Gaps(); gaps != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "Warning:", gaps)
		}
		return nil, err
	})
}
