package main

import (
	"fmt"
	"io"

	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"throne/wasm/amount"
	"throne/wasm/assay"
	"throne/wasm/assay/position"
	"throne/wasm/assay/rules"
)

func newPositionCommand() *cobra.Command {
	return assayCommand(&cobra.Command{
		Use:   "position SYMBOL ADDRESS",
		Short: "Give the shares and the value behind a balance, or refuse and say why",
		Long: `Give the shares and the value behind a balance, or refuse and say why.

SYMBOL is a ticker or a token's address. A refusal is an answer, and exits 0: a script
should read "confidence", which is high, degraded or refuse.`,
		Example: "  throne assay position CRWD 0x000000000000000000000000000000000000dEaD",
	}, func(r *assayRun, args []string) error {
		holder, err := r.file.ParseAddress(args[1])
		if err != nil {
			return fmt.Errorf("ADDRESS: %w", err)
		}
		p, err := r.Position(r.cmd.Context(), args[0], holder)
		if err != nil {
			return err
		}
		return r.print(struct {
			*position.Position
			Disclaimer string `json:"disclaimer"`
		}{p, assay.Notice}, func(w io.Writer) { writePosition(w, p) })
	})
}

func writePosition(w io.Writer, p *position.Position) {
	fmt.Fprintf(w, "%s held by %s at block %d, %s\n\n", p.Symbol, p.Holder, p.BlockNumber, p.ObservedAt)
	fmt.Fprintf(w, "Tokens\t%s\n", exactOr(p.RawBalance, p.TokenDecimals, "unread"))
	fmt.Fprintf(w, "Multiplier\t%s\n", exactOr(p.UIMultiplier, new(uint8(rules.MultiplierDecimals)), "unread"))
	fmt.Fprintf(w, "Shares\t%s\n", exactOr(p.ShareEquivalents, p.TokenDecimals, "refused"))
	fmt.Fprintf(w, "Value\t%s\n", dollarsOr(p.ValueUSD8, "refused"))
	if p.ValueUSD8 != nil {
		fmt.Fprintf(w, "Price\t%s a token, %s a share\n", dollarsOr(p.TokenPriceUSD8, ""), dollarsOr(p.SharePriceUSD8, "unknown"))
	}
	fmt.Fprintf(w, "Confidence\t%s (shares %s, value %s)\n", p.Confidence, p.ShareConfidence, p.ValueConfidence)
	if p.RefusalReason != nil {
		fmt.Fprintf(w, "Refused\t%s\n", position.Explain(*p.RefusalReason))
	}
	for _, warning := range p.Warnings {
		fmt.Fprintf(w, "Warning\t%s\n", warning)
	}
	fmt.Fprintln(w)
	for _, check := range p.Checklist {
		fmt.Fprintf(w, "%s\t%s\n", check.Label, check.State)
	}
}

func exactOr(v *amount.JSON, decimals *uint8, absent string) string {
	switch {
	case v == nil:
		return absent
	case decimals == nil:
		return amount.Exact(uint256.Int(*v), 0) + " base units"
	}
	return amount.Exact(uint256.Int(*v), *decimals)
}

func dollarsOr(usd8 *amount.JSON, absent string) string {
	if usd8 == nil {
		return absent
	}
	return rules.Dollars(uint256.Int(*usd8))
}
