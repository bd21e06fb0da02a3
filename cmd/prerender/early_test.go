package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"throne/cmd/dev/toolchain"
	"throne/cmd/prerender/internal/stencil"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/launch"
)

// unseen is the first seed of the samples that no stencil was cut from.
const unseen = 1 << 32

var stencils = sync.OnceValues(func() (map[string]stencil.Stencil, error) {
	all := map[string]stencil.Stencil{}
	for name, page := range earlyPages {
		cut, err := page.cut()
		if err != nil {
			return nil, err
		}
		all[name] = cut
	}
	return all, nil
})

type scriptVisit struct {
	Reply   string `json:"reply"`
	ChainID uint64 `json:"chainId"`
	Elapsed uint64 `json:"elapsed"`
}

func visitOf(sample *stencil.Sample) scriptVisit {
	return scriptVisit{fmt.Sprintf("0x%x", sample.Reply()), sample.Deployment.ChainID, sample.Elapsed}
}

// fill runs the real public/stencil.js under Node.
func fill(t *testing.T, page string, visits []scriptVisit) (trees []*stencil.Node) {
	t.Helper()
	modules := testkit.Must(toolchain.NodeModules(t.Context(), "cmd/dev/bundle"))(t)
	node := toolchain.Command(t.Context(), ".", "node", "testdata/fill.cjs", filepath.Join(modules, "@noble", "hashes", "sha3.js"))
	node.Stdin = bytes.NewReader(testkit.Must(json.Marshal(map[string]any{"stencil": testkit.Must(stencils())(t)[page], "visits": visits}))(t))
	testkit.Check(t, json.Unmarshal(testkit.Must(toolchain.Output(node))(t), &trees))
	return trees
}

func waits(n *stencil.Node) bool {
	return slices.Contains(strings.Fields(n.Attributes["class"]), "waiting")
}

func textOf(n *stencil.Node) string {
	text := n.Text
	for _, child := range n.Children {
		text += textOf(child)
	}
	return text
}

// disagreement says how the script's node differs from the program's, or "" if it only leaves things out.
func disagreement(script, program *stencil.Node) string {
	if script.Tag != program.Tag || script.Text != program.Text {
		return fmt.Sprintf("<%s>%q in place of <%s>%q", script.Tag, textOf(script), program.Tag, textOf(program))
	}
	if waits(script) {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(script.Attributes)) {
		if value, set := program.Attributes[name]; !set || value != script.Attributes[name] {
			return fmt.Sprintf("<%s %s=%q> in place of %q", script.Tag, name, script.Attributes[name], value)
		}
	}
	rest := program.Children
	for _, child := range script.Children {
		if child.Attributes["data-like"] != "" || waits(child) && len(rest) == 0 {
			continue
		}
		at := slices.IndexFunc(rest, func(other *stencil.Node) bool { return disagreement(child, other) == "" })
		if at >= 0 {
			rest = rest[at+1:]
			continue
		}
		for _, other := range rest {
			if other.Tag == child.Tag && other.Attributes["class"] == child.Attributes["class"] {
				return disagreement(child, other)
			}
		}
		return fmt.Sprintf("<%s>%q, which the program does not", child.Tag, textOf(child))
	}
	return ""
}

// mainFigures returns what must not wait for the program.
func mainFigures(sample *stencil.Sample) (texts []string) {
	now := sample.Head.Time + sample.Elapsed
	switch results := sample.Results.(type) {
	case *tickerResults:
		ticker := throne.Ticker{TickerPage: results.Page}
		phase, decimals := ticker.Phase(now), ticker.Token.Decimals
		texts = []string{
			amount.ShortAddress(ticker.Info.Holder), phase.Label(), phase.Countdown(now),
			amount.Short(ticker.EthFees.Accrued, 18), amount.Short(ticker.TokenFees.Accrued, decimals),
			amount.Short(throne.Claimed(&ticker.EthFees), 18), amount.Short(ticker.Reigns[0].EarnedToken, decimals),
		}
		if phase.Contested() {
			texts = append(texts, amount.Short(ticker.Latest().ChallengerStake, 18), amount.Short(ticker.Latest().ReigningStake, 18))
		}
		if market := launch.MarketOf(&results.Page); ticker.Pool.Exists && !ticker.Pool.Liquidity.IsZero() && decimals <= 18 {
			texts = append(texts, market.ShortPrice())
		}
	case *directoryResults:
		for _, row := range results.Rows {
			phase := throne.PhaseOf(&row.Info, &row.LatestChallenge, now)
			texts = append(texts, "$"+row.Info.Symbol, amount.ShortAddress(row.Info.Holder), phase.Label(), phase.Countdown(now))
			if throne.AssetOf(&row.Info, &row.Token).Symbol == row.Info.Symbol && !row.AccruedEth.IsZero() {
				texts = append(texts, amount.Short(row.AccruedEth, 18))
			}
		}
		for _, challenge := range slices.Concat(results.Staking.Rows, results.Waiting.Rows) {
			texts = append(texts, amount.ShortETH(challenge.ChallengerStake), amount.ShortETH(challenge.ReigningStake))
		}
	}
	return texts
}

