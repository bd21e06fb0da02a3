package prove

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An outcome is what Halmos says of one proof.
type outcome struct {
	Exitcode     int
	Models       []model
	Paths        [3]int `json:"num_paths"` // all, those that end well, and those that it could not follow
	BoundedLoops int    `json:"num_bounded_loops"`
	printed      string
}

type model struct {
	// Valid is false for a model that leans on a product or quotient which is not the true one.
	Valid bool `json:"is_valid"`
}

var exitcodes = []string{"it holds", "it has a counterexample", "the solver gave no answer in time",
	"Halmos cannot follow a path", "every path reverts", "the solver failed"}

// unnamedCode is a harmless warning: Halmos has no name to show in traces for code that a contract has created.
var unnamedCode = regexp.MustCompile(`WARNING\s+unknown deployed bytecode:\s+0x[0-9a-f]* *\n( +[0-9a-f]+ *\n)*`)

// halmos runs one proof on the code in dir. See Proof.sol for seekEnd.
func (w *workshop) halmos(ctx context.Context, dir, name string, seekEnd bool) (outcome, error) {
	report := filepath.Join(dir, fmt.Sprintf("seek-end-%t.json", seekEnd))
	cmd := w.module(ctx, w.solverDir(), "run", "--root", dir, "--forge-build-out", w.proofs, "--match-test", "^"+name+`\(`,
		"--panic-error-codes", "*", "--loop", "4", "--early-exit", "--no-status", "--json-output", report, "--solver-threads", "1")
	cmd.Env = append(cmd.Env, fmt.Sprint("PROOF_SEEK_END=", seekEnd), "TMPDIR="+dir) // it leaves queries behind
	printed, runErr := cmd.CombinedOutput()                                          // a counterexample is an error too, so the report decides
	data, err := os.ReadFile(report)
	if err != nil {
		return outcome{}, fmt.Errorf("halmos left no report: %w\n%s", cmp.Or(runErr, err), printed)
	}
	return parseOutcome(data, unnamedCode.ReplaceAllString(string(printed), ""))
}

func parseOutcome(report []byte, printed string) (outcome, error) {
	var parsed struct {
		Results map[string][]outcome `json:"test_results"`
	}
	if err := json.Unmarshal(report, &parsed); err != nil {
		return outcome{}, fmt.Errorf("halmos's report: %w", err)
	}
	var all []outcome
	for _, outcomes := range parsed.Results {
		all = append(all, outcomes...)
	}
	if len(all) != 1 {
		return outcome{}, fmt.Errorf("halmos ran %d proofs, not one\n%s", len(all), printed)
	}
	all[0].printed = printed
	return all[0], nil
}

// holds is stricter than Halmos, which passes a proof whose loops it cut short.
func (o outcome) holds() error {
	switch {
	case o.Exitcode != 0:
		return o.failure()
	case o.BoundedLoops != 0:
		return fmt.Errorf("a loop reached its bound\n%s", o.printed)
	case strings.Contains(o.printed, "WARNING"):
		return fmt.Errorf("halmos warned\n%s", o.printed)
	}
	return nil
}

// refuted wants a real counterexample. A time-out shows nothing.
func (o outcome) refuted() error {
	if slices.Contains(o.Models, model{Valid: true}) {
		return nil
	}
	return o.failure()
}

func (o outcome) failure() error {
	reason := exitcodes[min(o.Exitcode, len(exitcodes)-1)]
	if len(o.Models) > 0 && !slices.Contains(o.Models, model{Valid: true}) {
		reason = "its counterexample may be false"
	}
	return fmt.Errorf("%s\n%s", reason, o.printed)
}

func (w *workshop) refute(ctx context.Context, dir, name string, seekEnd bool) error {
	o, err := w.halmos(ctx, dir, name, seekEnd)
	if err != nil {
		return err
	}
	return o.refuted()
}
