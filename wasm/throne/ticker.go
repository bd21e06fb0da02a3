package throne

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/usd"
)

// MaxRows is the most rows that the lens returns in one call.
const MaxRows = 50

// PageSize is how many reigns, and how many challenges, one read returns.
const PageSize = 10

// firstStatements is how many of a challenge's statements come with every read. Each may take a kilobyte.
const firstStatements = 5

// termsPerCall keeps each read of a long fee history well inside a node's gas limit.
const termsPerCall = 1024

// ErrNotDeployed is the answer to every read on a chain without the Throne's contracts.
var ErrNotDeployed = errors.New("the Throne's contracts are not deployed on this chain")

// Ticker is all that is known of a ticker at one block. Unless Registered, only its Context is set.
type Ticker struct {
	lens.TickerPage
	Head     chain.Head
	Evidence chain.Citation
	// Coalitions are those among the holder and the candidates of Challenges.
	Coalitions        []factory.CoalitionRow
	CoalitionEvidence chain.Citation
	// Profile is unvetted: package profile makes it safe to show. It is zero unless ProfileRead, which a deployment
	// without the add-on is not, nor a snapshot from before it.
	Profile     profiles.ProfilePage
	ProfileRead bool
}

// ReadTicker reads a ticker, with viewer's part in it, in one request. viewer may be zero.
func ReadTicker(ctx context.Context, r chain.Reader, file *deployment.File, symbol string, viewer common.Address) (*Ticker, error) {
	if !file.HasThrone() {
		return nil, ErrNotDeployed
	}
	var batch chain.Batch
	t := &Ticker{}
	page := chain.Into(&batch, &t.TickerPage, lens.At(file.Lens).TickerPage(symbol, viewer, amount.New(PageSize)))
	usd.Ask(&batch, file)
	var coalitions chain.Result[[]factory.CoalitionRow]
	if file.HasCoalitions() {
		coalitions = chain.IntoGained(&batch, &t.Coalitions, factory.At(file.CoalitionFactory).TickerCoalitions(symbol, viewer, amount.New(PageSize)))
	}
	var profile chain.Result[profiles.ProfilePage]
	if file.HasProfiles() {
		profile = chain.IntoGained(&batch, &t.Profile, profiles.At(file.Profiles).ProfilePage(symbol, amount.New(firstStatements), true))
	}
	var err error
	if t.Head, err = r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	t.Evidence, t.ProfileRead = page.Citation(), file.HasProfiles() && len(profile.Citation().Result) != 0
	if file.HasCoalitions() {
		t.CoalitionEvidence = coalitions.Citation()
	}
	if t.Registered && len(t.Reigns) == 0 {
		return nil, errors.New("the lens returned a ticker without a reign: check the addresses in deployment.json")
	}
	return t, t.readRemainingTerms(ctx, r, file)
}

// readRemainingTerms completes the unclaimed totals of a ticker whose history is too long for one call.
func (t *Ticker) readRemainingTerms(ctx context.Context, r chain.Reader, file *deployment.File) error {
	const maxCalls = 64
	batch := chain.Batch{Block: t.Head.Number, ChunkSize: 2}
	var additions []func() error
	for i, fees := range [...]*lens.FeeTotals{&t.EthFees, &t.TokenFees} {
		currency := [...]common.Address{{}, t.Info.Token}[i]
		for ; fees.TermsRead < fees.TermCount; fees.TermsRead += min(termsPerCall, fees.TermCount-fees.TermsRead) {
			if batch.Len() == maxCalls {
				return fmt.Errorf("the node reports a fee history of %d terms, too long to be true", fees.TermCount)
			}
			part := chain.Add(&batch, hook.At(file.Hook).CrownUnclaimed(t.Info.Ticker, currency, amount.New(fees.TermsRead), amount.New(termsPerCall)))
			additions = append(additions, func() error {
				unclaimed, err := part.Get()
				if err == nil {
					fees.Unclaimed, err = amount.Add(fees.Unclaimed, unclaimed)
				}
				return err
			})
		}
	}
	if len(additions) == 0 {
		return nil
	}
	_, err := r.Read(ctx, &batch)
	for i := 0; err == nil && i < len(additions); i++ {
		err = additions[i]()
	}
	return err
}

// MustExist is the error for a ticker that nobody has registered, or nil.
func (t *Ticker) MustExist(symbol string) error {
	if t.Registered {
		return nil
	}
	return fmt.Errorf("no ticker %s is registered: check the spelling, or launch it", symbol)
}

// Unvetted is the risk of a token that was registered and not launched here.
const Unvetted = "This token is unvetted: it may be mintable, unsellable or someone else's."

// Asset is the ticker's token, named by the registry since the token could change its own symbol.
func (t *Ticker) Asset() swap.Asset { return AssetOf(&t.Info, &t.Token) }

// AssetOf counts in base units a token that does not say how many decimals it has.
func AssetOf(info *lens.TickerInfo, token *lens.TokenFacts) swap.Asset {
	const maxDecimals = 77 // 10^78 overflows
	if !token.DecimalsOk || token.Decimals > maxDecimals {
		return swap.Asset{Address: info.Token, Symbol: info.Symbol + " units"}
	}
	asset := swap.Asset{Address: info.Token, Symbol: info.Symbol, Decimals: token.Decimals}
	if asset.Symbol == swap.ETH.Symbol { // no ticker is reserved
		asset.Symbol = "$ETH tokens"
	}
	return asset
}

// Latest is the ticker's most recent challenge, or nil.
func (t *Ticker) Latest() *lens.ChallengeInfo {
	if len(t.Challenges) == 0 {
		return nil
	}
	return &t.Challenges[0].Info
}

// Phase is what can be done to the throne at a time.
func (t *Ticker) Phase(now uint64) Phase { return PhaseOf(&t.Info, t.Latest(), now) }

// Claimed is the part of a ticker's fees that its holders have collected.
func Claimed(fees *lens.FeeTotals) uint256.Int { return amount.SubOrZero(fees.Accrued, fees.Unclaimed) }
