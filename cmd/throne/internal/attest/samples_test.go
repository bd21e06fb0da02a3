package attest

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/assayio"
	"throne/cmd/throne/internal/witness"
	"throne/internal/testkit"
	"throne/wasm/assay/agent"
	"throne/wasm/assay/verify"
)

// Published evidence must verify for ever, so these samples are never edited. A finding's words are part of it.
const samples = "../../../../test/formats/testdata/v1/"

func TestAStoredWitnessStillProvesItsBoard(t *testing.T) {
	board := testkit.Must(assayio.LoadBoard(samples + "board-witnessed.json"))(t)
	results := testkit.Must(witness.Replay(t.Context(), board))(t)
	if len(results) != 49 {
		t.Fatalf("%d results", len(results))
	}
	for i, r := range results {
		if r.Outcome != verify.Reproduced {
			t.Errorf("%s: %s", board.Findings[i].ID, r.Detail)
		}
	}
}

func TestAStoredAttestationStillEarnsItsVerdict(t *testing.T) {
	r := testkit.Must(ParseResponse(testkit.Must(os.ReadFile(samples + "attestation.json"))(t)))(t)
	var asked Request
	testkit.Check(t, json.Unmarshal(r.Request, &asked))
	registries := agent.Registries{ChainID: 31337, Identity: common.HexToAddress(strings.TrimPrefix(asked.AgentRegistry, "eip155:31337:"))}
	_, m, err := openRequest(r.Request, registries, agent.Validation{RequestHash: r.RequestHash, AgentID: 1, Validator: asked.Validator})
	testkit.Check(t, err)
	r.Board.Witness = r.Witness
	ruling, _, err := adjudicate(t.Context(), nil, r.Board, m)
	testkit.Check(t, err)
	testkit.Check(t, agree("the sample", r.Tag, r.Score, ruling))
}
