package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/doctor"
	"throne/wasm/chain"
)

func init() { register(newDoctorCommand) }

func newDoctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor [SITE]",
		Short: "Check a published site against its chain, and say what to mend",
		Long: `Check a published site against its chain, and say what to mend.

It checks the site's files, each RPC's chain and limits, the contracts' code and
how they are linked, the router's layout and the price feed. SITE is the same as
--deployment. Exits 1 if a check failed or could not finish; a warning exits 0.`,
		Example: `  throne doctor https://throne.example
  throne doctor deployment.json --json`,
		Args: cobra.MaximumNArgs(1),
	}
	load, asJSON := deploymentFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source := cmd.Flag("deployment")
		if len(args) > 0 {
			if source.Changed {
				return errors.New("give SITE or --deployment, not both")
			}
			_ = source.Value.Set(args[0]) // any string will do
		}
		file, err := load()
		if err != nil {
			return err
		}
		d := doctor.Doctor{File: &file, Timer: chain.SystemTimer{}, Found: func(c doctor.Check) { writeCheck(cmd.OutOrStdout(), c) }}
		if address := deploymentURL(cmp.Or(source.Value.String(), os.Getenv(deploymentVariable))); address != nil {
			d.Site = address.ResolveReference(&url.URL{Path: "./"})
		}
		if *asJSON {
			d.Found = func(c doctor.Check) { cmd.PrintErrf("%s: %s\n", c.Name, c.Status) }
		}
		report := d.Examine(cmd.Context())
		if *asJSON {
			err = printJSON(cmd, report)
		}
		tally := fmt.Sprintf("%d passed, %d with a warning, %d failed, %d unchecked",
			report.Count(doctor.Passed), report.Count(doctor.Warning), report.Count(doctor.Failed), report.Count(doctor.Unchecked))
		if !report.Sound {
			return errors.New("not sound: " + tally)
		}
		cmd.PrintErrln("Sound:", tally)
		return err
	}
	return cmd
}

// writeCheck has fixed columns, since each line is shown as soon as it is known.
func writeCheck(w io.Writer, c doctor.Check) {
	fmt.Fprintf(w, "%-10s %-20s %s\n", c.Status, c.Name, c.Detail)
	if c.Mend != "" {
		fmt.Fprintf(w, "%-31s %s\n", "", c.Mend)
	}
}
