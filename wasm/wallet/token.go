package wallet

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
)

// A Token is an ERC-20 as a wallet lists it.
type Token struct {
	Address  common.Address
	Symbol   string
	Decimals uint8
}

// Suggest asks the wallet to list a token (EIP-747), and reports whether it put that to its user.
func (s *Session) Suggest(ctx context.Context, token Token) bool {
	_, w, err := s.linked()
	if err != nil {
		return false
	}
	symbol, _ := json.Marshal(token.Symbol) // a string always encodes
	// An object, unlike any other method's parameters.
	params := fmt.Appendf(nil, `{"type":"ERC20","options":{"address":"%s","symbol":%s,"decimals":%d}}`, token.Address.Hex(), symbol, token.Decimals)
	result, err := w.Provider.Request(ctx, "wallet_watchAsset", params)
	return err == nil && string(result) != "false"
}
