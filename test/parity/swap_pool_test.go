package parity

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/swap"
	"throne/wasm/wallet"
)

const (
	mockTokenArtifact = "@uniswap/v4-core/out/mocks/MockERC20.sol/MockERC20.json"
	positionsArtifact = "@uniswap/v4-core/out/PoolModifyLiquidityTest.sol/PoolModifyLiquidityTest.json"
)

// exchange is a chain with Uniswap's real contracts, on which devchain.Trader trades.
type exchange struct {
	t      *testing.T
	chain  *devchain.Chain
	trader swap.Trader
}

func newExchange(t *testing.T, c *devchain.Chain) *exchange {
	return &exchange{t, c, swap.Trader{Chain: httprpc.NewClient(c.Deployment), Deployment: &c.Deployment}}
}

func (e *exchange) deploy(artifact string, args ...any) devchain.Contract {
	e.t.Helper()
	contract, err := e.chain.Deploy(e.t.Context(), devchain.Operator, artifact, args...)
	testkit.Check(e.t, err)
	return contract
}

func (e *exchange) invoke(contract devchain.Contract, from common.Address, method string, args ...any) {
	e.t.Helper()
	_, err := contract.Send(e.t.Context(), from, method, args...)
	testkit.Check(e.t, err)
}

// plenty is more of a currency than any test spends.
var plenty = new(big.Int).Lsh(big.NewInt(1), 140)

// newToken mints plenty to the trader and to devchain.Operator, who provides liquidity.
func (e *exchange) newToken(symbol string, decimals uint8) (devchain.Contract, swap.Asset) {
	token := e.deploy(mockTokenArtifact, symbol+" token", symbol, decimals)
	e.invoke(token, devchain.Operator, "mint", devchain.Operator, plenty)
	e.invoke(token, devchain.Operator, "mint", devchain.Trader, plenty)
	return token, swap.Asset{Address: token.Address, Symbol: symbol, Decimals: decimals}
}

// poolKeyArgument is a pool key as go-ethereum's codec wants it.
func poolKeyArgument(k swap.Key) any {
	return struct {
		Currency0, Currency1 common.Address
		Fee, TickSpacing     *big.Int
		Hooks                common.Address
	}{k.Currency0, k.Currency1, big.NewInt(int64(k.Fee)), big.NewInt(int64(k.TickSpacing)), k.Hooks}
}

func (e *exchange) manager() devchain.Contract {
	manager, err := e.chain.At(e.t.Context(), devchain.PoolManagerArtifact, e.chain.Deployment.PoolManager)
	testkit.Check(e.t, err)
	return manager
}

func (e *exchange) initialize(k swap.Key, tick int32) {
	price := swap.SqrtPriceAt(tick)
	e.invoke(e.manager(), devchain.Operator, "initialize", poolKeyArgument(k), price.ToBig())
}

// provider returns a function with which devchain.Operator adds liquidity in ETH and these tokens.
func (e *exchange) provider(tokens ...common.Address) func(k swap.Key, lower, upper int32, liquidity *big.Int) {
	ctx := e.t.Context()
	positions := e.deploy(positionsArtifact, e.chain.Deployment.PoolManager)
	testkit.Check(e.t, e.chain.SetBalance(ctx, devchain.Operator, plenty))
	for _, token := range tokens {
		approval := erc20.At(token).Approve(positions.Address, *uint256.MustFromBig(plenty))
		_, err := e.chain.Send(ctx, devchain.Tx{From: devchain.Operator, To: token, Data: approval.Data})
		testkit.Check(e.t, err)
	}
	return func(k swap.Key, lower, upper int32, liquidity *big.Int) {
		e.t.Helper()
		change := struct {
			TickLower, TickUpper, LiquidityDelta *big.Int
			Salt                                 [32]byte
		}{big.NewInt(int64(lower)), big.NewInt(int64(upper)), liquidity, [32]byte{}}
		value := new(big.Int)
		if k.Currency0 == swap.ETH.Address {
			value.Rsh(plenty, 20) // what is not needed comes back
		}
		const shortOverload = "modifyLiquidity0"
		_, err := positions.Pay(ctx, devchain.Operator, value, shortOverload, poolKeyArgument(k), change, []byte{})
		testkit.Check(e.t, err)
	}
}

func (e *exchange) readPool(k swap.Key, last *swap.Pool) swap.Pool {
	e.t.Helper()
	var batch chain.Batch
	var pool swap.Pool
	chain.Into(&batch, &pool, swap.ReadPool(e.chain.Deployment.PoolManager, k, last))
	_, err := e.trader.Chain.Read(e.t.Context(), &batch)
	testkit.Check(e.t, err)
	return pool
}

