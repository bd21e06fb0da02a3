package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"throne/cmd/throne/previewio"
	"throne/wasm/amount"
)

// coalitionOptions are the flags of preview that describe a coalition, each with its usage.
var coalitionOptions = [][2]string{
	{"goal", "the coalition's goal in `ETH`"},
	{"fee", "the organiser's fee in `PERCENT` (default 0)"},
	{"coalition-stake", "`ETH` that the members have staked (default: all of the challenger side)"},
	{"coalition-shares", "the `NUMBER` of shares that the members have (default: they all joined at the opening)"},
	{"time-left", "the `SPAN` until staking closes, such as 48h or 90s (default 72h)"},
	{"income", "`ETH` of fees, to show your part of"},
}

func coalitionFlags(cmd *cobra.Command) (joining *bool) {
	joining = cmd.Flags().Bool("coalition", false, "join a coalition with --stake, or start one")
	for _, option := range coalitionOptions {
		cmd.Flags().String(option[0], "", option[1])
	}
	return joining
}

func checkCoalitionFlags(given func(name string) bool, joining bool) error {
	if !joining {
		for _, option := range coalitionOptions {
			if given(option[0]) {
				return fmt.Errorf("--%s goes with --coalition", option[0])
			}
		}
		return nil
	}
	direct := []string{"stakes", "side", "own-challenger", "own-reigning"}
	if at := slices.IndexFunc(direct, given); at >= 0 {
		return fmt.Errorf("--%s is for a direct stake, and does not go with --coalition", direct[at])
	}
	if !given("stake") || !given("goal") {
		return errors.New("--coalition needs --stake ETH and --goal ETH")
	}
	return nil
}

func previewCoalition(cmd *cobra.Command, asJSON bool) error {
	flag := previewInputs(cmd)
	p, err := previewio.CoalitionRequest{
		Challenger: flag("challenger"), Reigning: flag("reigning"), Stake: flag("stake"), Goal: flag("goal"), Fee: flag("fee"),
		Staked: flag("coalition-stake"), Shares: flag("coalition-shares"), TimeLeft: flag("time-left"), Income: flag("income"),
	}.Preview()
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, previewio.OfCoalition(p))
	}

	now, worst := p.Now.String(), p.Worst.String()
	if p.Income != nil {
		now += ": " + amount.ExactETH(p.Now.Of(*p.Income))
		worst += ": " + amount.ExactETH(p.Worst.Of(*p.Income))
	}
	err = printStakePreview(cmd.OutOrStdout(), p.Challenge,
		[2]string{"Your share of the fees", now}, [2]string{"  at worst, once full", worst}, [2]string{"Organiser's fee", p.Fee()})
	if err == nil {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "\n%s\n", p.Dilution())
	}
	return err
}
