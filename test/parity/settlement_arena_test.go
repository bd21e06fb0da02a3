package parity

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	gethabi "github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/throne/settle"
)

var (
	arenaPayer    = devchain.Alice
	arenaTreasury = common.HexToAddress("0xf19F11Dee16a341671E6Ed3e209b704C1Bbc3E57")
)

const aggregate3Value = `[{"type":"function","name":"aggregate3Value","stateMutability":"payable",
"inputs":[{"name":"calls","type":"tuple[]","components":[{"name":"target","type":"address"},
{"name":"allowFailure","type":"bool"},{"name":"value","type":"uint256"},{"name":"callData","type":"bytes"}]}],
"outputs":[{"name":"results","type":"tuple[]","components":[{"name":"success","type":"bool"},{"name":"returnData","type":"bytes"}]}]}]`

type arenaCall struct {
	Target       common.Address
	AllowFailure bool
	Value        *big.Int
	CallData     []byte
}

// arena plays many challenges at once on a real registry. Each wallet is a copy
// of Multicall3, so that all its stakes of a round fit one transaction, and each
// claim goes to a fresh address, whose balance is then the payment.
type arena struct {
	t        *testing.T
	chain    *devchain.Chain
	registry devchain.Contract
	wallets  []devchain.Contract
	tickers  []common.Hash
	finished int // challenges of earlier rounds
}

// playedRound is what the chain did with one challenge on each ticker.
type playedRound struct {
	winners                         []settle.Side
	paid                            [][arenaWallets]uint256.Int
	owedBeforeDust, treasuryBalance uint256.Int
}

func newArena(t *testing.T) *arena {
	ctx := t.Context()
	a := &arena{t: t, chain: devchain.ForTest(t)}
	testkit.Check(a.t, a.chain.SetBalance(ctx, arenaPayer, new(big.Int).Lsh(big.NewInt(1), 120)))
	var err error
	a.registry, err = a.chain.Deploy(ctx, arenaPayer, "ThroneRegistry", uint32(0))
	testkit.Check(a.t, err)

	code, err := a.chain.Code(ctx, a.chain.Deployment.Multicall3)
	testkit.Check(a.t, err)
	batcher, err := a.chain.At(ctx, "ThroneRegistry", common.Address{})
	testkit.Check(a.t, err)
	batcher.ABI, err = gethabi.JSON(strings.NewReader(aggregate3Value))
	testkit.Check(a.t, err)
	for wallet := range arenaWallets {
		batcher.Address = freshAddress("wallet", wallet)
		testkit.Check(a.t, a.chain.SetCode(ctx, batcher.Address, code))
		a.wallets = append(a.wallets, batcher)
	}
	return a
}

// open starts challenge i on ticker i, registering the tickers that are new.
func (a *arena) open(plans []plannedChallenge) {
	var calls []arenaCall
	for i := len(a.tickers); i < len(plans); i++ {
		symbol := fmt.Sprint("T", i)
		token, err := a.chain.Deploy(a.t.Context(), arenaPayer, "ThroneToken", symbol, symbol, big.NewInt(1))
		testkit.Check(a.t, err)
		a.tickers = append(a.tickers, crypto.Keccak256Hash([]byte(symbol)))
		calls = append(calls, a.call(uint256.Int{}, "registerTicker", a.tickers[i], token.Address, arenaPayer))
	}
	a.send(0, calls)

	calls = nil
	for i, plan := range plans {
		calls = append(calls, a.call(plan.stakes[0].wei, "openChallenge", a.tickers[i], a.candidate(i)))
	}
	a.send(plans[0].stakes[0].wallet, calls)
}

// play takes the plans, which share an opener, from opening to the last claim.
func (a *arena) play(plans []plannedChallenge) playedRound {
	ctx := a.t.Context()
	a.open(plans)
	var stakes, claims [arenaWallets][]arenaCall
	var finals, holders, balances []arenaCall
	for i, plan := range plans {
		var staked [arenaWallets]bool
		for n, stake := range plan.stakes {
			staked[stake.wallet] = true
			if n > 0 {
				stakes[stake.wallet] = append(stakes[stake.wallet], a.call(stake.wei, "stake", a.id(i), uint8(stake.side)))
			}
		}
		for wallet := range arenaWallets {
			to := freshAddress("payee", a.id(i), wallet)
			balances = append(balances, a.balanceCall(to))
			if staked[wallet] {
				claims[wallet] = append(claims[wallet], a.call(uint256.Int{}, "claimStakeTo", a.id(i), to))
			}
		}
		finals = append(finals, a.call(uint256.Int{}, "finalize", a.id(i)))
		holders = append(holders, a.call(uint256.Int{}, "beneficiary", a.tickers[i]))
	}

	var round playedRound
	for wallet, calls := range stakes {
		a.send(wallet, calls)
	}
	testkit.Check(a.t, a.chain.Skip(ctx, settle.UnlockTime(settle.Window)))
	a.send(0, finals)
	round.owedBeforeDust = a.read(a.call(uint256.Int{}, "treasuryOwed"))[0]
	for wallet, calls := range claims {
		a.send(wallet, calls)
	}
	a.send(0, []arenaCall{a.call(uint256.Int{}, "claimTreasury")})
	round.treasuryBalance = a.read(a.balanceCall(arenaTreasury))[0]

	paid := a.read(balances...)
	for i, holder := range a.read(holders...) {
		winner := settle.Reigning
		if holder.Bytes20() == a.candidate(i) {
			winner = settle.Challenger
		}
		round.winners = append(round.winners, winner)
		round.paid = append(round.paid, [arenaWallets]uint256.Int(paid[i*arenaWallets:]))
	}
	a.finished += len(plans)
	testkit.Check(a.t, a.chain.Skip(ctx, settle.Cooldown))
	return round
}

func (a *arena) id(i int) *big.Int { return big.NewInt(int64(a.finished + i + 1)) }

func (a *arena) candidate(i int) common.Address { return freshAddress("candidate", a.id(i)) }

func freshAddress(purpose ...any) common.Address {
	return common.BytesToAddress(crypto.Keccak256(fmt.Appendln(nil, purpose...)))
}

func (a *arena) call(value uint256.Int, method string, args ...any) arenaCall {
	data, err := a.registry.ABI.Pack(method, args...)
	testkit.Check(a.t, err)
	return arenaCall{Target: a.registry.Address, Value: value.ToBig(), CallData: data}
}

func (a *arena) balanceCall(account common.Address) arenaCall {
	data := append(crypto.Keccak256([]byte("getEthBalance(address)"))[:4], common.LeftPadBytes(account[:], 32)...)
	return arenaCall{Target: a.chain.Deployment.Multicall3, Value: new(big.Int), CallData: data}
}

func (a *arena) send(wallet int, calls []arenaCall) {
	value := new(big.Int)
	for _, call := range calls {
		value.Add(value, call.Value)
	}
	_, err := a.wallets[wallet].Pay(a.t.Context(), arenaPayer, value, "aggregate3Value", calls)
	testkit.Check(a.t, err)
}

// read returns the one word that each call answers.
func (a *arena) read(calls ...arenaCall) []uint256.Int {
	results, err := devchain.Read[[]struct {
		Success    bool   `json:"success"`
		ReturnData []byte `json:"returnData"`
	}](a.t.Context(), a.wallets[0], "aggregate3Value", calls)
	testkit.Check(a.t, err)
	words := make([]uint256.Int, len(results))
	for i, result := range results {
		words[i].SetBytes32(result.ReturnData)
	}
	return words
}