// surveyPool reads a pool twice: to find its ticks, and to learn what they hold.
func (e *exchange) surveyPool(k swap.Key) swap.Pool {
	found := e.readPool(k, nil)
	return e.readPool(k, &found)
}

func (e *exchange) balance(currency, account common.Address) *big.Int {
	e.t.Helper()
	if currency == swap.ETH.Address {
		balance, err := e.chain.Balance(e.t.Context(), account)
		testkit.Check(e.t, err)
		return balance
	}
	output, err := e.chain.Call(e.t.Context(), devchain.Tx{To: currency, Data: erc20.At(currency).BalanceOf(account).Data})
	testkit.Check(e.t, err)
	return new(big.Int).SetBytes(output)
}

// wantTrade sends the trader's swap and compares what moved, gas aside, with the quote.
func (e *exchange) wantTrade(k swap.Key, o swap.Order, q *swap.Quote, send func() devchain.Receipt) {
	e.t.Helper()
	in, out := o.Currencies(k)
	paid, received := e.balance(in, devchain.Trader), e.balance(out, devchain.Trader)
	gas := send().Fee()
	paid.Sub(paid, e.balance(in, devchain.Trader))
	received.Sub(e.balance(out, devchain.Trader), received)
	if in == swap.ETH.Address {
		paid.Sub(paid, gas)
	} else if out == swap.ETH.Address {
		received.Add(received, gas)
	}
	if paid.Cmp(q.In.ToBig()) != 0 || received.Cmp(q.Out.ToBig()) != 0 {
		e.t.Fatalf("%+v in %+v paid %s for %s; quoted %s for %s", o, k, paid, received, q.In.Dec(), q.Out.Dec())
	}
	if left := e.balance(swap.ETH.Address, e.chain.Deployment.Swap.Router); left.Sign() != 0 {
		e.t.Fatalf("%s wei stayed in the router", left)
	}
}

func planTx(from common.Address, plan *wallet.Plan) devchain.Tx {
	return devchain.Tx{From: from, To: plan.To, Value: plan.Value.ToBig(), Data: plan.Data}
}

// sign sends a plan and checks that the event it names as proof is emitted.
func (e *exchange) sign(from common.Address, plan *wallet.Plan) devchain.Receipt {
	e.t.Helper()
	if len(plan.Terms) == 0 {
		e.t.Errorf("%q states no terms", plan.Title)
	}
	receipt, err := e.chain.Send(e.t.Context(), planTx(from, plan))
	testkit.Check(e.t, err)
logs:
	for _, log := range receipt.Logs {
		for i, topic := range plan.Proof.Topics {
			if i >= len(log.Topics) || topic != (common.Hash{}) && topic != log.Topics[i] {
				continue logs
			}
		}
		if log.Address == plan.Proof.Address {
			return receipt
		}
	}
	e.t.Fatalf("%q ran without its proof", plan.Title)
	return receipt
}

// lastStep signs an intent's approvals, and returns its final plan and how many came before.
func (e *exchange) lastStep(from common.Address, intent wallet.Intent) (plan wallet.Plan, approvals int) {
	e.t.Helper()
	for ; approvals <= 2; approvals++ {
		plan, err := intent(e.t.Context(), from)
		testkit.Check(e.t, err)
		if !plan.More {
			return plan, approvals
		}
		e.sign(from, &plan)
	}
	e.t.Fatal("the approvals never end")
	return plan, approvals
}

// trade takes a request through its intent and checks the outcome against the confirmed preview.
func (e *exchange) trade(m *swap.Market, r swap.Request) (confirmed swap.Preview, approvals int) {
	e.t.Helper()
	confirmed, err := e.trader.Confirm(e.t.Context(), *m, r)
	testkit.Check(e.t, err)
	plan, approvals := e.lastStep(devchain.Trader, e.trader.Intent(*m, r))
	e.wantTrade(m.Pool.Key, confirmed.Order, &confirmed.Quote, func() devchain.Receipt { return e.sign(devchain.Trader, &plan) })
	return confirmed, approvals
}

func tradeRequest(sell, exactOut bool, ether string) swap.Request {
	return swap.Request{
		Sell: sell, ExactOut: exactOut, Amount: *uint256.MustFromBig(devchain.Ether(ether)),
		SlippageBps: swap.DefaultSlippageBps, Minutes: swap.DefaultMinutes,
	}
}
