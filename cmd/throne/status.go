package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/reading"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/status"
)

func init() { register(newStatusCommand) }

func newStatusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status TICKER",
		Short: "Show a ticker's holder, fees, challenge and dynasty",
		Example: `  throne status THRONE --deployment http://127.0.0.1:8080
  throne status '$gold' --deployment deployment.json --json`,
	}
	return readingCommand(withArgsOfUse(cmd), "", "", func(source reading.Source, args []string) (table, error) {
		report, err := status.Read(cmd.Context(), source.Chain, source.Deployment, args[0])
		return statusTable{report}, err
	})
}

type statusTable struct{ *status.Report }

func (r statusTable) Write(w io.Writer) {
	line := func(label, format string, args ...any) { fmt.Fprintf(w, label+"\t"+format+"\n", args...) }
	both := func(pair status.Pair) string { return eth(pair.ETH) + " and " + r.Asset.Exact(uint256.Int(pair.Token)) }

	line("Ticker", "$%s  %s", r.Symbol, text.Safe(r.Token.Name, 64))
	line("Token", "%s", r.Token.Address)
	if r.Pool == nil || !r.Pool.Launched {
		line("", "%s", throne.Unvetted)
	}
	if r.Pool == nil {
		line("Pool", "not opened")
	} else {
		line("Pool", "%s, cut %s", r.Pool.ID, amount.Percent(uint64(r.Pool.CutBps)))
	}
	for _, link := range r.Links {
		line(link.Label, "%s", link.URL)
	}
	line("Holder", "%s (controller and beneficiary)", r.Controller)
	line("Fees accrued", "%s", both(r.Accrued))
	line("Fees claimed", "%s", both(r.Claimed))
	phase := throne.Phase{Stage: r.Phase, Until: r.PhaseEndsAt}
	line("Phase", "%s", strings.TrimSuffix(phase.Label()+". "+phase.Countdown(r.Time), " "))
	if c := r.Challenge; c != nil {
		line("Challenge", "#%d for %s", c.ID, c.Candidate)
		line("  Challenger", "%s", eth(c.ChallengerStake))
		line("  Reigning", "%s", eth(c.ReigningStake))
		line("  Standing", "%s", c.Verdict)
		line("  Closes", "%s", text.DateTime(c.Deadline))
		line("  Finalizable", "%s", text.DateTime(c.FinalizableAt))
	}
	for _, reign := range r.Reigns {
		until := "now"
		if reign.To != 0 {
			until = text.Date(reign.To)
		}
		line(fmt.Sprint("Reign ", reign.Number), "%s, %s to %s, earned %s", reign.Controller, text.Date(reign.From), until, both(reign.Earned))
	}
	if older := r.ReignCount - uint64(len(r.Reigns)); older > 0 {
		line("", "and %s", text.Count(int(older), "earlier reign"))
	}
	line("Read at", "block %d, %s", r.Block, text.DateTime(r.Time))
}

func eth(wei amount.JSON) string { return amount.ExactETH(uint256.Int(wei)) }
