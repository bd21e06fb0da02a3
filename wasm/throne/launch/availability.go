package launch

import (
	"context"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/registry"
)

// maxNamedLookalikes keeps the warning to a sentence.
const maxNamedLookalikes = 5

// Availability says whether a symbol is free, and which registered ones look like it.
type Availability struct {
	Symbol string
	// Token is the one that has the ticker, or zero.
	Token      common.Address
	Lookalikes []string
	// Partial means that the symbol has too many lookalikes to check, so only the nearest were.
	Partial bool
	// Namesake is what else goes by this symbol, such as "a well-known asset", or "".
	Namesake string
}

// CheckSymbol reads the availability of an upper-case symbol, in one request.
func CheckSymbol(ctx context.Context, r chain.Reader, file *deployment.File, symbol string) (Availability, error) {
	similar, complete := lookalikes(symbol)
	a := Availability{Symbol: symbol, Partial: !complete, Namesake: namesake(file, symbol)}

	var batch chain.Batch
	contract, tokens := registry.At(file.Registry), make([]common.Address, len(similar))
	chain.Into(&batch, &a.Token, contract.Token(throne.TickerID(symbol)))
	for i, other := range similar {
		chain.Into(&batch, &tokens[i], contract.Token(throne.TickerID(other)))
	}
	if _, err := r.Read(ctx, &batch); err != nil {
		return Availability{}, err
	}
	for i, token := range tokens {
		if token != (common.Address{}) {
			a.Lookalikes = append(a.Lookalikes, similar[i])
		}
	}
	return a, nil
}

// Taken returns an error if the ticker already has its token.
func (a *Availability) Taken() error {
	if a.Token == (common.Address{}) {
		return nil
	}
	return errors.New("$" + a.Symbol + " is taken, and a ticker keeps its token for good; choose another symbol, or challenge for its throne")
}

// Warnings names what the symbol could be mistaken for.
func (a *Availability) Warnings() (warnings []string) {
	if a.Namesake != "" {
		warnings = append(warnings, "$"+a.Symbol+" is also the symbol of "+a.Namesake+". Another token of that name misleads buyers, and wallets may flag it.")
	}
	if len(a.Lookalikes) > 0 {
		names := "$" + strings.Join(a.Lookalikes[:min(len(a.Lookalikes), maxNamedLookalikes)], ", $")
		if len(a.Lookalikes) > maxNamedLookalikes {
			names += " and others"
		}
		warnings = append(warnings, "$"+a.Symbol+" looks like "+names+", already registered. Buyers may mistake one for the other.")
	}
	if a.Partial {
		warnings = append(warnings, "$"+a.Symbol+" has too many lookalike spellings to check them all; only the nearest were.")
	}
	return warnings
}
