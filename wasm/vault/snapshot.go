package vault

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/vault/bind/hook"
	"throne/wasm/vault/bind/intake"
)

// A Figure is an amount with the call that returned it.
type Figure struct {
	Value    uint256.Int
	Evidence chain.Citation
}

// A Snapshot is a vault at one block. Amounts are IMD unless they say PERK.
type Snapshot struct {
	Head chain.Head
	// Market is the vault's pool: its Token is PERK and its Money is IMD.
	Market       swap.Market
	PoolEvidence chain.Citation
	// Guarded means that the hook has the tender with a minimum payout and a deadline.
	Guarded bool

	Float Figure
	// Pending is whole fees that the PoolManager could not pay at the time. They are not in Float.
	Pending Figure
	// LifetimeFloat is the float's half of every swap's fee, and none of its other income.
	LifetimeFloat Figure
	Burned        Figure
	BurnDue       Figure
	// BookValue is the float behind one whole PERK.
	BookValue Figure
	// Supply, Tendered and Circulating are PERK.
	Supply, Tendered, Circulating Figure

	// PoolFees is nil for a vault without a launcher of ours.
	PoolFees *PoolFees

	// LastAsk is zero before the first ask.
	LastAsk, Asks uint64
	// Question is what each ask buys an answer to, safe to show. It is empty if the request has none.
	Question string

	// Wallet is nil without a viewer.
	Wallet *Wallet

	balance, managerBalance, deferredBurn uint256.Int

	intakePrice uint256.Int
	intakeErr   error
}

// A Wallet is what a viewer holds.
type Wallet struct {
	PERK, IMD uint256.Int
	// allowance is the PERK that the hook may take.
	allowance uint256.Int
}

// Read takes a snapshot in one request, through Multicall3 alone. viewer may be zero.
func (v Vault) Read(ctx context.Context, r chain.Reader, viewer common.Address) (Snapshot, error) {
	if err := v.findTokens(ctx, r); err != nil {
		return Snapshot{}, err
	}
	var (
		b             chain.Batch
		s             Snapshot
		lastAsk, asks uint256.Int
		body          string
	)
	contract := hook.At(v.Hook)
	checkIdentity := v.readIdentity(&b)
	citeFigures := v.readLedger(&b, &s)
	pool := chain.Into(&b, &s.Market.Pool, swap.ReadPool(v.file.PoolManager, v.key(), launchTicks()))
	chain.Into(&b, &lastAsk, contract.LastAsk())
	chain.Into(&b, &asks, contract.TotalAsked())
	chain.Into(&b, &body, contract.Body())
	price := chain.Add(&b, intake.At(intakeAddress).PriceOf(askAction, v.IMD))
	// An expired tender changes nothing, and only a hook that has the function knows the error.
	probe := chain.Add(&b, contract.Tender2(uint256.Int{}, uint256.Int{}, uint256.Int{}))
	if viewer != (common.Address{}) {
		s.Wallet = new(Wallet)
		chain.Into(&b, &s.Wallet.PERK, erc20.At(v.PERK).BalanceOf(viewer))
		chain.Into(&b, &s.Wallet.IMD, erc20.At(v.IMD).BalanceOf(viewer))
		chain.Into(&b, &s.Wallet.allowance, erc20.At(v.PERK).Allowance(viewer, v.Hook))
	}
	poolFees := v.readPoolFees(&b)

	var err error
	if s.Head, err = r.Read(ctx, &b); err == nil {
		err = checkIdentity()
	}
	if err != nil {
		return Snapshot{}, err
	}
	citeFigures()
	v.describeMarket(&s.Market)
	s.LastAsk, s.Asks, s.Question = lastAsk.Uint64(), asks.Uint64(), questionOf(body)
	s.intakePrice, s.intakeErr = price.Get()
	s.PoolEvidence, s.PoolFees = pool.Citation(), poolFees()
	s.Guarded = abi.SelectorOf(probe.Citation().Result) == hook.TenderExpiredSelector
	return s, nil
}

func (v *Vault) findTokens(ctx context.Context, r chain.Reader) error {
	var b chain.Batch
	if v.PERK == (common.Address{}) {
		chain.Into(&b, &v.PERK, hook.At(v.Hook).Perk())
	}
	if v.IMD == (common.Address{}) {
		chain.Into(&b, &v.IMD, hook.At(v.Hook).Imd())
	}
	if b.Len() == 0 {
		return nil
	}
	_, err := r.Read(ctx, &b)
	return err
}

