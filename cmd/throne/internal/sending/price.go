package sending

import (
	"errors"
	"fmt"

	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/signer"
	"throne/wasm/amount"
	"throne/wasm/chain"
)

// GweiDecimals is that of the unit in which people state a gas price.
const GweiDecimals = 9

// Pricing decides what a transaction offers for gas.
type Pricing struct {
	// Most is the highest price, in wei, that is ever offered. Zero is no limit.
	Most uint256.Int
	// Replaces is the transaction, if any, that has the same nonce and must be outbid.
	Replaces *signer.Signed
}

// Request is a message as the sender's next transaction. It offers twice the present price, since a node refuses an
// offer that the base fee has passed, and only the base fee and the tip are paid.
func (p Pricing) Request(chainID uint64, from chain.Sender, m chain.Message, gas uint64) (signer.Request, error) {
	r := signer.Request{Message: m, ChainID: chainID, Nonce: from.Nonce, Gas: gas, Tip: from.Tip}
	var err error
	if r.FeeCap, err = amount.Add(from.GasPrice, from.GasPrice); err != nil {
		return r, err
	}
	if old := p.Replaces; old != nil {
		r.FeeCap, r.Tip = amount.Max(r.FeeCap, outbid(old.FeeCap)), amount.Max(r.Tip, outbid(old.Tip))
	}
	if !p.Most.IsZero() {
		if from.GasPrice.Gt(&p.Most) {
			return r, fmt.Errorf("gas costs more than the limit of %s gwei: wait, or raise --max-gas-price", amount.Exact(p.Most, GweiDecimals))
		}
		r.FeeCap = amount.Min(r.FeeCap, p.Most)
	}
	r.Tip = amount.Min(r.Tip, r.FeeCap)

	reserve, err1 := amount.Mul(r.FeeCap, amount.New(gas))
	needed, err2 := amount.Add(reserve, m.Value)
	if err := errors.Join(err1, err2); err != nil {
		return r, err
	}
	if needed.Gt(&from.Balance) {
		return r, fmt.Errorf("with a reserve for gas this needs %s, and the account has %s: add ETH", amount.ExactETH(needed), amount.ExactETH(from.Balance))
	}
	return r, nil
}

// outbid adds an eighth. Nodes ask for a tenth.
func outbid(old amount.JSON) uint256.Int {
	price := uint256.Int(old)
	price.Add(&price, new(uint256.Int).Rsh(&price, 3))
	return *price.AddUint64(&price, 1)
}
