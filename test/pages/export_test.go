package pages

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/wasm/text"
)

func rowsOf(t *testing.T, file pagetest.File) [][]string {
	return testkit.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(file.Content, "\ufeff"))).ReadAll())(t)
}

// mined asks the node when a transaction was mined, and who sent it.
func mined(t *testing.T, node *devchain.Chain, hash string) (time, from string) {
	var transaction struct {
		BlockNumber string
		From        common.Address
	}
	var block struct{ Timestamp hexutil.Uint64 }
	testkit.Check(t, node.RPC(t.Context(), &transaction, "eth_getTransactionByHash", hash))
	testkit.Check(t, node.RPC(t.Context(), &block, "eth_getBlockByNumber", transaction.BlockNumber, false))
	return text.Timestamp(uint64(block.Timestamp)), transaction.From.Hex()
}

func TestExportsEndWithTimesAndTransactions(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	log := rowsOf(t, tab.Download("Export the log"))
	if got := strings.Join(log[0][11:], " "); got != "stakers staking_closes from_tx to_tx" || len(log) != 10 {
		t.Fatalf("the log has %d rows, and its columns end with %q", len(log), got)
	}
	for _, row := range log[1:] {
		for timeAt, hashAt := range map[int]int{4: 13, 5: 14} {
			when := ""
			if row[hashAt] != "" {
				when, _ = mined(t, node, row[hashAt])
			}
			if when != row[timeAt] {
				t.Errorf("the %s of %v was mined at %q", log[0][hashAt], row, when)
			}
		}
	}

	tab.Click("Failed challenge")
	stakers := rowsOf(t, tab.Download("Export stakers"))
	if got := strings.Join(stakers[0][5:], " "); got != "payout_wei first_staked last_staked tx_hashes" || len(stakers) != 4 {
		t.Fatalf("the stakers have %d rows, and their columns end with %q", len(stakers), got)
	}
	for _, row := range stakers[1:] {
		hashes := strings.Fields(row[8])
		first, from := mined(t, node, hashes[0])
		if last, _ := mined(t, node, hashes[len(hashes)-1]); from != row[0] || first != row[6] || last != row[7] {
			t.Errorf("%v was sent by %s from %s to %s", row, from, first, last)
		}
	}
}
