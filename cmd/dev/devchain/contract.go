package devchain

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/toolchain"
)

// Contract talks to a contract through go-ethereum's codec, which keeps it independent of the bindings
// under test. Arguments and results have that codec's types: *big.Int, common.Address, [32]byte, structs.
type Contract struct {
	Address common.Address
	ABI     abi.ABI

	name  string
	chain *Chain
}

// At returns the contract at an address. Artifacts are named as toolchain.LoadArtifact takes them.
func (c *Chain) At(ctx context.Context, artifact string, address common.Address) (Contract, error) {
	contract, _, err := c.load(ctx, artifact)
	contract.Address = address
	return contract, err
}

// Deploy creates a contract in a transaction.
func (c *Chain) Deploy(ctx context.Context, from common.Address, artifact string, args ...any) (Contract, error) {
	contract, initCode, err := c.construct(ctx, artifact, args)
	if err != nil {
		return contract, err
	}
	receipt, err := c.Send(ctx, Tx{From: from, Data: initCode})
	if err != nil {
		return contract, fmt.Errorf("deploy %s: %w", contract.name, err)
	}
	contract.Address = *receipt.ContractAddress
	return contract, nil
}

// Install puts a contract at a chosen address. Its immutables are set, but what its constructor stores is lost.
func (c *Chain) Install(ctx context.Context, address common.Address, artifact string, args ...any) (Contract, error) {
	contract, initCode, err := c.construct(ctx, artifact, args)
	if err != nil {
		return contract, err
	}
	contract.Address = address
	return contract, c.installCode(ctx, address, initCode)
}

// installCode runs the constructor at its final address, which immutables such as the PoolManager's record.
func (c *Chain) installCode(ctx context.Context, address common.Address, initCode []byte) error {
	if err := c.SetCode(ctx, address, initCode); err != nil {
		return err
	}
	runtime, err := c.Call(ctx, Tx{To: address})
	if err != nil {
		return fmt.Errorf("construct %s: %w", address, err)
	}
	return c.SetCode(ctx, address, runtime)
}

func (c *Chain) load(ctx context.Context, name string) (Contract, []byte, error) {
	artifact, err := toolchain.LoadArtifact(ctx, name)
	if err != nil {
		return Contract{}, nil, err
	}
	parsed, err := abi.JSON(bytes.NewReader(artifact.ABI))
	return Contract{ABI: parsed, name: artifact.Name, chain: c}, artifact.InitCode, err
}

func (c *Chain) construct(ctx context.Context, artifact string, args []any) (Contract, []byte, error) {
	contract, code, err := c.load(ctx, artifact)
	if err != nil {
		return contract, nil, err
	}
	encoded, err := contract.ABI.Pack("", args...)
	if err != nil {
		return contract, nil, fmt.Errorf("%s constructor: %w", contract.name, err)
	}
	return contract, slices.Concat(code, encoded), nil
}

// Send mines a call of one of the contract's methods.
func (k Contract) Send(ctx context.Context, from common.Address, method string, args ...any) (Receipt, error) {
	return k.Pay(ctx, from, nil, method, args...)
}

// Pay is Send with ETH.
func (k Contract) Pay(ctx context.Context, from common.Address, value *big.Int, method string, args ...any) (Receipt, error) {
	data, err := k.ABI.Pack(method, args...)
	if err != nil {
		return Receipt{}, k.failed(method, err)
	}
	receipt, err := k.chain.Send(ctx, Tx{From: from, To: k.Address, Value: value, Data: data})
	return receipt, k.failed(method, err)
}

// Call returns a method's results at the latest block.
func (k Contract) Call(ctx context.Context, method string, args ...any) ([]any, error) {
	data, err := k.ABI.Pack(method, args...)
	if err != nil {
		return nil, k.failed(method, err)
	}
	output, err := k.chain.Call(ctx, Tx{To: k.Address, Data: data})
	if err != nil {
		return nil, k.failed(method, err)
	}
	results, err := k.ABI.Unpack(method, output)
	return results, k.failed(method, err)
}

// Read returns the first result of a method, which must be a T.
func Read[T any](ctx context.Context, k Contract, method string, args ...any) (value T, err error) {
	results, err := k.Call(ctx, method, args...)
	if err != nil {
		return value, err
	}
	if len(results) > 0 {
		if value, ok := results[0].(T); ok {
			return value, nil
		}
	}
	return value, k.failed(method, fmt.Errorf("returned %v, not a %T", results, value))
}

func (k Contract) failed(method string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s.%s: %w", k.name, method, err)
}
