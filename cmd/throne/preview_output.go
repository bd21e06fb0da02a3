package main

import (
	"bufio"
	"fmt"
	"io"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
)

// printPreviewTable prints a result, and then whatever more adds to its columns.
func printPreviewTable(out io.Writer, r *settle.Result, more func(table io.Writer)) error {
	buffered := bufio.NewWriter(out)
	table := newTable(buffered)
	fmt.Fprintf(table, "%s\n\n", r.Verdict())
	for _, row := range [][2]string{
		{"Challenger side", amount.ExactETH(r.Totals.Challenger)},
		{"Reigning side", amount.ExactETH(r.Totals.Reigning)},
		{"To flip the throne", amount.ExactETH(r.ToFlip)},
		{"To hold the throne", amount.ExactETH(r.ToHold)},
		{"Slash", amount.ExactETH(r.Slash)},
		{"  to the winners", amount.ExactETH(r.Bonus)},
		{"  to the treasury", amount.ExactETH(r.Treasury)},
	} {
		fmt.Fprintf(table, "%s\t%s\n", row[0], row[1])
	}
	more(table)
	if err := table.Flush(); err != nil {
		return err
	}
	return buffered.Flush()
}

// printStakePreview prints a stake's preview, with any further rows after its payout.
func printStakePreview(out io.Writer, p *settle.Preview, rows ...[2]string) error {
	return printPreviewTable(out, &p.After, func(table io.Writer) {
		if p.HasPosition() {
			fmt.Fprintf(table, "Your payout\t%s\n", amount.ExactETH(p.Payout))
			for _, row := range rows {
				fmt.Fprintf(table, "%s\t%s\n", row[0], row[1])
			}
			fmt.Fprint(table, "\nYour side\tPayout\tProfit\tWhen\n")
			printPreviewOutcome(table, "wins", &p.Win)
			printPreviewOutcome(table, "loses", &p.Lose)
			fmt.Fprintf(table, "\nEither payout unlocks %d hours after staking closes.\n", settle.Timelock/3600)
		}
		for _, warning := range p.Warnings {
			fmt.Fprintf(table, "\nWarning: %s\n", warning.Text)
		}
	})
}

func printPreviewOutcome(table io.Writer, name string, o *settle.Outcome) {
	payout, profit := "-", "-"
	if o.Possible {
		payout, profit = amount.ExactETH(o.Payout), o.Profit()
	}
	fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, payout, profit, o.Assumption())
}

func printPledgePreview(out io.Writer, s *pledge.Settlement) error {
	return printPreviewTable(out, &s.Result, func(table io.Writer) {
		fmt.Fprintf(table, "Rounding dust\t%s wei\n\nWallet\tChallenger\tReigning\tPayout\n", s.Dust.Dec())
		for i, wallet := range s.Wallets {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", text.Safe(wallet.Name, pledge.MaxName),
				amount.ExactETH(wallet.Stakes.Challenger), amount.ExactETH(wallet.Stakes.Reigning), amount.ExactETH(s.Payouts[i]))
		}
	})
}
