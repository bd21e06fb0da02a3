package main

import (
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/dev/toolchain"
)

func init() {
	var short, record bool
	bench := &cobra.Command{
		Use:       "bench [size|load|typing|memory|soak|scale|watch]...",
		Short:     "Measure the site in Chromium, beside the same page on React, wagmi and viem",
		Long:      "Measure the site in Chromium, beside the same page on React, wagmi and viem.\nKeep the machine otherwise idle. docs/performance.md has the method.",
		ValidArgs: []string{"size", "load", "typing", "memory", "soak", "scale", "watch"},
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, parts []string) error {
			// Each benchmark repeats its own measurements.
			args := []string{"test", "./test/bench", "-run=^$", "-benchtime=1x", "-timeout=1h", "-bench=(?i)Benchmark(" + strings.Join(parts, "|") + ")"}
			if short {
				args = append(args, "-short")
			}
			if record {
				args = append(args, "-record=../../docs/performance.md")
			}
			return toolchain.RunAtRoot(cmd.Context(), nil, "go", args...)
		},
	}
	bench.Flags().BoolVar(&short, "short", false, "only show that the benchmarks run: once each, without Zopfli or the larger chain")
	bench.Flags().BoolVar(&record, "record", false, "write the figures into docs/performance.md")
	bench.MarkFlagsMutuallyExclusive("short", "record")
	root.AddCommand(bench)
}
