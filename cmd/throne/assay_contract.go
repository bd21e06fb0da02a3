package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"throne/wasm/assay"
	"throne/wasm/assay/holder"
)

func newContractCommand() *cobra.Command {
	return assayCommand(&cobra.Command{
		Use:   "contract ADDRESS",
		Short: "Say whether a contract's code takes the multiplier into account, and what it holds",
		Long: `Say whether a contract's code takes the multiplier into account, and what it holds.

Exits 1, after printing the report, when the code behind a proxy could not be found.`,
		Example: "  throne assay contract 0x… --json",
	}, func(r *assayRun, args []string) error {
		address, err := r.file.ParseAddress(args[0])
		if err != nil {
			return fmt.Errorf("ADDRESS: %w", err)
		}
		r.Discover(r.cmd.Context())
		report, err := r.CheckContract(r.cmd.Context(), address)
		if err != nil {
			return err
		}
		err = r.print(struct {
			*holder.Report
			Disclaimer string `json:"disclaimer"`
		}{report, assay.Notice}, func(w io.Writer) { writeReport(w, report) })
		if err == nil && !report.Conclusive {
			return errors.New("the check is not conclusive")
		}
		return err
	})
}

func writeReport(w io.Writer, r *holder.Report) {
	fmt.Fprintf(w, "%s at block %d, %s\n\n", r.Address, r.BlockNumber, r.ObservedAt)
	fmt.Fprintf(w, "Verdict\t%s\n", strings.TrimSpace(string(r.Verdict)+" "+string(r.Role)))
	if r.ProxyKind != "" {
		fmt.Fprintf(w, "Forwards to\t%s (%s)\n", r.Implementation, r.ProxyKind)
	}
	if r.TestedCodeSize > 0 {
		fmt.Fprintf(w, "Code\t%d bytes, %s\n", r.TestedCodeSize, r.CodeHash)
	}
	if len(r.Functions) > 0 {
		fmt.Fprintf(w, "Decided by\t%s\n", strings.Join(r.Functions, ", "))
	}
	fmt.Fprintf(w, "\n%s\n\nIt holds %d of the %d tokens checked.\n", r.Interpretation, len(r.Holdings), r.TokensChecked)
	for _, h := range r.Holdings {
		value := "no fresh price"
		if h.Checks.PriceFresh {
			value = dollarsOr(h.ValueUSD8, "value refused")
		}
		fmt.Fprintf(w, "%s\t%s tokens\t%s shares\t%s\n", h.Symbol,
			exactOr(h.RawBalance, h.TokenDecimals, ""), exactOr(h.ShareEquivalents, h.TokenDecimals, "unknown"), value)
	}
	for _, gap := range r.Incomplete {
		fmt.Fprintf(w, "Incomplete: %s.\n", gap)
	}
	writeFindings(w, r.Findings, r.Withheld)
}
