package main

import (
	"bufio"
	"fmt"
	"io"
	"text/tabwriter"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
)

// previewJSON is the output of preview --json. Scripts rely on its keys.
type previewJSON struct {
	ChallengerWins bool        `json:"challengerWins"`
	Slash          amount.JSON `json:"slash"`
	WinnerBonus    amount.JSON `json:"winnerBonus"`
	Treasury       amount.JSON `json:"treasury"`
	ToFlip         amount.JSON `json:"toFlip"`
	ToHold         amount.JSON `json:"toHold"`

	Payout   *amount.JSON         `json:"payout,omitzero"`
	IfWins   *previewOutcomeJSON  `json:"ifWins,omitzero"`
	IfLoses  *previewOutcomeJSON  `json:"ifLoses,omitzero"`
	Warnings []previewWarningJSON `json:"warnings,omitzero"`

	Dust    *amount.JSON        `json:"dust,omitzero"`
	Wallets []previewWalletJSON `json:"wallets,omitzero"`
}

type previewOutcomeJSON struct {
	Payout       amount.JSON `json:"payout"`
	AssumedStake amount.JSON `json:"assumedStake"`
}

type previewWarningJSON struct {
	Kind settle.WarningKind `json:"kind"`
	Text string             `json:"text"`
}

type previewWalletJSON struct {
	Wallet string      `json:"wallet"`
	Payout amount.JSON `json:"payout"`
}

func newPreviewJSON(r *settle.Result) previewJSON {
	return previewJSON{
		ChallengerWins: r.Winner == settle.Challenger,
		Slash:          amount.JSON(r.Slash),
		WinnerBonus:    amount.JSON(r.Bonus),
		Treasury:       amount.JSON(r.Treasury),
		ToFlip:         amount.JSON(r.ToFlip),
		ToHold:         amount.JSON(r.ToHold),
	}
}

func stakePreviewJSON(p *settle.Preview, withStake bool) previewJSON {
	out := newPreviewJSON(&p.After)
	if !withStake {
		return out
	}
	outcome := func(o *settle.Outcome) *previewOutcomeJSON {
		if !o.Possible {
			return nil
		}
		return &previewOutcomeJSON{amount.JSON(o.Payout), amount.JSON(o.Assumed)}
	}
	out.Payout, out.IfWins, out.IfLoses = (*amount.JSON)(&p.Payout), outcome(&p.Win), outcome(&p.Lose)
	out.Warnings = make([]previewWarningJSON, len(p.Warnings))
	for i, warning := range p.Warnings {
		out.Warnings[i] = previewWarningJSON(warning)
	}
	return out
}

func pledgePreviewJSON(s *pledge.Settlement) previewJSON {
	out := newPreviewJSON(&s.Result)
	out.Dust = (*amount.JSON)(&s.Dust)
	for i, wallet := range s.Wallets {
		out.Wallets = append(out.Wallets, previewWalletJSON{wallet.Name, amount.JSON(s.Payouts[i])})
	}
	return out
}

// printPreviewTable prints a result, and then whatever more adds to its columns.
func printPreviewTable(out io.Writer, r *settle.Result, more func(table io.Writer)) error {
	buffered := bufio.NewWriter(out)
	table := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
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

func printStakePreview(out io.Writer, p *settle.Preview) error {
	return printPreviewTable(out, &p.After, func(table io.Writer) {
		if p.HasPosition() {
			fmt.Fprintf(table, "Your payout\t%s\n\nYour side\tPayout\tProfit\tWhen\n", amount.ExactETH(p.Payout))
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
