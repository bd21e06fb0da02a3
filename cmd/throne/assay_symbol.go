package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/throne/assayio"
	"throne/wasm/assay/sweep"
)

func newSymbolCommand() *cobra.Command {
	return assayCommand(&cobra.Command{
		Use:   "symbol SYMBOL",
		Short: "Assess one Stock Token, for every class of finding",
		Long: `Assess one Stock Token, for every class of finding.

It prints a board of that token alone. Exits 1, after printing it, when the token
could not be assessed in full.`,
		Example: "  throne assay symbol CRWD",
	}, func(r *assayRun, args []string) error {
		board, err := r.CheckSymbol(r.cmd.Context(), args[0], assayio.Quotes(&r.file))
		if err != nil {
			return err
		}
		if err := r.print(assayio.Publish(board), func(w io.Writer) { writeBoard(w, board) }); err != nil || len(board.Errors) == 0 {
			return err
		}
		return errors.New("not assessed in full: " + strings.Join(sweep.ByReason(board.Errors), ", "))
	})
}
