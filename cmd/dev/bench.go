package main

import (
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/dev/toolchain"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:       "bench [size|load|typing|memory|soak|scale]...",
		Short:     "Measure the site in Chromium, beside the same page on React, wagmi and viem",
		Long:      "Measure the site in Chromium, beside the same page on React, wagmi and viem.\nKeep the machine otherwise idle. docs/performance.md has the method.",
		ValidArgs: []string{"size", "load", "typing", "memory", "soak", "scale"},
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, parts []string) error {
			// Each benchmark repeats its own measurements.
			return toolchain.RunAtRoot(cmd.Context(), nil, "go", "test", "./test/bench", "-run=^$", "-benchtime=1x", "-timeout=1h",
				"-bench=(?i)Benchmark("+strings.Join(parts, "|")+")")
		},
	})
}