// misname gives some tokens a name that only Go knows how to show.
func misname(sample *stencil.Sample, seed int) {
	names := []string{"", "Two words", " two  spaces ", "<b>&amp;", "evil\u202egnp.exe", "👑", "\xff", "tab\there", strings.Repeat("long ", 20)}
	switch results := sample.Results.(type) {
	case *tickerResults:
		results.Page.Token.Name = names[seed%len(names)]
	case *directoryResults:
		for i := range results.Rows {
			results.Rows[i].Token.Name = names[(seed+i)%len(names)]
		}
	}
}

func TestTheScriptShowsTheMainFiguresAndNothingThatTheProgramWouldNot(t *testing.T) {
	for name, page := range earlyPages {
		t.Run(name, func(t *testing.T) {
			var samples []*stencil.Sample
			var visits []scriptVisit
			for seed := range 3 * page.samples {
				sample := page.sample(unseen + uint64(seed))
				if seed%4 == 0 {
					misname(sample, seed)
				}
				samples, visits = append(samples, sample), append(visits, visitOf(sample))
			}
			const remedy = "If the page depends on something new, give it a case or a figure in cmd/prerender, and let the samples vary it."
			for i, tree := range fill(t, name, visits) {
				if want := page.Requires.Holds(samples[i]); want != (tree != nil) {
					t.Fatalf("sample %d meets what the page requires: %t, but the script says otherwise", i, want)
				}
				if tree == nil {
					continue
				}
				if fault := disagreement(tree, testkit.Must(rendered(samples[i]))(t)); fault != "" {
					t.Fatalf("for sample %d the script shows %s.\n%s", i, fault, remedy)
				}
				shown := textOf(tree)
				for _, figure := range mainFigures(samples[i]) {
					if !strings.Contains(shown, figure) {
						t.Fatalf("for sample %d the script does not show %q.\n%s\nIt shows: %s", i, figure, remedy, shown)
					}
				}
			}
		})
	}
}

func TestTheComparisonSeesAWrongFigureAndAWrongLink(t *testing.T) {
	parse := func(content string) *stencil.Node {
		return testkit.Must(stencil.Parse("<main>" + content + "</main>"))(t)
	}
	program := parse(`<p>Fees <b>1 ETH</b></p><a href="#/a">Holder</a>`)
	for script, agrees := range map[string]bool{
		`<p>Fees <b><span class="waiting" data-like="0"></span></b></p><a>Holder</a>`: true,
		`<p>Fees <b>2 ETH</b></p>`:                         false,
		`<a href="#/b">Holder</a>`:                         false,
		`<a href="#/a">Holder</a><p>Fees <b>1 ETH</b></p>`: false,
	} {
		if fault := disagreement(parse(script), program); (fault == "") != agrees {
			t.Errorf("%s: %q", script, fault)
		}
	}
}

func makesLastCall(sample *stencil.Sample) bool {
	results := reflect.ValueOf(sample.Results).Elem()
	return reflect.Indirect(results.Field(results.NumField() - 1)).IsValid()
}

func TestTheScriptShowsNothingForAReplyOfAnotherChainOrShape(t *testing.T) {
	for name, page := range earlyPages {
		seed := uint64(unseen)
		for !page.Requires.Holds(page.sample(seed)) || !makesLastCall(page.sample(seed)) {
			seed++
		}
		good := visitOf(page.sample(seed))
		word := func(n int) string { return fmt.Sprintf("%064x", n) }
		// The last call's Success, and the offset and the length of its data.
		last := strings.LastIndex(good.Reply, word(1)+word(64))
		other := earlyPages[map[string]string{"ticker": "directory", "directory": "ticker"}[name]].sample(seed)
		visits := map[string]scriptVisit{
			"another chain":         {good.Reply, good.ChainID + 1, 0},
			"another page's":        visitOf(other),
			"empty":                 {"0x", good.ChainID, 0},
			"cut short":             {good.Reply[:len(good.Reply)-64], good.ChainID, 0},
			"not hex":               {good.Reply[:len(good.Reply)-2] + "zz", good.ChainID, 0},
			"a call that failed":    {good.Reply[:last] + word(0) + good.Reply[last+64:], good.ChainID, 0},
			"a call with no answer": {good.Reply[:last+128] + word(0), good.ChainID, 0},
		}
		faults := slices.Sorted(maps.Keys(visits))
		all := []scriptVisit{good}
		for _, fault := range faults {
			all = append(all, visits[fault])
		}
		for i, tree := range fill(t, name, all) {
			if (tree != nil) != (i == 0) {
				t.Errorf("%s, %s: shown is %t", name, append([]string{"sound"}, faults...)[i], tree != nil)
			}
		}
	}
}
