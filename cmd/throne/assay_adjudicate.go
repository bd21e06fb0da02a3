package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/witness"
	"throne/wasm/assay"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// adjudication is the result of assay adjudicate.
type adjudication struct {
	*mandate.Ruling
	BlockNumber uint64        `json:"blockNumber,string"`
	Evidence    verify.Result `json:"evidence"`
	Assumed     *assumptions  `json:"assumed,omitempty"`
	Disclaimer  string        `json:"disclaimer"`
}

func newAdjudicateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "adjudicate",
		Short: "Grade what an integrator says it computes against one finding",
		Long: `Grade what an integrator says it computes, its mandate, against one finding.

The finding is reproduced first: on the deployment's chain if one is named, and
otherwise from the board's witness. Every verdict exits 0.`,
		Example: "  throne assay adjudicate --mandate mandate.json --board assay-board.json --finding CRWD-share-count",
	}
	mandatePath, findingID := mandateFlags(cmd)
	boardPath := cmd.Flags().String("board", "", "`FILE` that assay sweep wrote, or - for standard input")
	offline := offlineFlag(cmd)
	require(cmd, "board")
	return unconnectedCommand(cmd, func(r *assayRun, _ []string) error {
		if *mandatePath == "-" && *boardPath == "-" {
			return errors.New("only one of --mandate and --board can be standard input")
		}
		m, err := readMandate(cmd, *mandatePath)
		if err != nil {
			return err
		}
		board, err := r.readBoard(*boardPath)
		if err != nil {
			return err
		}
		if board, err = board.Only(*findingID); err != nil {
			return err
		}
		live, err := r.live(*offline || !cmd.Flags().Changed("deployment") && os.Getenv(deploymentVariable) == "")
		if err != nil {
			return err
		}
		c, err := witness.Try(cmd.Context(), live, board)
		if err != nil {
			return err
		}
		a := adjudication{mandate.Adjudicate(m, c), board.BlockNumber, c.Check, assumed(live, board), assay.Notice}
		return r.print(a, a.write)
	})
}

func (a *adjudication) write(w io.Writer) {
	writeRuling(w, a.Ruling)
	if a.Evidence.Outcome == verify.Reproduced {
		fmt.Fprintf(w, "\nThe finding, of block %d, was reproduced %s.\n", a.BlockNumber, a.Evidence.Where())
		a.Assumed.write(w)
	}
}

func writeRuling(w io.Writer, r *mandate.Ruling) {
	fmt.Fprintf(w, "%s (%d) against %s, at gate %d\n%s\n", r.Verdict, r.Score, text.Safe(r.FindingID, 60), r.Gate, text.Safe(r.Reason, 400))
	if r.Provisional {
		fmt.Fprintln(w, "This is provisional: the mandate is a draft.")
	}
	if r.Gate == mandate.Gradable || len(r.Outputs) == 0 {
		return
	}
	fmt.Fprintln(w, "\nOutput\tVerdict\tShows\tRight")
	for _, g := range r.Outputs {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", text.Safe(g.Name, 60), g.Verdict, text.Safe(*cmp.Or(g.Got, new("-")), 40), *cmp.Or(g.Want, new("-")))
	}
	fmt.Fprintf(w, "\nThe figures are %s.\n", r.Figures)
}

// mandateFlags adds the two flags that say what is to be graded.
func mandateFlags(cmd *cobra.Command) (path, findingID *string) {
	path = cmd.Flags().String("mandate", "", "the mandate's `FILE`, or - for standard input")
	findingID = cmd.Flags().String("finding", "", "the finding's `ID`, such as CRWD-share-count")
	require(cmd, "mandate", "finding")
	return path, findingID
}

func readMandate(cmd *cobra.Command, path string) (*mandate.Mandate, error) {
	data, err := readText(cmd, path, mandate.MaxSize)
	if err != nil {
		return nil, err
	}
	m, err := mandate.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}
