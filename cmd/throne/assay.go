package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"throne/cmd/throne/assayio"
	"throne/cmd/throne/httprpc"
	"throne/cmd/throne/internal/unsigned"
	"throne/cmd/throne/internal/witness"
	"throne/wasm/assay"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
)

func init() { register(newAssayCommand) }

func newAssayCommand() *cobra.Command {
	return commandGroup(&cobra.Command{
		Use:   "assay",
		Short: "Check Stock Token positions, tokens and holder contracts",
		Long: `Check Stock Token positions, tokens and holder contracts.

Tokens found in the factory's logs are cached in the user's cache folder, or in $` + assayio.CacheVariable + `.

` + assay.Notice,
		Example: "  throne assay symbol CRWD --deployment http://127.0.0.1:8080",
	},
		newPositionCommand(), newSymbolCommand(), newContractCommand(), newSweepCommand(), newVerifyCommand(),
		newAdjudicateCommand(), newDraftCommand(), newAgentCommand(), newAttestationCommand(), newServeCommand(),
	)
}

// assayRun is what every assay command works with. Until it connects, it has no service, file or client.
type assayRun struct {
	*assay.Service
	cmd    *cobra.Command
	load   func() (deployment.File, error)
	file   deployment.File
	client *chain.Client
	cache  store.Store
	asJSON bool
}

// assayCommand gives cmd the common flags and one argument for each capitalised word of its Use.
func assayCommand(cmd *cobra.Command, run func(r *assayRun, args []string) error) *cobra.Command {
	return unconnectedCommand(cmd, func(r *assayRun, args []string) error {
		if err := r.connect(); err != nil {
			return err
		}
		return run(r, args)
	})
}

// unconnectedCommand is assayCommand for one that can do without a deployment.
func unconnectedCommand(cmd *cobra.Command, run func(r *assayRun, args []string) error) *cobra.Command {
	load, asJSON := deploymentFlag(cmd), jsonFlag(cmd)
	withArgsOfUse(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return run(&assayRun{cmd: cmd, load: load, cache: assayio.Cache(), asJSON: *asJSON}, args)
	}
	return cmd
}

// require marks flags without which cmd does not run.
func require(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
}

func (r *assayRun) connect() (err error) {
	if r.file, err = r.load(); err != nil {
		return err
	}
	r.client = httprpc.NewClient(r.file)
	if r.Service, err = assay.New(r.client, &r.file, r.cache); err != nil {
		return err
	}
	r.Progress = r.progress("Searching the factory's logs", "blocks")
	return nil
}

// live connects and returns the chain to check a board against, or nil when offline.
func (r *assayRun) live(offline bool) (*witness.Live, error) {
	if offline {
		return nil, nil
	}
	if err := r.connect(); err != nil {
		return nil, err
	}
	return &witness.Live{Client: r.client, Catalog: r.Discover(r.cmd.Context())}, nil
}

func (r *assayRun) progress(job, unit string) catalog.Progress {
	return progressLines(r.cmd, job, unit)
}

// print writes result as JSON, or else what write makes of it, with tabs aligned and the notice below.
func (r *assayRun) print(result any, write func(w io.Writer)) error {
	if r.asJSON {
		return printJSON(r.cmd, result)
	}
	w := newTable(r.cmd.OutOrStdout())
	write(w)
	fmt.Fprintf(w, "\n%s\n", assay.Notice)
	return w.Flush()
}

// deliver is print for a transaction.
func (r *assayRun) deliver(output *transactionOutput, tx *unsigned.Transaction) error {
	err := output.deliver(r.client, tx, r.asJSON)
	if err == nil && !r.asJSON {
		_, err = fmt.Fprintf(r.cmd.OutOrStdout(), "\n%s\n", assay.Notice)
	}
	return err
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
