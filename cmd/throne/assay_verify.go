package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"throne/cmd/throne/assayio"
	"throne/cmd/throne/internal/witness"
	"throne/wasm/assay"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// boardAudit is the result of assay verify.
type boardAudit struct {
	BlockNumber uint64                 `json:"blockNumber,string"`
	Verified    bool                   `json:"verified"` // every finding was reproduced
	Outcomes    map[verify.Outcome]int `json:"outcomes"`
	Findings    []auditedFinding       `json:"findings"`
	Assumed     *assumptions           `json:"assumed,omitempty"`
	Disclaimer  string                 `json:"disclaimer"`
}

type auditedFinding struct {
	ID string `json:"id"`
	verify.Result
}

// assumptions are what a check without a node takes from the board on trust.
type assumptions struct {
	ChainID   uint64         `json:"chainId"`
	BlockHash common.Hash    `json:"blockHash"`
	Factory   common.Address `json:"factory"`
}

func assumed(live *witness.Live, b *sweep.Board) *assumptions {
	if live != nil || b.Witness == nil {
		return nil
	}
	return &assumptions{b.ChainID, b.BlockHash, b.Witness.Factory}
}

func (a *assumptions) write(w io.Writer) {
	if a != nil {
		fmt.Fprintf(w, "This holds if chain %d has the block %s and the issuer's factory is %s.\n", a.ChainID, a.BlockHash, a.Factory)
	}
}

func offlineFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("offline", false, "use the board's witness alone, with no node and no deployment")
}

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify BOARD",
		Short: "Run a board's citations again, and check that its findings follow from them",
		Long: `Run a board's citations again, and check that its findings follow from them.

BOARD is a file that assay sweep wrote, or - for standard input. Exits 1 unless every
finding is reproduced. A board older than a few minutes needs a witness, or an archive
node in the deployment's rpcUrls.`,
		Example: "  throne assay verify board.json",
	}
	offline := offlineFlag(cmd)
	return unconnectedCommand(cmd, func(r *assayRun, args []string) error {
		board, err := r.readBoard(args[0])
		if err != nil {
			return err
		}
		if len(board.Findings) == 0 {
			return errors.New("the board has no findings, so there is nothing to verify")
		}
		live, err := r.live(*offline)
		if err != nil {
			return err
		}
		results, err := witness.Audit(r.cmd.Context(), live, board)
		if err != nil {
			return err
		}
		audit := summariseAudit(board, results)
		audit.Assumed = assumed(live, board)
		if err := r.print(audit, audit.write); err != nil || audit.Verified {
			return err
		}
		return fmt.Errorf("%d of %s did not reproduce", len(results)-audit.Outcomes[verify.Reproduced], text.Count(len(results), "finding"))
	})
}

func (r *assayRun) readBoard(path string) (*sweep.Board, error) {
	return untilInterrupted(r.cmd.Context(), func() (*sweep.Board, error) {
		if path == "-" {
			return assayio.ReadBoard(r.cmd.InOrStdin())
		}
		return assayio.LoadBoard(path)
	})
}

func summariseAudit(board *sweep.Board, results []verify.Result) *boardAudit {
	a := &boardAudit{BlockNumber: board.BlockNumber, Outcomes: map[verify.Outcome]int{}, Findings: []auditedFinding{}, Disclaimer: assay.Notice}
	for _, outcome := range verify.Outcomes {
		a.Outcomes[outcome] = 0
	}
	for i, result := range results {
		a.Outcomes[result.Outcome]++
		a.Findings = append(a.Findings, auditedFinding{text.Safe(board.Findings[i].ID, 60), result})
	}
	a.Verified = a.Outcomes[verify.Reproduced] == len(results)
	return a
}

func (a *boardAudit) write(w io.Writer) {
	fmt.Fprintf(w, "%s at block %d\n\n", text.Count(len(a.Findings), "finding"), a.BlockNumber)
	for _, outcome := range verify.Outcomes {
		fmt.Fprintf(w, "%s\t%d\n", outcome, a.Outcomes[outcome])
	}
	fmt.Fprintln(w)
	where := ""
	for _, f := range a.Findings {
		if f.Outcome == verify.Reproduced {
			where = f.Where()
		} else {
			fmt.Fprintf(w, "%s\t%s\t%s\n", f.ID, f.Outcome, f.Detail)
		}
	}
	if where != "" {
		fmt.Fprintf(w, "Reproduced %s.\n", where)
		a.Assumed.write(w)
	}
}
