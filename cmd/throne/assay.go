package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"throne/cmd/throne/assayio"
	"throne/cmd/throne/httprpc"
	"throne/wasm/assay"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
)

func init() { register(newAssayCommand) }

func newAssayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "assay",
		Short: "Check Stock Token positions, tokens and holder contracts",
		Long: `Check Stock Token positions, tokens and holder contracts.

Tokens found in the factory's logs are cached in the user's cache folder, or in $` + assayio.CacheVariable + `.

` + assay.Notice,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newPositionCommand(), newContractCommand(), newSweepCommand(), newVerifyCommand())
	return cmd
}

// assayRun is what every assay command works with.
type assayRun struct {
	*assay.Service
	cmd    *cobra.Command
	file   deployment.File
	client *chain.Client
	cache  store.Store
	asJSON bool
}

// assayCommand gives cmd the common flags and one argument for each capitalised word of its Use.
func assayCommand(cmd *cobra.Command, run func(r *assayRun, args []string) error) *cobra.Command {
	load, asJSON := deploymentFlag(cmd), jsonFlag(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != len(strings.Fields(cmd.Use))-1 {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		r := &assayRun{cmd: cmd, cache: assayio.Cache(), asJSON: *asJSON}
		if r.file, err = load(); err != nil {
			return err
		}
		r.client = httprpc.NewClient(r.file)
		if r.Service, err = assay.New(r.client, &r.file, r.cache); err != nil {
			return err
		}
		r.Progress = r.progress("Searching the factory's logs", "blocks")
		return run(r, args)
	}
	return cmd
}

// progress writes a line to stderr for each tenth of a job.
func (r *assayRun) progress(job, unit string) catalog.Progress {
	shown := -1
	return func(done, total uint64) {
		if tenth := int(10 * done / max(total, 1)); tenth != shown {
			shown = tenth
			r.cmd.PrintErrf("%s: %d of %d %s\n", job, done, total, unit)
		}
	}
}

// print writes result as JSON, or else what write makes of it, with tabs aligned and the notice below.
func (r *assayRun) print(result any, write func(w io.Writer)) error {
	if r.asJSON {
		return printJSON(r.cmd, result)
	}
	w := tabwriter.NewWriter(r.cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	write(w)
	fmt.Fprintf(w, "\n%s\n", assay.Notice)
	return w.Flush()
}

func writeFindings(w io.Writer, published, withheld []*finding.Finding) {
	if len(published) > 0 {
		fmt.Fprintln(w)
	}
	for _, f := range published {
		impact := ""
		if f.Impact.Percent != "" {
			impact = f.Impact.Percent + "%"
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", f.Severity, f.ID, impact, f.Title)
	}
	if len(published) > 0 {
		fmt.Fprintf(w, "\nReproduced %s.\n", published[0].Verification.Where())
	}
	for _, f := range withheld {
		fmt.Fprintf(w, "Withheld %s (%s): %s\n", f.ID, f.Verification.Outcome, f.Verification.Detail)
	}
}