// readIdentity returns the check that the hook is what deployment.json says it is.
func (v *Vault) readIdentity(b *chain.Batch) (check func() error) {
	var (
		perk, imd, manager, factory common.Address
		poolID                      common.Hash
		perkDecimals, imdDecimals   uint8
	)
	contract := hook.At(v.Hook)
	chain.Into(b, &perk, contract.Perk())
	chain.Into(b, &imd, contract.Imd())
	chain.Into(b, &manager, contract.PoolManager())
	chain.Into(b, &factory, contract.Factory())
	chain.Into(b, &poolID, contract.BoundPool())
	chain.Into(b, &perkDecimals, erc20.At(v.PERK).Decimals())
	chain.Into(b, &imdDecimals, erc20.At(v.IMD).Decimals())
	return func() error {
		switch {
		case perk != v.PERK || imd != v.IMD:
			return errors.New("the vault's tokens are not the ones that deployment.json names")
		case manager != v.file.PoolManager:
			return errors.New("the vault's PoolManager is not the one that deployment.json names")
		case v.Launcher != common.Address{} && factory != v.Launcher:
			return errors.New("the vault's launcher is not the one that deployment.json names")
		case perkDecimals != Decimals || imdDecimals != Decimals:
			return errors.New("the vault's tokens must have 18 decimals")
		case poolID == common.Hash{}:
			return errors.New("the vault has no pool yet: its launch is unfinished")
		case poolID != v.key().ID():
			return errors.New("the vault's pool has another tick spacing: correct tickSpacing in deployment.json")
		}
		return nil
	}
}

// readLedger returns the function that gives the figures their evidence, once the batch is read.
func (v *Vault) readLedger(b *chain.Batch, s *Snapshot) (cite func()) {
	contract := hook.At(v.Hook)
	chain.Into(b, &s.deferredBurn, contract.DeferredBurn())
	chain.Into(b, &s.balance, erc20.At(v.IMD).BalanceOf(v.Hook))
	chain.Into(b, &s.managerBalance, erc20.At(v.IMD).BalanceOf(v.file.PoolManager))

	results := map[*Figure]chain.Result[uint256.Int]{}
	read := func(f *Figure, call abi.Call[uint256.Int]) { results[f] = chain.Into(b, &f.Value, call) }
	read(&s.Supply, erc20.At(v.PERK).TotalSupply())
	read(&s.Float, contract.FloatBalance())
	read(&s.Pending, contract.PendingFloat())
	read(&s.LifetimeFloat, contract.TotalFloat())
	read(&s.Burned, contract.TotalBurned())
	read(&s.BurnDue, contract.BurnDue())
	read(&s.BookValue, contract.BookValuePerPerk())
	read(&s.Tendered, contract.TotalTendered())
	read(&s.Circulating, contract.CirculatingSupply())
	return func() {
		for f, result := range results {
			f.Evidence = result.Citation()
		}
	}
}

func (v *Vault) describeMarket(m *swap.Market) {
	m.Token = swap.Asset{Address: v.PERK, Symbol: "PERK", Decimals: Decimals}
	m.Money = swap.Asset{Address: v.IMD, Symbol: "IMD", Decimals: Decimals}
	m.Hook, m.FeeName, m.Reasons = swap.SideFee{Currency: v.IMD, Bps: feeBps}, "Vault's fee (1%)", reasons
}

func questionOf(body string) string {
	var request struct{ Question string }
	if json.Unmarshal([]byte(body), &request) != nil {
		return ""
	}
	return text.Safe(request.Question, 600)
}

// Price is what one whole PERK costs in the pool, before fees, rounded down.
func (s *Snapshot) Price() uint256.Int { return s.priceAt(s.Market.Pool.Spot()) }

func (s *Snapshot) priceAt(sqrtPrice uint256.Int) uint256.Int {
	return swap.Price(sqrtPrice, s.Market.Token.Address == s.Market.Pool.Key.Currency0, Decimals)
}

// PriceToBook writes the price as a multiple of book value, cut to two decimals. There is none at zero book value.
func (s *Snapshot) PriceToBook() (multiple string, defined bool) { return s.PriceTo(s.BookValue.Value) }

// PriceTo is PriceToBook for another value of one PERK.
func (s *Snapshot) PriceTo(value uint256.Int) (multiple string, defined bool) {
	hundredths, err := amount.MulDivDown(s.Price(), amount.New(100), value)
	if err != nil {
		return "", false
	}
	return amount.Exact(hundredths, 2), true
}
