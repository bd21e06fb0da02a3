package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/swap/bind/poolmanager"
)

func (d *Doctor) checkRouter(ctx context.Context, client *chain.Client) []Check {
	s := d.File.Swap
	if s == nil {
		return []Check{warn("Add swap, with Uniswap's router, Permit2 and quoter.", "the file names no router, so nobody can trade")}
	}
	var taken []deployment.RouterLayout
	for _, layout := range []deployment.RouterLayout{deployment.FiveFields, deployment.SixFields} {
		if ok, err := takes(ctx, client, s.Router, layout); err != nil {
			return []Check{unfinished(err)}
		} else if ok {
			taken = append(taken, layout)
		}
	}
	code, err := client.Code(ctx, 0, s.Router)
	switch {
	case err != nil:
		return []Check{unfinished(err)}
	case len(taken) == 0:
		return []Check{fail("Name Uniswap's Universal Router for v4.", "swap.router takes a swap in neither layout")}
	case len(taken) > 1:
		return []Check{{Status: Unchecked, Detail: "swap.router takes both layouts, which Uniswap's does not", Mend: "Check its address and its source."}}
	case taken[0] != s.RouterLayout:
		return []Check{fail(fmt.Sprintf("Set swap.routerLayout to %q.", taken[0]), "swap.router takes %s swaps, but the file says %s", taken[0], s.RouterLayout)}
	case !bytes.Contains(code[0], s.Permit2[:]): // it has no getter
		return []Check{fail("Correct swap.permit2.", "swap.router does not use %s, so every sale would fail", s.Permit2)}
	}
	return []Check{pass("it takes %s swaps, and the file's Permit2", s.RouterLayout)}
}

// takes simulates a swap in a pool that cannot exist, so it needs no funds and no liquidity. Only in its own layout does a
// router get as far as asking the PoolManager. In the other it reads the first currency as the length of the hook's data,
// which for ETH would pass by accident; hence two tokens.
func takes(ctx context.Context, client *chain.Client, router common.Address, layout deployment.RouterLayout) (bool, error) {
	trial := swap.RouterSwap{
		Key:      swap.Key{Currency0: common.Address{0x11}, Currency1: common.Address{0x22}}, // no pool has a tick spacing of 0
		Order:    swap.Order{ZeroForOne: true, Amount: amount.New(1)},
		Deadline: math.MaxUint64,
	}
	data, _ := trial.Encode(layout)
	_, err := client.Call(ctx, 0, chain.Message{To: router, Data: data})
	if revert, ok := errors.AsType[*chain.Revert](err); ok {
		return abi.SelectorOf(revert.Data) == poolmanager.PoolNotInitializedSelector, nil
	}
	return false, err
}
