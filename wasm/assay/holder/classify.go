// Package holder looks at a contract that holds Stock Tokens: whether its code takes the multiplier into
// account, and what is at stake if it does not.
package holder

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/assay/bind/access"
	"throne/wasm/assay/bytecode"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

// Verdict is what a contract's code shows.
type Verdict string

// The verdicts, in the order in which they are tried.
const (
	EOA             Verdict = "EOA"
	ProxyUnresolved Verdict = "PROXY_UNRESOLVED"
	Aware           Verdict = "AWARE"
	NotApplicable   Verdict = "NOT_APPLICABLE"
	TooSmall        Verdict = "TOO_SMALL"
	NotAware        Verdict = "NOT_AWARE"
)

const (
	// minLogicSize parts stubs, seen at up to 609 bytes, from integrators, seen from 4.6 kB.
	minLogicSize = 2048
	maxHops      = 4
)

// Where proxies keep the address that they forward to.
var (
	implementationSlot = common.HexToHash("0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc")
	beaconSlot         = common.HexToHash("0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50")
	safeSlot           common.Hash
)

// Class is the verdict on one address, and how it was reached.
type Class struct {
	Verdict Verdict       `json:"verdict"`
	Role    bytecode.Role `json:"role,omitempty"`
	// Functions are those in the code that decided the verdict.
	Functions      []string `json:"functions,omitempty"`
	Interpretation string   `json:"interpretation"`

	CodeSize       int         `json:"codeSize"`
	TestedCodeSize int         `json:"testedCodeSize"`
	CodeHash       common.Hash `json:"codeHash,omitzero"` // of the tested code: for a proxy, its implementation's

	ProxyKind      string         `json:"proxyKind,omitempty"` // of the first hop
	Implementation common.Address `json:"implementation,omitzero"`
	Beacon         common.Address `json:"beacon,omitzero"`

	verify.Evidence
}

// Classify follows an address through its proxies at a block and judges the code that it ends at.
func Classify(ctx context.Context, client *chain.Client, block uint64, address common.Address) (*Class, error) {
	r := resolver{client: client, block: block, address: address, Class: new(Class)}
	code, err := r.code(ctx, address)
	if err != nil {
		return nil, err
	}
	r.CodeSize = len(code)
	if kind, delegate := bytecode.Forwarder(code); len(code) == 0 || kind == bytecode.Delegation {
		r.Verdict, r.ProxyKind, r.Implementation = EOA, kind, delegate
		r.Interpretation = "This is a wallet, not a contract. Whatever shows its balances decides how they are read."
		return r.Class, nil
	}
	if code, err = r.resolve(ctx, code); err != nil {
		r.unresolved(err.Error())
		return r.Class, ctx.Err()
	}
	r.judge(code)
	return r.Class, nil
}

func (c *Class) unresolved(reason string) {
	c.Verdict, c.Interpretation = ProxyUnresolved, "Nothing is concluded, because the code that runs here could not be found: "+reason+"."
}

func (c *Class) judge(code []byte) {
	c.TestedCodeSize, c.CodeHash = len(code), abi.Keccak(code)
	scan := bytecode.Read(code)
	reads := scan.MultiplierReads()
	role, functions := scan.Role()
	switch {
	case len(reads) > 0:
		c.Verdict, functions = Aware, reads
		c.Interpretation = "Its code names a function that takes the multiplier into account. That does not show that the result is used correctly."
	case role != "":
		c.Verdict, c.Role = NotApplicable, role
		c.Interpretation = "Its functions are those of a contract that moves tokens by balance, and needs no share count."
	case len(code) < minLogicSize && scan.Delegates:
		c.unresolved("it forwards calls in a way that this check does not know")
	case len(code) < minLogicSize:
		c.Verdict, c.Interpretation = TooSmall, "Its code is too small to hold a valuation, so the absence of the call says nothing."
	default:
		c.Verdict = NotAware
		c.Interpretation = "Its code does not ask for the multiplier. That shows only that the call is absent: " +
			"it may need no share count, or get one from another contract."
		if scan.Delegates {
			c.Interpretation += " It can also run code from elsewhere, which was not examined."
		}
	}
	for _, f := range functions {
		c.Functions = append(c.Functions, f.Name)
	}
}

type resolver struct {
	*Class
	client      *chain.Client
	block       uint64
	address     common.Address
	slotsLooked bool
}

func (r *resolver) resolve(ctx context.Context, code []byte) ([]byte, error) {
	for range maxHops {
		kind, next := bytecode.Forwarder(code)
		// Every hop runs on the holder's own storage, so its slots can point somewhere only once.
		if kind == "" && !r.slotsLooked {
			var err error
			if kind, next, err = r.followSlots(ctx, code); err != nil {
				return nil, err
			}
		}
		if kind == "" {
			return code, nil
		}
		if r.ProxyKind == "" {
			r.ProxyKind = kind
		}
		r.Implementation = next
		var err error
		if code, err = r.code(ctx, next); err != nil {
			return nil, err
		}
		if len(code) == 0 {
			return nil, errors.New("its implementation has no code")
		}
	}
	return nil, errors.New("it passes through too many proxies")
}

func (r *resolver) followSlots(ctx context.Context, code []byte) (kind string, next common.Address, err error) {
	r.slotsLooked = true
	slots := []common.Hash{implementationSlot, beaconSlot, safeSlot}
	values, err := r.client.Storage(ctx, r.block, r.address, slots...)
	if err != nil {
		return "", next, err
	}
	cite := func(i int) common.Address {
		r.State = append(r.State, verify.State{Contract: r.address, Slot: &slots[i], Value: values[i]})
		return common.BytesToAddress(values[i][:])
	}
	switch {
	case values[0] != common.Hash{}:
		return "EIP-1967", cite(0), nil
	case values[1] != common.Hash{}:
		r.Beacon = cite(1)
		b := chain.Batch{Block: r.block}
		chain.Into(&b, &next, access.At(r.Beacon).Implementation())
		if _, err := r.client.Read(ctx, &b); err != nil {
			return "", next, err
		}
		r.Calls = append(r.Calls, b.Citations()...)
		return "EIP-1967 beacon", next, nil
	case len(code) < minLogicSize && bytecode.Read(code).IsSafeProxy():
		return "Safe", cite(2), nil
	}
	return "", next, nil
}

func (r *resolver) code(ctx context.Context, address common.Address) ([]byte, error) {
	codes, err := r.client.Code(ctx, r.block, address)
	if err != nil {
		return nil, err
	}
	if len(codes[0]) > 0 {
		r.State = append(r.State, verify.State{Contract: address, Value: abi.Keccak(codes[0])})
	}
	return codes[0], nil
}
