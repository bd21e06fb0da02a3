package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// castWallet has Foundry make a keystore, funds its account, and returns the flags that sign with it.
func (s *session) castWallet() (account common.Address, flags string) {
	folder := s.TempDir()
	cast := testkit.Must(toolchain.Foundry(s.Context(), "cast", "wallet", "new", folder, "test", "--unsafe-password", "open sesame"))(s)
	printed := testkit.Must(cast.CombinedOutput())(s)
	account = common.HexToAddress(string(regexp.MustCompile(`0x[0-9a-fA-F]{40}\b`).Find(printed)))
	testkit.Check(s, s.node.SetBalance(s.Context(), account, devchain.Ether("10")))
	return account, " --keystore " + filepath.Join(folder, "test") + " --password-file " + s.save("password.txt", []byte("open sesame\r\n"))
}

// signedByNode names anvil as the external signer of one of its accounts.
func (s *session) signedByNode(account common.Address) string {
	return " --signer " + s.node.URL + from(account)
}

// An answer is typed at the prompt, after something else has happened.
type answer struct {
	meanwhile func()
	typed     string
}

func (a answer) Read(p []byte) (int, error) {
	if a.meanwhile != nil {
		a.meanwhile()
	}
	return copy(p, a.typed), io.EOF
}

func (s *session) answering(a answer, line string) (output string, code int) {
	var out strings.Builder
	code = run(s.Context(), s.args(line), a, &out, &out)
	return out.String(), code
}

func TestSendSignsWithAKeystoreFromCast(t *testing.T) {
	s := demoSession(t)
	me, keystore := s.castWallet()
	s.prints("tx buy CROWN 0.1 --send --yes"+keystore, "Minimum received", "You bought CROWN", "is in block")
	var sale struct {
		Calls    []any
		Receipts []struct{ Block uint64 }
	}
	s.decode(&sale, "tx sell CROWN 1000 --send --yes"+keystore+from(me))
	if len(sale.Calls) != 3 || len(sale.Receipts) != 3 || s.nonce(me) != 4 {
		t.Errorf("after %d transactions: %+v", s.nonce(me), sale)
	}

	card := s.save("card.json", []byte(s.run("assay agent card")))
	s.prints("assay agent register --send --yes --card "+card+keystore, "a new one: 2", "is in block")
	s.prints("assay agent show 2", me.Hex())

	const finalize = "tx finalize MOON --send --yes"
	s.refuses(finalize+keystore+from(devchain.Bob), "the keystore is that of "+me.Hex())
	s.refuses(finalize+keystore+" --password-file main.go", "the password does not open")
	s.refuses(finalize+" "+strings.Join(strings.Fields(keystore)[:2], " "), "pass --password-file")
	s.refuses(finalize+keystore+" --keystore main.go", "is not an encrypted keystore")
	damaged := s.save("damaged", []byte(`{"version": 3, "id": "3198bc9c-6672-5ab3-d995-4942343ae5b6", "crypto": {"cipher": "aes-128-ctr", "ciphertext": "00"}}`))
	s.refuses(finalize+keystore+" --keystore "+damaged, "is damaged")
}

func TestSendAsksFirstAndChecksTheTermsAgain(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	stake := "tx stake CROWN 0.1 --side reigning --send" + s.signedByNode(me)
	for want, a := range map[string]answer{
		"you did not answer yes":   {typed: "\n"},
		"a script must pass --yes": {},
		"the terms changed":        {typed: "y\n", meanwhile: func() { s.stake("CROWN", challengerSide, "1") }},
	} {
		if output, code := s.answering(a, stake); code != 1 || !strings.Contains(output, "[y/N]") || !strings.Contains(output, want) || s.nonce(me) != 0 {
			t.Errorf("want %q and nothing sent: exit %d\n%s", want, code, output)
		}
	}
	if output, code := s.answering(answer{typed: "Yes\r\n"}, stake); code != 0 || s.defence("CROWN", me) != "0.1" {
		t.Errorf("exit %d\n%s", code, output)
	}
}

func TestSendSaysWhatBecameOfATransaction(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	g, stake := s.gate(), "tx stake OTTER 0.001 --side challenger --json --send --yes --timeout 100ms"+s.signedByNode(me)

	lost := false // the reply to the first attempt, after the node has taken it
	g.set(func() {
		g.around = func(sends bool, forward func()) {
			if forward(); sends && !lost {
				lost = true
				panic(http.ErrAbortHandler)
			}
		}
	})
	if s.run(stake + " --timeout 1m"); s.nonce(me) != 1 || len(g.transactions()) != 1 {
		t.Errorf("after a lost reply, %d were mined of %d", s.nonce(me), len(g.transactions()))
	}

	g.set(func() { g.around, g.holding = nil, true })
	s.refuses(stake, "may still be mined")
	g.hold(false)

	undo := s.mark()
	g.set(func() {
		g.around = func(sends bool, forward func()) {
			if sends {
				_ = s.node.Skip(t.Context(), devchain.Day) // or else the error below is missing
			}
			forward()
		}
	})
	s.refuses(stake+" --timeout 1m", "reverted, which cost only its gas: staking has closed")
	g.set(func() { g.around = nil })
	undo()

	testkit.Check(t, s.node.RPC(t.Context(), nil, "evm_setAutomine", false))
	s.refuses(stake, "may still be mined")
	s.refuses(stake, "it was not sent: the account has a transaction that is not mined yet")
}

// clef stands in for Clef, by its method's name and its form of reply. anvil signs, for the value given here.
func (s *session) clef(value string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call rpcdouble.Call
		var tx map[string]any
		var raw string
		if json.NewDecoder(r.Body).Decode(&call) != nil || call.Method != "account_signTransaction" || json.Unmarshal(call.Params[0], &tx) != nil {
			fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, "error": {"code": -32601, "message": "no such method"}}`, call.ID)
			return
		}
		tx["value"] = value
		_ = s.node.RPC(r.Context(), &raw, "eth_signTransaction", tx) // without it the reply is refused
		fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, "result": {"raw": %q}}`, call.ID, raw)
	}))
	s.Cleanup(server.Close)
	return " --signer " + server.URL
}

func TestAnExternalSignerMustSignWhatWasAsked(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	finalize := "tx finalize MOON --json --send --yes" + from(me)
	s.refuses(finalize+s.clef("0x1"), "another transaction than it was asked for")
	if s.run(finalize + s.clef("0x0")); s.holder("MOON") != devchain.Dave || s.nonce(me) != 1 {
		t.Error("it was not finalized by one transaction")
	}
}
