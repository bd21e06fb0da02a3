package main

import (
	"github.com/spf13/cobra"

	"throne/cmd/dev/internal/promise"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:   "record",
		Short: "Record what this tree offers other programs, as the release that later ones must honour",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return promise.Record(cmd.Context(), cmd.OutOrStdout()) },
	})
}
