package chain

import (
	"throne/wasm/abi"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/text"
)

// Revert is a call that a contract refused.
type Revert struct {
	Data   []byte // the innermost error, without Uniswap's wrappers
	Reason string
}

func (r *Revert) Error() string { return r.Reason }

// Reasons says in words what a contract's custom errors mean, and what to do next.
type Reasons map[abi.Selector]string

// Explain is the package's Explain with this one table.
func (r Reasons) Explain(data []byte) error { return Explain(data, r) }

const (
	errorString      abi.Selector = 0x08c379a0 // Error(string)
	panicCode        abi.Selector = 0x4e487b71 // Panic(uint256)
	wrappedError     abi.Selector = 0x90bfb865 // WrappedError(address,bytes4,bytes,bytes)
	unexpectedRevert abi.Selector = 0x6190b2b0 // UnexpectedRevertBytes(bytes)
	executionFailed  abi.Selector = 0x2c4029e9 // ExecutionFailed(uint256,bytes)
)

var commonReasons = Reasons{
	erc20.ERC20InsufficientBalanceSelector:   "the account holds too few tokens: lower the amount",
	erc20.ERC20InsufficientAllowanceSelector: "the token's approval is too low: approve the amount first",
	erc20.ERC20InvalidReceiverSelector:       "the token cannot be sent to that address: choose another",

	0xa9e35b2f: "the pool's hook refused without a reason: try again in a moment",     // HookCallFailed()
	0xf4b3b1bc: "the recipient does not accept ETH: use another account",              // NativeTransferFailed()
	0xf27f64e4: "the token refused the transfer: check the balance and the recipient", // ERC20TransferFailed()
}

var panicReasons = map[uint64]string{
	0x01: "an assertion failed",
	0x11: "a number overflowed",
	0x12: "a division by zero",
	0x21: "an invalid enum value",
	0x32: "an index out of bounds",
}

// Explain turns revert data into an error in words, using the first table that knows it.
func Explain(data []byte, tables ...Reasons) *Revert {
	data = UnwrapRevert(data)
	return &Revert{Data: data, Reason: reason(data, tables)}
}

func reason(data []byte, tables []Reasons) string {
	if len(data) < 4 {
		return "the contract refused without a reason: try again in a moment"
	}
	selector := abi.SelectorOf(data)
	for _, table := range append(tables[:len(tables):len(tables)], commonReasons) {
		if sentence, ok := table[selector]; ok {
			return sentence
		}
	}
	switch selector {
	case errorString:
		if message, err := abi.Decode(data[4:], (*abi.Decoder).Text); err == nil {
			return refusal(message)
		}
	case panicCode:
		code := abi.NewDecoder(data[4:]).Uint64(8)
		if cause, ok := panicReasons[code]; ok {
			return "the contract stopped (" + cause + "): check the amounts and try again"
		}
	}
	return "the contract refused with error " + selector.String() + ": try again in a moment"
}

func refusal(message string) string {
	return "the contract refused, saying “" + text.Safe(message, 160) + "”"
}

// UnwrapRevert returns the error inside the wrappers of Uniswap's pool manager, quoter and router.
func UnwrapRevert(data []byte) []byte {
	for range maxNesting {
		selector := abi.SelectorOf(data)
		d := abi.OpenError(data, selector)
		var inner []byte
		switch selector {
		case wrappedError:
			d.Address()
			d.Fixed(4)
			if inner = d.Bytes(); len(inner) == 0 {
				inner = d.Bytes() // at least this says which kind of call failed
			}
		case executionFailed:
			d.Uint256()
			inner = d.Bytes()
		case unexpectedRevert:
			inner = d.Bytes()
		default:
			return data
		}
		if _, err := abi.Finish(d, inner); err != nil {
			return data
		}
		data = inner
	}
	return data
}
