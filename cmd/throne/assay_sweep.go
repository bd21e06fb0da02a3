package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/throne/assayio"
	"throne/cmd/throne/internal/witness"
	"throne/wasm/assay/census"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

func newSweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Assess every Stock Token at one block and write the board",
		Long: `Assess every Stock Token at one block and write the board.

The file is replaced atomically, and not by a degraded board: the command then prints
that board, leaves the file alone and exits 1. Off-chain quotes come from the
deployment's assay.quoteUrl.`,
		Example: "  throne assay sweep --out board.json --holders",
	}
	out := cmd.Flags().StringP("out", "o", "assay-board.json", "the board's `FILE`, or - to write none")
	holders := cmd.Flags().Bool("holders", false, "also count the contracts that hold tokens, in totals only")
	witnessed := cmd.Flags().Bool("witness", false, "store the state behind the findings, so that they verify offline and for good")
	force := cmd.Flags().Bool("force", false, "write the board even if it is degraded")
	return assayCommand(cmd, func(r *assayRun, _ []string) error {
		board, err := r.sweep(*holders, *witnessed)
		if err != nil {
			return err
		}
		var saveErr error
		if *out != "-" {
			if saveErr = assayio.SaveBoard(*out, board, *force); saveErr == nil {
				cmd.PrintErrln("Wrote", *out)
			}
		} else if reasons := board.Degraded(nil); len(reasons) > 0 && !*force {
			saveErr = errors.New("the board is degraded: " + strings.Join(reasons, "; "))
		}
		return cmp.Or(saveErr, r.print(assayio.Publish(board), func(w io.Writer) { writeBoard(w, board) }))
	})
}

// sweep scans logs first, so that the board's block is still fresh when it is read and verified.
func (r *assayRun) sweep(holders, witnessed bool) (board *sweep.Board, err error) {
	ctx := r.cmd.Context()
	tokens := r.Discover(ctx)
	var roll census.Roll
	if holders {
		if roll, err = census.Scan(ctx, r.client, tokens, r.cache, r.progress("Scanning transfers", "tokens")); err != nil {
			return nil, err
		}
	}
	r.cmd.PrintErrln("Reading and verifying", text.Count(len(tokens.Assets), "token"))
	if board, err = r.Sweep(ctx, assayio.Quotes(&r.file)); err != nil {
		return nil, err
	}
	if witnessed {
		r.cmd.PrintErrln("Collecting the witness")
		board.Witness, err = witness.Collect(ctx, r.client, tokens, board)
	}
	if holders && err == nil {
		board.Integrators, err = roll.Count(ctx, r.client, tokens, board.Header(), r.progress("Classifying holders", "contracts"))
	}
	return board, err
}

func writeBoard(w io.Writer, b *sweep.Board) {
	fmt.Fprintf(w, "Block %d (%s), %s\n", b.BlockNumber, b.BlockHash, b.ObservedAt)
	fmt.Fprintf(w, "%s, %s: %s published, %d withheld. %s.\n", text.Count(b.AssetsScanned, "token"), text.Count(b.FeedsAvailable, "feed"),
		text.Count(len(b.Findings), "finding"), len(b.Withheld), b.Cohort.Describe())
	writeFindings(w, b.Findings, b.Withheld)

	if b.Witness != nil {
		fmt.Fprintf(w, "The witness has %s and the code of %s.\n", text.Count(len(b.Witness.Nodes), "trie node"), text.Count(len(b.Witness.Codes), "contract"))
	}
	if b.CatalogGap != "" {
		fmt.Fprintf(w, "Tokens may be missing: %s.\n", b.CatalogGap)
	}
	for _, group := range sweep.ByReason(b.Errors) {
		fmt.Fprintf(w, "Not assessed in full: %s.\n", group)
	}
	for _, group := range sweep.ByReason(b.Unquoted) {
		fmt.Fprintf(w, "Not compared with an off-chain quote: %s.\n", group)
	}
	for _, note := range b.ChainNotes {
		fmt.Fprintf(w, "\nChain note (%s): %s. %s\n", note.Severity, note.Title, note.Statement)
	}
	if h := b.Integrators; h != nil {
		fmt.Fprintf(w, "\nHolder contracts of %s, from transfers since block %d: %d\n", text.Count(h.TokensScanned, "token"), h.FromBlock, h.Contracts)
		for _, verdict := range slices.Sorted(maps.Keys(h.ByVerdict)) {
			fmt.Fprintf(w, "  %s\t%d\n", verdict, h.ByVerdict[verdict])
		}
		fmt.Fprintf(w, "Holdings of those that never ask for the multiplier: %d, worth %s plus %d unpriced. Withheld: %d. Incomplete reads: %d.\n",
			h.Findings, dollarsOr(&h.PricedUSD8, ""), h.Unpriced, h.Withheld, h.Incomplete)
	}
}
