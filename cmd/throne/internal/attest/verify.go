package attest

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/throne/internal/witness"
	"throne/wasm/assay/agent"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// Report is what came of verifying an attestation. Unless it is Verified, the validation is only the validator's word.
type Report struct {
	Verified bool   `json:"verified"`
	Problem  string `json:"problem,omitempty"`
	agent.Validation
	Document string `json:"document,omitempty"` // where it is

	// The rest is worked out here, not copied from the document.
	Ruling      *mandate.Ruling `json:"ruling,omitempty"`
	BlockNumber uint64          `json:"blockNumber,string,omitempty"`
	ObservedAt  string          `json:"observedAt,omitempty"`
	Evidence    *verify.Result  `json:"evidence,omitempty"`
	Limitations []string        `json:"limitations"`
}

// Verify fetches the latest attestation of a validation, holds it against the chain, and adjudicates it again.
func (d *Desk) Verify(ctx context.Context, v agent.Validation) *Report {
	report := &Report{Validation: v}
	if err := d.verify(ctx, report); err != nil {
		report.Problem = err.Error()
	}
	report.Verified, report.Limitations = report.Problem == "", limitations(report.SelfIssued)
	return report
}

func (d *Desk) verify(ctx context.Context, report *Report) error {
	said := report.Response
	if said == nil {
		return errors.New("the request has not been answered")
	}
	uri, err := d.responseURI(ctx, report.Validation)
	if err != nil {
		return err
	}
	report.Document = DescribeURI(uri)
	document, err := d.Reader.Read(ctx, uri, MaxResponse)
	if err != nil {
		return err
	}
	if crypto.Keccak256Hash(document) != said.Hash {
		return errors.New("the document is not the one whose hash is on chain")
	}
	if err := d.examine(ctx, report, document); err != nil {
		return err
	}
	return agree("the chain", said.Tag, said.Score, report.Ruling)
}

// examine checks an attestation against the report's request, and fills in the rest of the report.
func (d *Desk) examine(ctx context.Context, report *Report, document []byte) error {
	r, err := ParseResponse(document)
	if err != nil {
		return err
	}
	// An agent can change hands, so either witness to self-issue is believed.
	report.SelfIssued = report.SelfIssued || r.SelfIssued
	request, m, err := openRequest(r.Request, d.Registries, report.Validation)
	switch {
	case err != nil:
		return err
	case r.RequestHash != report.RequestHash:
		return errors.New("the attestation answers another request")
	case r.Board.Findings[0].ID != request.FindingID:
		return errors.New("the attestation is about another finding than was asked")
	}
	r.Board.Witness = r.Witness
	ruling, evidence, err := adjudicate(ctx, d.live(ctx), r.Board, m)
	if err != nil {
		return err
	}
	report.Ruling, report.Evidence = ruling, &evidence
	report.BlockNumber, report.ObservedAt = r.Board.BlockNumber, text.Timestamp(r.Board.BlockTime)
	if r.Verdict != ruling.Verdict {
		return fmt.Errorf("the attestation says %s, but adjudicating again gives %s", text.Safe(string(r.Verdict), 60), ruling.Verdict)
	}
	return agree("the attestation", r.Tag, r.Score, ruling)
}

// adjudicate fails where a verdict would be withheld for want of evidence, since false evidence would earn that too.
func adjudicate(ctx context.Context, live *witness.Live, b *sweep.Board, m *mandate.Mandate) (*mandate.Ruling, verify.Result, error) {
	c, err := witness.Try(ctx, live, b)
	if err == nil && c.Check.Outcome != verify.Reproduced {
		err = fmt.Errorf("the finding does not reproduce (%s): %s", c.Check.Outcome, c.Check.Detail)
	}
	if err != nil {
		return nil, c.Check, err
	}
	return mandate.Adjudicate(m, c), c.Check, nil
}

func agree(who, tag string, score uint8, ruling *mandate.Ruling) error {
	if tag != ruling.Tag || score != ruling.Score {
		return fmt.Errorf("%s says %s, %d, but adjudicating again gives %s, %d", who, text.Safe(tag, 60), score, ruling.Tag, ruling.Score)
	}
	return nil
}
