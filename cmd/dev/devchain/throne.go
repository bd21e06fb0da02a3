package devchain

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"throne/cmd/dev/deploy"
	"throne/wasm/swap"
)

// RunScript runs a production script against this chain, enters the result in c.Deployment and returns the addresses.
func (c *Chain) RunScript(ctx context.Context, from common.Address, target deploy.Target) (deploy.Addresses, error) {
	return deploy.Job{Target: target, RPCURL: c.URL, Sender: from, Wallet: deploy.Unlocked}.Broadcast(ctx, &c.Deployment)
}

// Throne acts on the Throne's contracts as their users do.
type Throne struct {
	Registry, Hook, Launcher Contract

	chain *Chain
}

// Throne returns the contracts that c.Deployment names.
func (c *Chain) Throne(ctx context.Context) (Throne, error) {
	registry, err1 := c.At(ctx, "ThroneRegistry", c.Deployment.Registry)
	hook, err2 := c.At(ctx, "CrownHook", c.Deployment.Hook)
	launcher, err3 := c.At(ctx, "ThroneLauncher", c.Deployment.Launcher)
	return Throne{registry, hook, launcher, c}, errors.Join(err1, err2, err3)
}

// Ticker returns the registry's key for an upper-case symbol.
func Ticker(symbol string) [32]byte { return crypto.Keccak256Hash([]byte(symbol)) }

// Launch makes a billion tokens, worth about 10 ETH in all, whose throne holder holds.
func (t Throne) Launch(ctx context.Context, holder common.Address, name, symbol string, cutBps uint16) error {
	_, err := t.Launcher.Send(ctx, holder, "launch", struct {
		Name, Symbol        string
		Supply, OpeningTick *big.Int
		CutBps              uint16
		Beneficiary         common.Address
	}{name, symbol, Ether("1000000000"), big.NewInt(184_200), cutBps, holder})
	return err
}

// Token returns a ticker's token.
func (t Throne) Token(ctx context.Context, symbol string) (common.Address, error) {
	return Read[common.Address](ctx, t.Registry, "token", Ticker(symbol))
}

// Challenge opens a challenge with the bond and returns its id.
func (t Throne) Challenge(ctx context.Context, from common.Address, symbol string, candidate common.Address) (*big.Int, error) {
	if _, err := t.Registry.Pay(ctx, from, Ether("0.01"), "openChallenge", Ticker(symbol), candidate); err != nil {
		return nil, err
	}
	return Read[*big.Int](ctx, t.Registry, "challengeCount")
}

// Buy spends wei on a ticker's token.
func (t Throne) Buy(ctx context.Context, from common.Address, symbol string, wei *big.Int) error {
	return t.trade(ctx, from, symbol, true, wei)
}

// Sell sells base units of a ticker's token.
func (t Throne) Sell(ctx context.Context, from common.Address, symbol string, amount *big.Int) error {
	return t.trade(ctx, from, symbol, false, amount)
}

func (t Throne) trade(ctx context.Context, from common.Address, symbol string, buy bool, amount *big.Int) error {
	pool, err := t.poolKey(ctx, symbol)
	if err != nil {
		return err
	}
	return t.chain.Swap(ctx, from, pool, buy, amount)
}

func (t Throne) poolKey(ctx context.Context, symbol string) (swap.Key, error) {
	token, err := t.Token(ctx, symbol)
	return swap.Key{Currency1: token, TickSpacing: 200, Hooks: t.Hook.Address}, err
}

// Swap sells an exact amount at any price through the Universal Router, with the approvals that it needs.
func (c *Chain) Swap(ctx context.Context, from common.Address, pool swap.Key, zeroForOne bool, amount *big.Int) error {
	order := swap.RouterSwap{
		Key:      pool,
		Order:    swap.Order{ZeroForOne: zeroForOne, Amount: *uint256.MustFromBig(amount)},
		Deadline: math.MaxUint64,
	}
	if sold, _ := order.Order.Currencies(pool); sold != (common.Address{}) {
		if err := c.approveRouter(ctx, from, sold, amount); err != nil {
			return err
		}
	}
	return c.route(ctx, from, order)
}

func (c *Chain) route(ctx context.Context, from common.Address, order swap.RouterSwap) error {
	data, value := order.Encode(c.Deployment.Swap.RouterLayout)
	_, err := c.Send(ctx, Tx{From: from, To: c.Deployment.Swap.Router, Value: value.ToBig(), Data: data})
	return err
}

func (c *Chain) approveRouter(ctx context.Context, owner, token common.Address, amount *big.Int) error {
	erc20, err1 := c.At(ctx, WETHArtifact, token) // any ERC-20's ABI will do
	permit2, err2 := c.At(ctx, Permit2Artifact, c.Deployment.Swap.Permit2)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	if _, err := erc20.Send(ctx, owner, "approve", permit2.Address, amount); err != nil {
		return err
	}
	_, err := permit2.Send(ctx, owner, "approve", token, c.Deployment.Swap.Router, amount, big.NewInt(1<<48-1))
	return err
}
