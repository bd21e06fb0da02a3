package main

import (
	"encoding/json"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"
)

// printJSON writes a command's result for --json.
func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// A table is an answer that can also write itself for people, with a tab after each cell.
type table interface{ Write(io.Writer) }

func printTable(out io.Writer, t table) error {
	w := newTable(out)
	t.Write(w)
	return w.Flush()
}

// newTable aligns cells that end in tabs, once it is flushed.
func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }
