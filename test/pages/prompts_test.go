package pages

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/test/walletdouble"
	"throne/wasm/abi"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/wallet"
)

const (
	sendOne   = "eth_sendTransaction"
	sendBatch = "wallet_sendCalls"
	signTyped = "eth_signTypedData_v4"
)

// A firstSale is the sale of 1,000 THRONE by an account that has approved nothing yet.
type firstSale struct {
	*pagetest.Tab
	t      *testing.T
	node   *devchain.Chain
	wallet *walletdouble.Native

	seller, token common.Address
	held          *big.Int
}

var saleAmount = devchain.Ether("1000")

func newFirstSale(t *testing.T) *firstSale {
	site, node := demo(t)
	return openFirstSale(t, site, node, devchain.Newcomer)
}

func openFirstSale(t *testing.T, site pagetest.Site, node *devchain.Chain, seller common.Address) *firstSale {
	throne := testkit.Must(node.Throne(t.Context()))(t)
	testkit.Check(t, throne.Buy(t.Context(), seller, "THRONE", devchain.Ether("0.5")))
	s := &firstSale{t: t, node: node, wallet: walletdouble.NewNative(node, seller), seller: seller}
	s.token = testkit.Must(throne.Token(t.Context(), "THRONE"))(t)
	s.held = s.word(s.token, erc20.At(s.token).BalanceOf(seller).Data)
	s.Tab = site.Open(t, "#/t/THRONE")
	connect(s.Tab, s.wallet)
	return s
}

func connect(tab *pagetest.Tab, provider wallet.Provider) {
	tab.App.Session.Announce(wallet.Wallet{ID: "fox", Name: "Fox", Provider: provider})
	tab.App.Session.Connect("fox")
	tab.Until("the wallet", func() bool { return tab.App.Session.State().Connected })
}

// word is the first that a call returns.
func (s *firstSale) word(to common.Address, data []byte) *big.Int {
	return new(big.Int).SetBytes(testkit.Must(s.node.Call(s.t.Context(), devchain.Tx{To: to, Data: data}))(s.t)[:32])
}

func (s *firstSale) start() {
	s.t.Helper()
	s.Click("Sell")
	s.Fill("You pay", "1000")
	s.Click("Sell THRONE")
	s.Until("the review", func() bool { return s.Enabled("confirm") })
}

func (s *firstSale) delegate() { testkit.Check(s.t, s.wallet.Delegate(s.t.Context())) }

// wantSold checks that the sale happened once, and left no approval behind.
func (s *firstSale) wantSold() {
	s.t.Helper()
	uniswap, token := s.node.Deployment.Swap, erc20.At(s.token)
	if sold := new(big.Int).Sub(s.held, s.word(s.token, token.BalanceOf(s.seller).Data)); sold.Cmp(saleAmount) != 0 {
		s.t.Errorf("%s was sold, want %s", sold, saleAmount)
	}
	toPermit2 := s.word(s.token, token.Allowance(s.seller, uniswap.Permit2).Data)
	toRouter := s.word(uniswap.Permit2, permit2.At(uniswap.Permit2).Allowance(s.seller, s.token, uniswap.Router).Data)
	if toPermit2.Sign() != 0 || toRouter.Sign() != 0 {
		s.t.Errorf("Permit2 may still take %s, and the router %s", toPermit2, toRouter)
	}
}

func (s *firstSale) wantPrompts(transactions, batches, signatures int) {
	s.t.Helper()
	got := []int{len(s.wallet.Requests(sendOne)), len(s.wallet.Requests(sendBatch)), len(s.wallet.Requests(signTyped))}
	if want := []int{transactions, batches, signatures}; !slices.Equal(got, want) {
		s.t.Errorf("the wallet was asked for %v transactions, batches and signatures, want %v", got, want)
	}
}

// signable is all that the review says the wallet will be asked to sign.
func (s *firstSale) signable() string {
	s.Click("What your wallet will be asked to sign")
	s.SeeIn("flow", "Estimated gas")
	return s.Text("flow")
}

// awaitStatuses waits until the activity list, newest first, has exactly these.
func awaitStatuses(tab *pagetest.Tab, want ...wallet.Status) (list []wallet.Transaction) {
	tab.Until("the activity to be as expected", func() bool {
		list, _ = tab.App.Flow.Transactions()
		return slices.EqualFunc(list, want, func(tx wallet.Transaction, status wallet.Status) bool { return tx.Status == status })
	})
	return list
}

func TestABatchMakesAFirstSaleOneConfirmation(t *testing.T) {
	s := newFirstSale(t)
	s.delegate()
	s.start()
	s.SeeIn("flow", "One confirmation covers all 3 steps", "Minimum received", "for Permit2", "Permit the router", "Exactly 1000 THRONE")
	shown := s.signable()
	s.Send()
	s.wantSold()
	s.wantPrompts(0, 1, 0)
	s.SeeValue("You pay", "")

	var batch [1]walletdouble.Batch
	testkit.Check(t, json.Unmarshal(s.wallet.Requests(sendBatch)[0], &batch))
	if b := batch[0]; b.Version != "2.0.0" || !b.AtomicRequired || b.From != s.seller || uint64(b.ChainID) != s.node.Deployment.ChainID || len(b.Calls) != 3 {
		t.Errorf("the wallet got %+v", b)
	}
	for _, call := range batch[0].Calls {
		if !strings.Contains(shown, call.To.Hex()) || !strings.Contains(shown, call.Data.String()) {
			t.Errorf("the review did not show the call %+v", call)
		}
	}
	if tx := awaitStatuses(s.Tab, wallet.Confirmed)[0]; tx.Hash == (common.Hash{}) || !strings.HasPrefix(tx.Title, "Sell") {
		t.Errorf("the activity has %+v", tx)
	}
}

func TestABatchIsFollowedAfterAReload(t *testing.T) {
	for name, outcome := range map[string]wallet.Status{"mined, with no wallet to ask": wallet.Confirmed, "reverted": wallet.Reverted, "dropped": wallet.Unsent} {
		t.Run(name, func(t *testing.T) {
			s := newFirstSale(t)
			ctx := t.Context()
			s.delegate()
			s.start()
			testkit.Check(t, s.node.RPC(ctx, nil, "evm_setAutomine", false))
			s.Click("confirm")
			awaitStatuses(s.Tab, wallet.Pending)
			s.App.Session.Disconnect()

			tab := s.Reload()
			tab.See("1 pending")
			switch outcome {
			case wallet.Confirmed:
				testkit.Check(t, s.node.RPC(ctx, nil, "evm_mine"))
				defer s.wantSold()
			case wallet.Reverted:
				testkit.Check(t, s.node.Skip(ctx, devchain.Day))
				connect(tab, s.wallet)
			default:
				s.wallet.Reply("wallet_getCallsStatus", map[string]int{"status": 400})
				connect(tab, s.wallet)
			}
			awaitStatuses(tab, outcome)
		})
	}
}

func TestASignatureReplacesTheSecondApproval(t *testing.T) {
	s := newFirstSale(t)
	// A hardware wallet signs, counting v from 0, and someone else submits the permit before the sale is mined.
	var message typedData
	var signature hexutil.Bytes
	s.wallet.On(signTyped, func(ctx context.Context, params json.RawMessage) (any, error) {
		var args [2]string
		signed, err := s.wallet.Forward(ctx, signTyped, params)
		err = errors.Join(err, json.Unmarshal(params, &args), json.Unmarshal([]byte(args[1]), &message), json.Unmarshal(signed, &signature))
		if err != nil {
			return nil, err
		}
		return append(slices.Clone(signature[:64]), signature[64]-27), nil
	})
	s.start()
	s.Click("confirm")
	s.SeeIn("flow", "Step 2, the last", "Your wallet asks twice", "Signed first", "Exactly 1000 THRONE", "Minimum received")
	shown := s.signable()
	s.wallet.On(sendOne, func(ctx context.Context, params json.RawMessage) (any, error) {
		if _, err := s.node.Send(ctx, s.submission(&message, signature)); err != nil {
			t.Error(err)
		}
		return s.wallet.Forward(ctx, sendOne, params)
	})
	s.Send()
	s.wantSold()
	s.wantPrompts(2, 0, 1)
	awaitStatuses(s.Tab, wallet.Confirmed, wallet.Confirmed)

	var asked [2]string
	var sent [1]walletdouble.Call
	testkit.Check(t, errors.Join(json.Unmarshal(s.wallet.Requests(signTyped)[0], &asked), json.Unmarshal(s.wallet.Requests(sendOne)[1], &sent)))
	unsigned := strings.Replace(sent[0].Data.String(), signature.String()[2:], strings.Repeat("00", wallet.SignatureLength), 1)
	if !strings.Contains(shown, asked[1]) || !strings.Contains(shown, unsigned) {
		t.Errorf("the wallet signed %s and %s, but the review showed %s", asked[1], sent[0].Data, shown)
	}
}

type typedData struct{ Message map[string]any }

// submission is Bob's call of Permit2's permit with the seller's signature.
func (s *firstSale) submission(typed *typedData, signature []byte) devchain.Tx {
	number := func(v any) abi.Value { return abi.Uint(*uint256.MustFromDecimal(fmt.Sprint(v))) }
	details, _ := typed.Message["details"].(map[string]any)
	arguments := abi.Encode(abi.Address(s.seller), abi.Address(s.token), number(details["amount"]), number(details["expiration"]), number(details["nonce"]),
		abi.Address(s.node.Deployment.Swap.Router), number(typed.Message["sigDeadline"]), abi.Bytes(signature))
	return devchain.Tx{From: devchain.Bob, To: s.node.Deployment.Swap.Permit2, Data: append(common.FromHex("2b67b570"), arguments...)}
}

func TestAPendingSaleWithAPermitIsNotRepeatedInSilence(t *testing.T) {
	s := newFirstSale(t)
	s.start()
	s.Click("confirm")
	s.SeeIn("flow", "Signed first")
	s.wallet.Reply(sendOne, common.Hash{1})
	s.Click("confirm")
	awaitStatuses(s.Tab, wallet.Pending, wallet.Confirmed)

	s.Tab = s.Reload()
	connect(s.Tab, s.wallet)
	s.start()
	s.SeeIn("flow", "You already requested this same transaction")
}

func TestAWalletThatErrsFallsBackToSeparateSteps(t *testing.T) {
	for name, c := range map[string]struct {
		prepare                           func(*firstSale)
		transactions, batches, signatures int
	}{
		"no typed data":   {func(s *firstSale) { s.wallet.Reject(signTyped, `{"code":-32603,"message":"Internal error"}`) }, 3, 0, 1},
		"a bad signature": {func(s *firstSale) { s.wallet.Reply(signTyped, "0x"+strings.Repeat("1b", wallet.SignatureLength)) }, 3, 0, 1},
		"batches only after an upgrade": {func(s *firstSale) {
			s.wallet.Reply("wallet_getCapabilities", json.RawMessage(`{"0x7a69":{"atomic":{"status":"ready"}},"0x1":{"atomic":{"status":"supported"}}}`))
		}, 2, 0, 1},
		// Permit2 asks an account with code about its signature, and this one's code cannot say.
		"no batch after all": {func(s *firstSale) {
			s.delegate()
			s.wallet.Reject(sendBatch, `{"code":5760,"message":"Atomicity"}`)
		}, 3, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFirstSale(t)
			c.prepare(s)
			s.start()
			s.Send()
			s.wantSold()
			s.wantPrompts(c.transactions, c.batches, c.signatures)
			awaitStatuses(s.Tab, slices.Repeat([]wallet.Status{wallet.Confirmed}, c.transactions)...)
		})
	}
}

func TestARefusalIsNoReasonToFallBackButTheUserMayChooseTo(t *testing.T) {
	s := newFirstSale(t)
	s.delegate()
	s.wallet.Reject(sendBatch, `{"code":4001}`)
	s.start()
	s.Click("confirm")
	s.SeeIn("flow", "You declined in your wallet", "One confirmation covers")
	s.Click("Use separate transactions")
	s.SeeIn("flow", "Step 1. Another transaction follows")
	s.Send()
	s.wantSold()
	s.wantPrompts(3, 1, 0)
}

func TestABatchThatMayHaveBeenSentIsNotSentAgainUnasked(t *testing.T) {
	s := newFirstSale(t)
	s.delegate()
	s.wallet.Reject(sendBatch, `{"code":-32603,"message":"timeout"}`)
	s.start()
	s.Click("confirm")
	s.SeeIn("flow", "It may have been sent all the same")
	s.Click("Review again")
	s.SeeIn("flow", "Step 1. Another transaction follows")
	s.Click("confirm")
	s.SeeIn("flow", "Step 2", "You already requested this same transaction")
	s.wantPrompts(1, 1, 0)
}

func TestABoughtTokenCanBeAddedToTheWallet(t *testing.T) {
	s := newFirstSale(t)
	s.wallet.Reject("wallet_watchAsset", `{"code":4200}`)
	s.Fill("You pay", "0.01")
	s.Click("Buy THRONE")
	s.Click("confirm")
	s.Click("Add THRONE to your wallet")
	s.SeeIn("flow", "You bought THRONE", "add the token "+s.token.Hex())

	s.wallet.Reply("wallet_watchAsset", true)
	s.Click("Add THRONE to your wallet")
	s.SeeIn("flow", "Your wallet has the request")
	want := `{"type":"ERC20","options":{"address":"` + s.token.Hex() + `","symbol":"THRONE","decimals":18}}`
	if got := string(s.wallet.Requests("wallet_watchAsset")[1]); got != want {
		t.Errorf("the wallet got %s, want %s", got, want)
	}
}
