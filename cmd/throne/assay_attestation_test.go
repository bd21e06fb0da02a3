package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/internal/attest"
	"throne/cmd/throne/internal/fetch"
	"throne/cmd/throne/internal/unsigned"
	"throne/internal/testkit"
	"throne/wasm/assay/agent"
)

// send does what a wallet would with a command's JSON.
func (d *assayDemo) send(args []string, texts ...string) *unsigned.Transaction {
	d.Helper()
	var tx unsigned.Transaction
	testkit.Check(d, json.Unmarshal([]byte(d.expect(0, append(args, "--json"), append(texts, `"chainId": 31337`, `"value": "0"`)...)), &tx))
	for _, call := range tx.Calls {
		testkit.Must(d.chain.Send(d.Context(), devchain.Tx{From: tx.From, To: call.To, Data: call.Data}))(d)
	}
	return &tx
}

func requestArgs(id string, validator common.Address, mandate string) []string {
	return []string{"attestation", "request", "--agent", id, "--validator", validator.Hex(), "--mandate", mandate, "--finding", "CRWD-share-count"}
}

func TestAnAttestationFromRequestToVerification(t *testing.T) {
	d := newAssayDemo(t)
	folder, published := filepath.Join(d.dir, "attestations"), t.TempDir()
	host := httptest.NewServer(http.FileServer(http.Dir(published)))
	defer host.Close()

	card := d.save("card.json", []byte(d.expect(0, []string{"agent", "card", "--name", "Ledger"}, attest.CardType)))
	d.send([]string{"agent", "register", "--from", devchain.Bob.Hex(), "--card", card}, "a new one: 2")
	d.save("card.json", []byte(d.expect(0, []string{"agent", "card", "--agent", "2", "--mcp", "https://example.org/mcp"}, `"agentId": 2`, "eip155:31337:0x")))
	d.expect(1, []string{"agent", "register", "--from", devchain.Carol.Hex(), "--card", card, "--agent", "2"}, "Not authorized")
	d.expect(1, []string{"agent", "register", "--from", devchain.Bob.Hex(), "--card", example("naive")}, "not an agent's card")
	d.send([]string{"agent", "register", "--from", devchain.Bob.Hex(), "--card", card, "--agent", "2"})

	d.expect(1, requestArgs("3", devchain.Operator, example("naive")), "the registry has no agent 3")
	d.expect(1, requestArgs("2", devchain.Operator, d.save("draft.json", []byte(`{"version":1,"outputs":[],"draft":true}`))), "a draft cannot be attested")
	d.expect(1, append(requestArgs("2", devchain.Operator, example("naive")), "--finding", "integrator-00000000-CRWD"), "holder contract")
	hash := d.send(requestArgs("2", devchain.Operator, example("naive"))).Terms[0].Text
	d.expect(0, []string{"attestation", "inbox", devchain.Operator.Hex()}, "2 of 2 requests", hash+" agent 2", "not answered")
	verify := []string{"attestation", "verify", hash, "--allow-loopback"}
	d.expect(1, verify, "has not been answered")
	d.expect(1, []string{"attestation", "verify", common.Hash{1}.Hex()}, "the registry has no request")

	testkit.Check(t, d.chain.Skip(t.Context(), devchain.Hour))
	answer := []string{"attestation", "answer", hash, "--out", folder, "--url", host.URL, "--allow-loopback"}
	if printed := d.expect(1, answer, "Wrote", "not served", "answered 404"); printed != "" {
		t.Errorf("before the document is served, it printed %s", printed)
	}
	testkit.Check(t, os.CopyFS(published, os.DirFS(folder)))
	d.send(answer, "Taking up")
	d.expect(1, answer, "--again")
	testkit.Check(t, d.chain.Skip(t.Context(), devchain.Day))

	d.expect(0, verify, "Verified yes", "MATERIAL_MISSTATEMENT (20)", "Shares held MATERIAL_MISSTATEMENT 10 40")
	d.expect(0, append(verify, "--json"), `"verified": true`, `"selfIssued": false`)
	d.expect(0, []string{"agent", "show", "2"}, devchain.Bob.Hex(), "MATERIAL_MISSTATEMENT, 20")
	d.expect(1, verify[:3], "only https:, data: and ipfs:")

	served := filepath.Join(published, "2", hash+".json")
	honest := testkit.Must(os.ReadFile(served))(t)
	testkit.Check(t, os.WriteFile(served, bytes.Replace(honest, []byte(`"score":20`), []byte(`"score":80`), 1), 0o600))
	d.expect(1, append(verify, "--json"), `"verified": false`, "not the one whose hash is on chain")

	t.Run("a validator cannot make a false one hold by putting its hash on chain", func(t *testing.T) {
		registry := testkit.Must(d.chain.At(t.Context(), "StandInValidationRegistry", d.chain.Deployment.Assay.ValidationRegistry))(t)
		const fair, kind = "MATERIAL_MISSTATEMENT", "NO_MATERIAL_EXPOSURE_AS_DECLARED"
		for _, c := range []struct {
			tag   string
			score uint8
			forge func(*attest.Response)
			want  string
		}{
			{kind, 80, func(*attest.Response) {}, "the chain says " + kind + ", 80, but adjudicating again gives " + fair},
			{kind, 80, func(r *attest.Response) { r.Verdict, r.Tag, r.Score = "BENIGN", kind, 80 }, "the attestation says BENIGN"},
			{fair, 20, func(r *attest.Response) {
				r.Request = bytes.Replace(r.Request, []byte(`"balance"`), []byte(`"40e18"`), 1)
			}, "the request is not the one"},
			{fair, 20, func(r *attest.Response) { r.Board.Findings[0].ID = "NVDA-share-count" }, "another finding"},
			{"WITHHELD", 50, func(r *attest.Response) { r.Witness.Nodes, r.Verdict, r.Tag, r.Score = nil, "WITHHELD", "WITHHELD", 50 }, "does not reproduce"},
		} {
			response := testkit.Must(attest.ParseResponse(honest))(t)
			c.forge(response)
			forged := testkit.Must(json.Marshal(response))(t)
			testkit.Must(registry.Send(t.Context(), devchain.Operator, "validationResponse",
				common.HexToHash(hash), c.score, fetch.DataURI(forged), crypto.Keccak256Hash(forged), c.tag))(t)
			d.expect(1, verify, c.want)
		}
	})

	d.send([]string{"attestation", "answer", hash, "--out", t.TempDir(), "--inline", "--again"}, "It replaces the answer WITHHELD")
	d.expect(0, verify[:3], "Verified yes")
}

