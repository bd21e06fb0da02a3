package coalition

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/factory"
)

// Read reads the coalition at an address, with viewer's part in it. Its token is that of an upper-case symbol or,
// if that is "", of the ticker that it was made for. An address that the factory did not make is an error.
func Read(ctx context.Context, r chain.Reader, file *deployment.File, address, viewer common.Address, symbol string) (*Row, error) {
	if !file.HasCoalitions() {
		return nil, errNotDeployed
	}
	var ticker common.Hash
	if symbol != "" {
		ticker = throne.TickerID(symbol)
	}
	var batch chain.Batch
	row := &Row{Viewer: viewer}
	chain.Into(&batch, &row.CoalitionRow, factory.At(file.CoalitionFactory).Describe(address, viewer, ticker))
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	switch {
	case row.State.ID == 0 || row.Coalition != address:
		return nil, errors.New(address.Hex() + " is not a coalition, whatever it claims: the factory did not make it")
	case row.Asset().IsETH():
		return nil, errors.New("no such ticker is registered: check the spelling")
	}
	return row, nil
}
