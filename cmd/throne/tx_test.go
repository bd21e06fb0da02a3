package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// prepared is the JSON of throne tx, written out here so that a change to it fails.
type prepared struct {
	ChainID uint64
	From    common.Address
	Calls   []struct {
		To    common.Address
		Value string
		Data  hexutil.Bytes
	}
	Terms    []struct{ Label, Text string }
	Warnings []string
}

func (s *session) prepare(from common.Address, line string, more ...string) (tx prepared) {
	s.Helper()
	decoder := json.NewDecoder(strings.NewReader(s.run("tx "+line, append(more, "--json", "--from", from.Hex())...)))
	decoder.DisallowUnknownFields()
	testkit.Check(s, decoder.Decode(&tx))
	if tx.ChainID != 31337 || tx.From != from || len(tx.Terms) == 0 || tx.Warnings == nil {
		s.Fatalf("throne tx %s: %+v", line, tx)
	}
	return tx
}

// act sends what a command prepares, as any wallet would, and returns what the gas cost.
func (s *session) act(from common.Address, calls int, line string, more ...string) (gas *big.Int) {
	s.Helper()
	nonce, tx := s.nonce(from), s.prepare(from, line, more...)
	if len(tx.Calls) != calls || s.nonce(from) != nonce {
		s.Fatalf("throne tx %s must prepare %d calls and send none: %+v", line, calls, tx)
	}
	gas = new(big.Int)
	for _, call := range tx.Calls {
		wei, _ := new(big.Int).SetString(call.Value, 10)
		gas.Add(gas, testkit.Must(s.node.Send(s.Context(), devchain.Tx{From: from, To: call.To, Value: wei, Data: call.Data}))(s).Fee())
	}
	return gas
}

func (s *session) nonce(account common.Address) uint64 {
	var nonce hexutil.Uint64
	testkit.Check(s, s.node.RPC(s.Context(), &nonce, "eth_getTransactionCount", account, "latest"))
	return uint64(nonce)
}

func (s *session) skip(seconds uint64) { testkit.Check(s, s.node.Skip(s.Context(), seconds)) }

func (s *session) save(name string, data []byte) string {
	path := filepath.Join(s.TempDir(), name)
	testkit.Check(s, os.WriteFile(path, data, 0o600))
	return path
}

func from(account common.Address) string { return " --from " + account.Hex() }

func TestAThroneIsTakenAndPaidFromPreparedCalls(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	s.refuses("tx stake THRONE 0.05 --side challenger"+from(me), "$THRONE has no live challenge")
	s.act(me, 1, "challenge throne --candidate "+me.Hex())
	s.prints("tx stake THRONE 0.05 --side challenger"+from(me), "Stake 0.05 ETH to take $THRONE", "If your side loses", "Nothing was sent", "cast send --chain 31337")
	s.act(me, 1, "stake THRONE 0.05 --side challenger")
	s.act(devchain.Deployer, 1, "stake THRONE 0.02 --side reigning")
	s.refuses("tx finalize THRONE"+from(me), "cannot be finalized until")
	s.refuses("tx claim"+from(me), "nothing to claim now")
	s.skip(96 * devchain.Hour)
	s.refuses("tx stake THRONE 0.05 --side reigning"+from(me), "staking has closed")
	if s.act(devchain.Bob, 1, "finalize THRONE"); s.holder("THRONE") != me {
		t.Fatal("the throne has not changed hands")
	}

	s.act(devchain.Erin, 1, "buy THRONE 0.1")
	s.act(devchain.Erin, 3, "sell THRONE", "1 000 000")
	treasury := common.HexToAddress("0xf19F11Dee16a341671E6Ed3e209b704C1Bbc3E57")
	owed := testkit.Must(devchain.Read[*big.Int](t.Context(), s.contracts.Registry, "treasuryOwed"))(t)
	if s.act(devchain.Bob, 1, "claim-treasury"); s.balance(treasury).Cmp(owed) != 0 {
		t.Errorf("the treasury has %s of %s", s.balance(treasury), owed)
	}
	s.refuses("tx claim-treasury"+from(me), "the treasury is owed nothing")

	// One wallet has a stake and fees in two currencies. The other has three stakes, two to finalize, and a coalition too.
	for wallet, calls := range map[common.Address]int{me: 3, devchain.Dave: 4} {
		var p struct{ ClaimableETH string }
		s.decode(&p, "portfolio "+wallet.Hex())
		before := s.balance(wallet)
		gained := s.act(wallet, calls, "claim")
		if gained.Add(gained, s.balance(wallet)).Sub(gained, before); gained.String() != p.ClaimableETH {
			t.Errorf("%s was paid %s, and its portfolio said %s", wallet, gained, p.ClaimableETH)
		}
		s.refuses("tx claim"+from(wallet), "nothing to claim now")
	}
}

