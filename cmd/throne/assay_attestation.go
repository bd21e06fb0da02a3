package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/attest"
	"throne/cmd/throne/internal/fetch"
	"throne/internal/disk"
	"throne/wasm/assay"
	"throne/wasm/assay/agent"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

func newAttestationCommand() *cobra.Command {
	return commandGroup(&cobra.Command{
		Use:     "attestation",
		Short:   "Request, answer and verify verdicts on ERC-8004's validation registry",
		Example: "  throne assay attestation verify 0x…",
	},
		newRequestCommand(), newInboxCommand(), newAnswerCommand(), newVerifyAttestationCommand())
}

func newRequestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "request",
		Short:   "Prepare an agent's request to have its mandate graded",
		Example: "  throne assay attestation request --agent 1 --validator 0x… --mandate mandate.json --finding CRWD-share-count",
	}
	subject := agentFlag(cmd, "the agent's `ID`")
	validator := cmd.Flags().String("validator", "", "`ADDRESS` that is to answer")
	sender := cmd.Flags().String("from", "", "`ADDRESS` that will send it (default the agent's owner)")
	mandatePath, findingID := mandateFlags(cmd)
	output := transactionFlags(cmd)
	require(cmd, "agent", "validator")
	return deskCommand(cmd, new(fetch.Reader), func(r *assayRun, desk *attest.Desk, _ []string) error {
		id, err := subject()
		if err != nil {
			return err
		}
		v := agent.Validation{AgentID: *id}
		if v.Validator, err = r.file.ParseAddress(*validator); err != nil {
			return fmt.Errorf("--validator: %w", err)
		}
		var from common.Address
		if *sender != "" {
			if from, err = r.file.ParseAddress(*sender); err != nil {
				return fmt.Errorf("--from: %w", err)
			}
		}
		m, err := readMandate(cmd, *mandatePath)
		if err != nil {
			return err
		}
		tx, err := desk.Ask(cmd.Context(), from, v, *findingID, m)
		if err != nil {
			return err
		}
		return r.deliver(output, tx)
	})
}

func newInboxCommand() *cobra.Command {
	return deskCommand(&cobra.Command{
		Use:     "inbox VALIDATOR",
		Short:   "List the requests that have been made of a validator",
		Example: "  throne assay attestation inbox 0x…",
	}, new(fetch.Reader), func(r *assayRun, desk *attest.Desk, args []string) error {
		validator, err := r.file.ParseAddress(args[0])
		if err != nil {
			return fmt.Errorf("VALIDATOR: %w", err)
		}
		list, err := desk.Registries.OfValidator(r.cmd.Context(), r.client, validator)
		if err != nil {
			return err
		}
		return r.print(list, func(w io.Writer) { writeValidations(w, list) })
	})
}

// validationCommand is deskCommand for one whose argument is a request's hash.
func validationCommand(cmd *cobra.Command, run func(r *assayRun, desk *attest.Desk, v agent.Validation) error) *cobra.Command {
	return deskCommand(cmd, readerFlags(cmd), func(r *assayRun, desk *attest.Desk, args []string) error {
		var hash common.Hash
		if hash.UnmarshalText([]byte(text.Fold(args[0]))) != nil {
			return errors.New("REQUEST_HASH must be 0x and 64 hex digits")
		}
		v, err := desk.Registries.Status(cmd.Context(), r.client, hash)
		if err != nil {
			return err
		}
		return run(r, desk, v)
	})
}

func newAnswerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "answer REQUEST_HASH",
		Short: "Adjudicate a request, write the attestation and prepare the validator's response",
		Long: `Adjudicate a request, write the attestation and prepare the validator's response.

The attestation is FOLDER/AGENT/REQUEST_HASH.json. The transaction is printed only
once --url serves that file: publish the folder and run the command again, and it
takes up the file that it wrote. With --inline there is nothing to publish.`,
		Example: "  throne assay attestation answer 0x… --url https://example.org/attestations",
	}
	folder := cmd.Flags().StringP("out", "o", "attestations", "the attestations' `FOLDER`")
	base := cmd.Flags().String("url", "", "https: or ipfs: `URI` at which the folder is published")
	inline := cmd.Flags().Bool("inline", false, "put the whole attestation in the transaction")
	boardPath := cmd.Flags().String("board", "", "take the finding from this `FILE`, and not from a new sweep")
	again := cmd.Flags().Bool("again", false, "replace an answer that is on chain")
	output := transactionFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("url", "inline")
	return validationCommand(cmd, func(r *assayRun, desk *attest.Desk, v agent.Validation) error {
		if v.Response != nil && !*again {
			return errors.New("the request has been answered; --again replaces that answer")
		}
		name := fmt.Sprintf("%d/%s.json", v.AgentID, v.RequestHash)
		path := filepath.Join(*folder, filepath.FromSlash(name))
		attestation, err := r.attestation(desk, v, path, *boardPath)
		if err != nil {
			return err
		}
		uri := strings.TrimRight(*base, "/") + "/" + name
		if *inline {
			uri = fetch.DataURI(attestation)
		} else if *base == "" {
			return fmt.Errorf("publish %s and run this again with --url, or with --inline", *folder)
		}
		tx, err := desk.Publish(cmd.Context(), v, attestation, uri)
		if errors.Is(err, attest.ErrNotServed) {
			return fmt.Errorf("%w; publish %s and run this again", err, path)
		} else if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return r.deliver(output, tx)
	})
}

// attestation returns the one that awaits publication at path, writing it first if there is none.
func (r *assayRun) attestation(desk *attest.Desk, v agent.Validation, path, boardPath string) ([]byte, error) {
	written, err := os.ReadFile(path)
	spent := err == nil && v.Response != nil && crypto.Keccak256Hash(written) == v.Response.Hash
	if !spent && !errors.Is(err, fs.ErrNotExist) {
		r.cmd.PrintErrln("Taking up", path)
		return written, err
	}
	written, err = desk.Answer(r.cmd.Context(), v, func() (*sweep.Board, error) {
		if boardPath != "" {
			return r.readBoard(boardPath)
		}
		return r.sweep(false, false)
	})
	if err == nil {
		err = disk.Write(path, written)
	}
	if err == nil {
		r.cmd.PrintErrln("Wrote", path)
	}
	return written, err
}

func newVerifyAttestationCommand() *cobra.Command {
	return validationCommand(&cobra.Command{
		Use:   "verify REQUEST_HASH",
		Short: "Verify anyone's attestation from the chain, by adjudicating it again",
		Long: `Verify anyone's attestation from the chain, by adjudicating it again.

Exits 1, after printing the report, unless the document is the one on chain, its
evidence reproduces and the same verdict follows.`,
		Example: "  throne assay attestation verify 0x… --ipfs-gateway https://gateway.example",
	}, func(r *assayRun, desk *attest.Desk, v agent.Validation) error {
		report := desk.Verify(r.cmd.Context(), v)
		err := r.print(struct {
			*attest.Report
			Disclaimer string `json:"disclaimer"`
		}{report, assay.Notice}, func(w io.Writer) { writeAttestation(w, report) })
		if err != nil || report.Verified {
			return err
		}
		return errors.New("the attestation is not verified: " + report.Problem)
	})
}

func writeAttestation(w io.Writer, r *attest.Report) {
	fmt.Fprintf(w, "Request\t%s\nAgent\t%d\nValidator\t%s\n", r.RequestHash, r.AgentID, r.Validator)
	if !r.Verified {
		fmt.Fprintln(w, "Verified\tno")
		return
	}
	fmt.Fprintf(w, "Document\t%s\nEvidence\tblock %d, %s, reproduced %s\nVerified\tyes\n\n", r.Document, r.BlockNumber, r.ObservedAt, r.Evidence.Where())
	writeRuling(w, r.Ruling)
	fmt.Fprintf(w, "\n%s\n", strings.Join(r.Limitations, "\n"))
}
