package swap

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/deployment"
	"throne/wasm/swap/bind/router"
)

// Universal Router commands, and the actions within commandV4Swap.
const (
	commandSweep  = 0x04
	commandV4Swap = 0x10
	// commandPermit is PERMIT2_PERMIT with the flag that lets it fail, as it does once anyone has submitted the signature.
	commandPermit = 0x8a

	actionExactInSingle  = 0x06
	actionExactOutSingle = 0x08
	actionSettleAll      = 0x0c
	actionTakeAll        = 0x0f
)

// caller is the router's name for whoever called it.
var caller = common.Address{19: 1}

// A RouterSwap is one order as the Universal Router takes it.
type RouterSwap struct {
	Key Key
	// Order's amount must not be zero, which the router reads as "whatever is owed".
	Order Order
	// Limit is the least to receive or, for an exact output, the most to pay.
	Limit    uint256.Int
	HookData []byte
	Deadline uint64

	// permit, if any, is the input of a commandPermit that runs first.
	permit []byte
}

// Encode returns the calldata and the ETH to send with it.
func (s *RouterSwap) Encode(layout deployment.RouterLayout) (data []byte, value uint256.Int) {
	in, out := s.Order.Currencies(s.Key)
	action, mostIn, leastOut := byte(actionExactInSingle), s.Order.Amount, s.Limit
	if s.Order.ExactOut {
		action, mostIn, leastOut = actionExactOutSingle, s.Limit, s.Order.Amount
	}

	fields := []abi.Value{s.Key.encode(), abi.Bool(s.Order.ZeroForOne), abi.Uint(s.Order.Amount), abi.Uint(s.Limit)}
	if layout == deployment.SixFields {
		fields = append(fields, abi.Uint64(0)) // minHopPriceX36, off: Limit already bounds a single hop
	}
	params := [][]byte{
		abi.Encode(abi.Tuple(append(fields, abi.Bytes(s.HookData))...)),
		abi.Encode(abi.Address(in), abi.Uint(mostIn)),
		abi.Encode(abi.Address(out), abi.Uint(leastOut)),
	}
	commands := []byte{commandV4Swap}
	inputs := [][]byte{abi.Encode(abi.Bytes([]byte{action, actionSettleAll, actionTakeAll}), abi.List(params, abi.Bytes))}

	if s.permit != nil {
		commands, inputs = []byte{commandPermit, commandV4Swap}, [][]byte{s.permit, inputs[0]}
	}
	if in == ETH.Address {
		// The router settles only what is owed, and anyone could take ETH that stayed in it.
		commands = append(commands, commandSweep)
		inputs = append(inputs, abi.Encode(abi.Address(in), abi.Address(caller), abi.Uint64(0)))
		value = mostIn
	}
	return router.Contract{}.Execute(commands, inputs, uint256.Int{s.Deadline}).Data, value
}