func TestLaunchingFromPreparedCalls(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	s.act(me, 1, "launch gold --cut 2 --first-buy 0.5 --beneficiary "+devchain.Bob.Hex(), "--name", "Gold Club")
	if s.holder("GOLD") != devchain.Bob || s.tokens("GOLD", me).Sign() == 0 {
		t.Error("the launch must give Bob the throne, and the sender tokens")
	}
	s.prints("status GOLD", "Gold Club", "2%")
	s.refuses("tx launch GOLD --name Again"+from(me), "$GOLD is taken")
	s.refuses("tx launch NEW --name New --cut 6"+from(me), "--cut: ")
	s.refuses("tx launch NEW --name New --price 1 --market-cap 1"+from(me), "give one of --market-cap and --price")

	oak := testkit.Must(s.node.Deploy(t.Context(), me, "ThroneToken", "Old Oak", "oak", devchain.Ether("1000000")))(t)
	s.act(me, 1, "register "+oak.Address.Hex())
	s.refuses("quote buy OAK 1", "throne tx open-pool")
	s.act(me, 2, "open-pool OAK 500000 --market-cap 5")
	if tx := s.prepare(devchain.Bob, "buy OAK 0.01"); !strings.Contains(fmt.Sprint(tx.Warnings), "unvetted") {
		t.Errorf("the warnings are %q", tx.Warnings)
	}
}

func TestCoalitionsAndProfilesFromPreparedCalls(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	s.act(me, 1, "coalition create THRONE 0.03 --goal 1 --fee 5")
	s.act(devchain.Bob, 1, "coalition join THRONE 0.04")
	s.act(me, 1, "profile statement THRONE", "We will share the fees.")
	s.prints("tx stake THRONE 0.01 --side challenger"+from(me), "earns no share")
	s.refuses("tx coalition join CROWN 0.04"+from(me), "is not a coalition")
	s.skip(96 * devchain.Hour)
	s.act(me, 1, "finalize THRONE")
	before := s.balance(devchain.Heir)
	s.act(devchain.Bob, 1, "coalition claim --only eth --to "+devchain.Heir.Hex(), s.holder("THRONE").Hex())
	if paid := new(big.Int).Sub(s.balance(devchain.Heir), before); paid.Cmp(devchain.Ether("0.04")) != 0 {
		t.Errorf("an unopposed stake of 0.04 ETH paid %s", paid)
	}

	var picture bytes.Buffer
	testkit.Check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))))
	s.refuses("tx profile set ACORN --description Mine"+from(me), "only the holder")
	s.act(devchain.Carol, 1, "profile editor "+me.Hex())
	s.act(me, 1, "profile set ACORN --link acorn.example --description Oaks. --picture", s.save("logo.png", picture.Bytes()))
	s.prints("tx profile set ACORN --description Trees."+from(me), "Trees.", "https://acorn.example", "Unchanged")
	s.refuses("tx profile set ACORN --picture main.go"+from(me), "--picture: the picture is not a PNG")
	s.act(devchain.Carol, 1, "profile editor none")
	s.refuses("tx profile set ACORN --no-picture"+from(me), "only the holder")
}

