package main

import (
	"github.com/spf13/cobra"

	"throne/cmd/throne/httprpc"
	"throne/cmd/throne/internal/tokenlist"
	"throne/wasm/text"
)

func init() { register(newTokenListCommand) }

func newTokenListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tokenlist",
		Short: "Print every ticker's token as a token list, in Uniswap's format",
		Long: `Print every ticker's token as a token list, in Uniswap's format.

Anyone can register a token, so the list says which token has a ticker, and not
that it is safe.`,
		Example: "  throne tokenlist --deployment https://throne.example > tokenlist.json",
		Args:    cobra.NoArgs,
	}
	load := deploymentFlag(cmd)
	cmd.Flags().Bool("json", true, "the list is always JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		file, err := load()
		if err != nil {
			return err
		}
		client := httprpc.NewClient(file)
		list, err := tokenlist.Read(cmd.Context(), client, &file, func(done, total uint64) { cmd.PrintErrf("Read %d of %d tickers\n", done, total) })
		if err != nil {
			return err
		}
		warnIfStuck(cmd.ErrOrStderr(), client, &file)
		for _, symbol := range list.WithoutDecimals {
			cmd.PrintErrf("Left out $%s: its token does not say its decimals.\n", symbol)
		}
		if list.Surplus > 0 {
			cmd.PrintErrf("Left out the newest %s: a list may have %s.\n", text.Count(list.Surplus, "ticker"), text.Count(tokenlist.MaxTokens, "token"))
		}
		return printJSON(cmd, list)
	}
	return cmd
}
