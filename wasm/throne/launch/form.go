package launch

import (
	"cmp"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/throne"
)

const (
	maxNameBytes  = 64
	tokenDecimals = 18
)

// Form is what someone types to launch a token. The opening's amount is the supply.
type Form struct {
	Name, Symbol, Cut, Beneficiary string
	Opening                        OpeningForm
	// FirstBuy is the ETH, if any, to spend on the token in the same transaction.
	FirstBuy string
	// ChainID is the chain that the beneficiary's address may be marked for.
	ChainID uint64
}

// FormErrors says what is wrong with each field of a Form.
type FormErrors struct {
	Name, Symbol, Cut, Beneficiary error
	Opening                        OpeningErrors
	FirstBuy                       error
}

// Any reports whether a field is wrong or blank.
func (e *FormErrors) Any() bool { return *e != FormErrors{} }

// A Launch is a new token with its ticker and its pool.
type Launch struct {
	Name, Symbol string
	// Beneficiary is zero for whoever sends the transaction.
	Beneficiary common.Address
	Opening     *Opening
	// FirstBuy is nil if the sender buys nothing.
	FirstBuy *Purchase
}

// Parse reads the form. The launch holds whatever was understood, and is whole only without errors.
func (f *Form) Parse() (l Launch, errs FormErrors) {
	var cutBps uint16
	l.Name, errs.Name = parseName(f.Name)
	l.Symbol, errs.Symbol = throne.ParseSymbol(f.Symbol)
	l.Beneficiary, errs.Beneficiary = ParseBeneficiaryOn(f.Beneficiary, f.ChainID)
	cutBps, errs.Cut = parseCut(f.Cut)

	// The token has no address yet. Any but ETH's sorts the pool the same way.
	token := swap.Asset{Address: common.MaxAddress, Symbol: cmp.Or(l.Symbol, "tokens"), Decimals: tokenDecimals}
	if l.Opening, errs.Opening = f.Opening.Parse(token, cutBps); errs.Cut != nil {
		l.Opening = nil
	}
	// A supply is seldom a fraction, so 2.500 is as doubtful here as among decimal commas.
	if _, err := (amount.Notation{Mark: amount.Comma}).Parse(f.Opening.Amount, tokenDecimals, token.Symbol, "$"+token.Symbol); err != nil {
		l.Opening, errs.Opening.Amount = nil, err
	}
	l.FirstBuy, errs.FirstBuy = parseFirstBuy(f.FirstBuy, l.Opening)
	return l, errs
}

func parseName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	switch {
	case name == "":
		return "", amount.ErrEmpty
	case len(name) > maxNameBytes:
		return "", errors.New("a name can have at most 64 bytes; accented letters and emoji take several each")
	case text.Safe(name, maxNameBytes) != name:
		return "", errors.New("the name holds an invisible character; type it again")
	}
	return name, nil
}

func parseCut(typed string) (uint16, error) {
	bps, err := amount.ParsePercent(typed)
	switch {
	case errors.Is(err, amount.ErrEmpty):
		return DefaultCutBps, nil
	case err != nil:
		return 0, err
	case bps > maxCutBps:
		return 0, errors.New("the fee can be at most 5%")
	}
	return uint16(bps), nil
}

// ParseBeneficiary is ParseBeneficiaryOn without a chain.
//
// Deprecated: use ParseBeneficiaryOn.
func ParseBeneficiary(typed string) (common.Address, error) { return ParseBeneficiaryOn(typed, 0) }

// ParseBeneficiaryOn reads the first holder of a throne. Blank gives zero, which stands for the sender.
func ParseBeneficiaryOn(typed string, chainID uint64) (common.Address, error) {
	address, err := amount.ParseAddressOn(typed, chainID)
	switch {
	case errors.Is(err, amount.ErrEmpty):
		return common.Address{}, nil
	case err == nil && address == common.Address{}:
		return address, errors.New("the zero address cannot hold a throne; leave this blank to hold it yourself")
	}
	return address, err
}