func TestTheVaultFromPreparedCalls(t *testing.T) {
	s, me := demoSession(t), devchain.Newcomer
	s.prints("tx vault redeem"+from(me), "Give this call a gas limit", " --gas-limit ")
	s.act(me, 1, "vault redeem")
	s.refuses("tx vault burn"+from(me), "burn")
	s.act(me, 3, "vault buy 100")
	s.act(me, 3, "vault sell 1000")
	s.act(me, 1, "vault collect")
	s.act(me, 1, "vault ask")

	var before, after struct{ Tendered string }
	s.decode(&before, "vault status")
	s.act(me, 2, "vault tender 100000")
	s.decode(&after, "vault status")
	tendered, _ := new(big.Int).SetString(before.Tendered, 10)
	if tendered.Add(tendered, devchain.Ether("100000")); tendered.String() != after.Tendered {
		t.Errorf("the vault had %s, and has %s", before.Tendered, after.Tendered)
	}
}

func TestACallThatWouldFailIsAnErrorWithItsCause(t *testing.T) {
	s, me, poor := demoSession(t), from(devchain.Newcomer), common.HexToAddress("0x00000000000000000000000000000000c0ffee00")
	for line, want := range map[string]string{
		"stake CROWN 0.1 --side reigning":                             "pass --from ADDRESS",
		"stake CROWN 0.1" + me:                                        `"side" not set`,
		"stake CROWN 0.1 --side both" + me:                            "--side: ",
		"stake CROWN 1,234 --side reigning" + me:                      "AMOUNT: ",
		"stake CROWN 0 --side reigning" + me:                          "more than zero",
		"stake CROWN 0.1 --side reigning" + from(poor):                "add ETH",
		"challenge CROWN --candidate " + poor.Hex() + me:              "already live",
		"challenge TULIP --candidate " + poor.Hex() + me:              "cannot be challenged until",
		"challenge ACORN --candidate= " + me:                          "--candidate: ",
		"claim --to " + s.node.Deployment.Hook.Hex() + me:             "--to: that is one of the contracts",
		"sell CROWN 1000" + me:                                        "the wallet holds 0 CROWN",
		"buy NOSUCH 1" + me:                                           "no ticker NOSUCH",
		"steak CROWN 0.1" + me:                                        "choose one of",
		"finalize MOON --yes" + me:                                    "nothing is signed without --send",
		"finalize MOON --send" + me:                                   "name a signer",
		"finalize MOON --send --private-key 0x01":                     "unknown flag",
		"finalize MOON --send --keystore " + strings.Repeat("ab", 32): "a key is never a flag",
	} {
		s.refuses("tx "+line, want)
	}

	token := testkit.Must(s.contracts.Token(t.Context(), "OTTER"))(t)
	testkit.Check(t, s.node.SetCode(t.Context(), token, common.FromHex("5f5ffd"))) // it now refuses everything
	s.refuses("tx claim"+from(devchain.Dave), "add --except OTTER to claim the rest")
	s.act(devchain.Dave, 3, "claim --except otter")
}

func TestASaleIsWholeOnAnRPCThatCannotSimulateCallsInARow(t *testing.T) {
	s := demoSession(t)
	g := s.gate()
	g.set(func() { g.noOverrides = true })
	s.prints("tx sell THRONE 1000"+from(devchain.Alice), "only the first was simulated")
	s.act(devchain.Alice, 3, "sell THRONE 1000")
}

func TestASafeFileHasTheSameCalls(t *testing.T) {
	s, path := demoSession(t), filepath.Join(t.TempDir(), "sale.json")
	tx := s.prepare(devchain.Alice, "sell THRONE 1000 --deadline 1440 --safe", path)
	var file struct {
		ChainID      string
		Meta         struct{ Name, Checksum string }
		Transactions json.RawMessage
	}
	testkit.Check(t, json.Unmarshal(testkit.Must(os.ReadFile(path))(t), &file))
	var saved prepared
	testkit.Check(t, json.Unmarshal(file.Transactions, &saved.Calls))
	if len(saved.Calls) != 3 || fmt.Sprint(saved.Calls) != fmt.Sprint(tx.Calls) || file.ChainID != "31337" || !strings.HasPrefix(file.Meta.Name, "Sell ") {
		t.Errorf("the file is %+v, and the calls are %+v", file, tx.Calls)
	}
	if !strings.Contains(fmt.Sprint(tx.Warnings), "The trade expires") {
		t.Errorf("the owners are not told of the deadline: %q", tx.Warnings)
	}
}
