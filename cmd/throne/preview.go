package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"throne/cmd/throne/previewio"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
)

func init() { register(newPreviewCommand) }

func newPreviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "preview",
		Short: "Work out how a challenge would settle, without a network",
		Long: `Work out how a challenge would settle, to the wei, without a network.

Give the two totals as they are before your stake; the results are after it. Or give
a list of pledges with the columns wallet, side and amount (in ETH), of at most
32 MiB and 500,000 lines. In JSON every amount is a decimal string of wei.

With --coalition the stake joins a coalition, which shares the throne's fees. If the
challenger side is 0, the stake starts one, and you are its organiser.`,
		Example: `  throne preview --challenger 0.03 --reigning 0.01
  throne preview --challenger 0.03 --reigning 0.01 --side reigning --stake 0.01 --json
  throne preview --coalition --challenger 0.3 --reigning 0.4 --goal 1 --fee 5 --stake 0.4 --time-left 1m
  throne preview --stakes pledges.csv --csv > payouts.csv`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected %q: quote an amount that has a space in it, and pass a file as --stakes FILE", args[0])
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.String("challenger", "", "`ETH` staked on the challenger side so far, the bond included")
	flags.String("reigning", "", "`ETH` staked on the reigning side so far")
	flags.String("side", "", "`SIDE` of your stake: challenger or reigning")
	flags.String("stake", "", "`ETH` that you would add")
	flags.String("own-challenger", "0", "`ETH` of the challenger total that is already yours")
	flags.String("own-reigning", "0", "`ETH` of the reigning total that is already yours")
	joining := coalitionFlags(cmd)
	list := flags.String("stakes", "", "`FILE` of pledges, or - for standard input")
	asCSV := flags.Bool("csv", false, "print the pledges' payouts as CSV")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkPreviewFlags(flags.Changed, *asCSV, *asJSON); err != nil {
			return err
		}
		if err := checkCoalitionFlags(flags.Changed, *joining); err != nil {
			return err
		}
		if *joining {
			return previewCoalition(cmd, *asJSON)
		}
		if flags.Changed("stakes") {
			_, err := untilInterrupted(cmd.Context(), func() (any, error) { return nil, previewPledges(cmd, *list, *asCSV, *asJSON) })
			return err
		}
		return previewStake(cmd, *asJSON)
	}
	return cmd
}

func checkPreviewFlags(given func(name string) bool, asCSV, asJSON bool) error {
	own := given("own-challenger") || given("own-reigning")
	switch {
	case asCSV && (asJSON || !given("stakes")):
		return errors.New("--csv goes with --stakes, and not with --json")
	case given("stakes") && (given("challenger") || given("reigning") || given("side") || given("stake") || own):
		return errors.New("--stakes takes every amount from its list: add other stakes to it as rows")
	case given("stakes"):
		return nil
	case !given("challenger") || !given("reigning"):
		return errors.New("pass both --challenger ETH and --reigning ETH, or --stakes FILE")
	}
	return nil
}

func previewInputs(cmd *cobra.Command) func(name string) previewio.Input {
	return func(name string) previewio.Input {
		f := cmd.Flag(name)
		return previewio.Input{Name: "--" + name, Text: f.Value.String(), Given: f.Changed}
	}
}

func previewStake(cmd *cobra.Command, asJSON bool) error {
	flag := previewInputs(cmd)
	request := previewio.Request{
		Challenger: flag("challenger"), Reigning: flag("reigning"), Side: flag("side"), Stake: flag("stake"),
		OwnChallenger: flag("own-challenger"), OwnReigning: flag("own-reigning"),
	}
	preview, err := request.Preview()
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, previewio.OfStake(preview, request.Stake.Given))
	}
	return printStakePreview(cmd.OutOrStdout(), preview)
}

func previewPledges(cmd *cobra.Command, path string, asCSV, asJSON bool) error {
	data, err := readPledgeFile(cmd.InOrStdin(), path)
	if err != nil {
		return err
	}
	list, err := pledge.Read(data)
	if err != nil {
		return err
	}
	settlement, err := list.Settle(settle.Stakes{})
	if err != nil {
		return err
	}
	for _, note := range list.Notes {
		fmt.Fprintln(cmd.ErrOrStderr(), note)
	}
	switch {
	case asJSON:
		return printJSON(cmd, previewio.OfPledges(settlement))
	case asCSV:
		_, err = cmd.OutOrStdout().Write(settlement.CSV())
		return err
	}
	return printPledgePreview(cmd.OutOrStdout(), settlement)
}

// readPledgeFile reads no more than it takes to find that a list is too large.
func readPledgeFile(source io.Reader, path string) ([]byte, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > pledge.MaxBytes {
			return nil, pledge.ErrTooLarge
		}
		source = file
	}
	return io.ReadAll(io.LimitReader(source, pledge.MaxBytes+1))
}
