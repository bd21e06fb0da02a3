package tokenlist

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

// validate returns what Uniswap's own schema finds wrong with a list.
func validate(t *testing.T, list *List) string {
	testkit.Must(toolchain.NodeModules(t.Context(), "test"))(t)
	cmd := toolchain.Command(t.Context(), "../../../../test/tokenlist", "node", "validate.cjs")
	cmd.Stdin = strings.NewReader(string(testkit.Must(json.Marshal(list))(t)))
	return string(testkit.Must(toolchain.Output(cmd))(t))
}

func silently(_, _ uint64) {}

func TestTheDemosListIsValid(t *testing.T) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	contracts, client := testkit.Must(node.Throne(t.Context()))(t), httprpc.NewClient(node.Deployment)
	before := testkit.Must(Read(t.Context(), client, &node.Deployment, silently))(t)
	want := Token{31337, testkit.Must(contracts.Token(t.Context(), "CROWN"))(t).Hex(), "CROWN", "Crown Jewels", 18}
	if before.Tokens[1] != want || !strings.HasPrefix(before.Timestamp, "2026-12-09T") {
		t.Errorf("%+v", before)
	}

	for symbol, name := range map[string]string{"LONG": strings.Repeat("n", 64), "ODD": "a\tb\u00a0c\ufeff\u202e", "BLANK": " ", "MUTE": "Mute"} {
		testkit.Check(t, contracts.Launch(t.Context(), devchain.Alice, name, symbol, 0))
	}
	testkit.Check(t, node.SetCode(t.Context(), testkit.Must(contracts.Token(t.Context(), "MUTE"))(t), []byte{0x5f, 0x5f, 0xfd})) // always reverts
	testkit.Check(t, node.Mine(t.Context(), 1))
	list := testkit.Must(Read(t.Context(), client, &node.Deployment, silently))(t)
	if len(list.Tokens) != len(before.Tokens)+3 || fmt.Sprint(list.WithoutDecimals) != "[MUTE]" || list.Version.Minor != before.Version.Minor+4 || list.Surplus != 0 {
		t.Errorf("%+v", list)
	}
	if faults := validate(t, list); faults != "" {
		t.Error(faults)
	}
	if list.Tokens[0].Name = "a\tb"; !strings.Contains(validate(t, list), "tokens/0/name") {
		t.Error("the schema lets a tab through")
	}
}

// registryOf stands in for a chain with so many tickers, by recording what its lens would answer.
func registryOf(file *deployment.File, tickers uint64) chain.Reader {
	l := lens.At(file.Lens)
	recording := &chain.Recording{Head: chain.Head{Number: 1}}
	answer := func(data []byte, value abi.Value) {
		recording.Citations = append(recording.Citations, chain.Citation{To: file.Lens, Data: data, Result: abi.Encode(value)})
	}
	answer(l.Context().Data, lens.Context{TickerCount: tickers}.Encode())
	for skip := uint64(0); skip < tickers; skip += throne.MaxRows {
		rows := make([]lens.TickerRow, min(throne.MaxRows, tickers-skip))
		for i := range rows {
			rows[i].Info.Symbol, rows[i].Token.DecimalsOk = fmt.Sprint("T", skip+uint64(i)), true
		}
		answer(l.Tickers(amount.New(skip), amount.New(throne.MaxRows), false).Data, abi.List(rows, lens.TickerRow.Encode))
	}
	return recording
}

func TestAListHasFromOneToTenThousandTokens(t *testing.T) {
	file := &deployment.File{Registry: common.Address{1}, Lens: common.Address{2}}
	if _, err := Read(t.Context(), registryOf(file, 0), file, silently); err == nil {
		t.Error("an empty list is not valid")
	}
	for tickers, surplus := range map[int]int{401: 0, MaxTokens + 7: 7} {
		list := testkit.Must(Read(t.Context(), registryOf(file, uint64(tickers)), file, silently))(t)
		if last := tickers - surplus - 1; len(list.Tokens) != last+1 || list.Tokens[last].Symbol != fmt.Sprint("T", last) || list.Surplus != surplus {
			t.Errorf("of %d tickers: %d tokens, and %d over", tickers, len(list.Tokens), list.Surplus)
		}
	}
}