func TestASelfIssuedAttestationSaysSo(t *testing.T) {
	d := newAssayDemo(t)
	board := filepath.Join(d.dir, "board.json")
	d.expect(0, []string{"sweep", "--witness", "-o", board})
	answer := func(hash string, texts ...string) {
		d.send([]string{"attestation", "answer", hash, "--out", d.dir, "--inline", "--board", board}, texts...)
	}
	hash := d.send(requestArgs(fmt.Sprint(devchain.AssessorAgent), devchain.Operator, example("careful")), "self-issued").Terms[0].Text
	answer(hash, "self-issued")
	d.expect(0, []string{"agent", "show", "0"}, "NO_MATERIAL_EXPOSURE_AS_DECLARED, 80 (self-issued)")

	identity := testkit.Must(d.chain.At(t.Context(), "StandInIdentityRegistry", d.chain.Deployment.Assay.IdentityRegistry))(t)
	testkit.Must(identity.Send(t.Context(), devchain.Operator, "transferFrom", devchain.Operator, devchain.Bob, big.NewInt(devchain.AssessorAgent)))(t)
	d.expect(0, []string{"attestation", "verify", hash}, "Verified yes", "It is self-issued")

	var seeded agent.List
	testkit.Check(t, json.Unmarshal([]byte(d.expect(0, []string{"agent", "show", fmt.Sprint(devchain.PortfolioAgent), "--json"})), &seeded))
	hash = seeded.Validations[0].RequestHash.Hex()
	answer(hash, `"warnings": []`)
	if said := d.expect(0, []string{"attestation", "verify", hash}, "BENIGN (80)"); strings.Contains(said, "self-issued") {
		t.Error(said)
	}
	testkit.Must(identity.Send(t.Context(), devchain.Alice, "setApprovalForAll", devchain.Operator, true))(t)
	d.expect(0, []string{"attestation", "verify", hash}, "It is self-issued")
}
