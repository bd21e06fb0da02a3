package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"throne/wasm/assay"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/market"
	"throne/wasm/assay/position"
	"throne/wasm/assay/sweep"
)

func (s *Server) assayTools() []tool {
	return []tool{
		newTool(about{
			name: "assay_true_position",
			description: "The share-equivalents and dollar value behind an address's balance of one Stock Token. Read confidence: " +
				"high, degraded or refuse. A refusal is an answer, with its reason and the checks that completed.",
			disclaimer: assay.Notice, perMinute: requestsPerMinute,
		}, s.position),
		newTool(about{
			name:        "assay_check_contract",
			description: "Whether the code at an address, behind any proxy, takes the Stock Token multiplier into account, and what it holds.",
			disclaimer:  assay.Notice, perMinute: 10,
		}, s.checkContract),
		newTool(about{
			name:        "assay_findings",
			description: "The reproduced findings of a recent sweep of every Stock Token, worst first, with the sweep's age and health.",
			disclaimer:  assay.Notice, perMinute: requestsPerMinute,
		}, s.findings),
		newTool(about{
			name:        "assay_check_symbol",
			description: "Assess one Stock Token now, for every class of finding.",
			disclaimer:  assay.Notice, perMinute: 5,
		}, s.checkSymbol),
		newTool(about{
			name: "assay_adjudicate",
			description: "Grade a mandate, which declares how a product computes its figures, against one finding of assay_findings. " +
				"Each output gets a verdict, with the figure that it would show (got) and the right one (want). No model is involved.",
			disclaimer: assay.Notice, perMinute: 10,
		}, s.adjudicate),
	}
}

type positionInput struct {
	Symbol string `json:"symbol" jsonschema:"a ticker, such as NVDA, or a token's address"`
	Holder string `json:"holder" jsonschema:"the address that holds it"`
}

func (s *Server) position(ctx context.Context, in positionInput) (*position.Position, error) {
	owner, err := s.file.ParseAddress(in.Holder)
	if err != nil {
		return nil, fmt.Errorf("holder: %w", err)
	}
	return s.assay.Position(ctx, in.Symbol, owner)
}

type contractInput struct {
	Address string `json:"address" jsonschema:"the contract's address"`
}

func (s *Server) checkContract(ctx context.Context, in contractInput) (*holder.Report, error) {
	address, err := s.file.ParseAddress(in.Address)
	if err != nil {
		return nil, fmt.Errorf("address: %w", err)
	}
	s.assay.Discover(ctx)
	report, err := s.assay.CheckContract(ctx, address)
	if err == nil && !report.Conclusive {
		err = errors.New("the check is not conclusive: the code behind the proxy could not be found")
	}
	return report, err
}

type symbolInput struct {
	Symbol string `json:"symbol" jsonschema:"a ticker, such as NVDA, or a token's address"`
}

type symbolAnswer struct {
	Symbol             string             `json:"symbol"`
	Block              uint64             `json:"block,string"`
	ObservedAt         string             `json:"observedAt"`
	AssetsScanned      int                `json:"assetsScanned"`
	Assessed           bool               `json:"assessed"`
	Errors             []sweep.Omission   `json:"errors"`
	Unquoted           []sweep.Omission   `json:"unquoted"`
	MarketClosed       bool               `json:"marketClosed"`
	Cohort             market.Cohort      `json:"cohort"`
	Published          int                `json:"published"`
	RejectedByVerifier int                `json:"rejectedByVerifier"`
	Findings           []*finding.Finding `json:"findings"`
	Withheld           []*finding.Finding `json:"withheld"`
	ChainNotes         []sweep.Note       `json:"chainNotes"`
}

func (s *Server) checkSymbol(ctx context.Context, in symbolInput) (*symbolAnswer, error) {
	asset, err := s.assay.Find(ctx, in.Symbol)
	if err != nil {
		return nil, err
	}
	b, err := s.assay.CheckSymbol(ctx, in.Symbol, s.quotes)
	if err != nil {
		return nil, err
	}
	if len(b.Errors) > 0 {
		err = errors.New("not assessed in full: " + strings.Join(sweep.ByReason(b.Errors), ", "))
	}
	return &symbolAnswer{
		Symbol: asset.Symbol, Block: b.BlockNumber, ObservedAt: b.ObservedAt, AssetsScanned: b.AssetsScanned,
		Assessed: err == nil, Errors: b.Errors, Unquoted: b.Unquoted, MarketClosed: b.MarketClosed, Cohort: b.Cohort,
		Published: len(b.Findings), RejectedByVerifier: len(b.Withheld), Findings: b.Findings, Withheld: b.Withheld,
		ChainNotes: b.ChainNotes,
	}, err
}
