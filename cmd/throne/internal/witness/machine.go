package witness

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/ethereum/go-ethereum/triedb"
	"github.com/holiman/uint256"

	"throne/wasm/assay/sweep"
	"throne/wasm/deployment"
)

// A witness brings its own code, so its work is bounded. A real citation takes some 20,000 gas.
const (
	gasPerCall  = 2_000_000
	gasPerBoard = 500_000_000
)

// A machine is go-ethereum's EVM on the state that a witness proves.
type machine struct {
	*provenState
	block   vm.BlockContext
	config  params.ChainConfig
	empty   state.Database // the EVM wants one, but reads only provenState
	gasLeft uint64
}

func newMachine(b *sweep.Board) (*machine, error) {
	w, header := b.Witness, new(types.Header)
	switch {
	case crypto.Keccak256Hash(w.Header) != b.BlockHash || rlp.DecodeBytes(w.Header, header) != nil:
		return nil, errors.New("the witness's header is not that of the board's block")
	case !header.Number.IsUint64() || header.Number.Uint64() != b.BlockNumber || header.Time != b.BlockTime:
		return nil, errors.New("the board's block number or time is not that in the witness's header")
	}
	m := &machine{
		provenState: &provenState{
			root: header.Root, nodes: newBlobStore(w.Nodes), codes: newBlobStore(w.Codes),
			lackedSlots: map[common.Address][]common.Hash{}, lackedCodes: map[common.Hash]common.Address{},
		},
		config:  *params.MergedTestChainConfig, // every fork is in force
		empty:   state.NewDatabase(triedb.NewDatabase(rawdb.NewMemoryDatabase(), nil), nil),
		gasLeft: gasPerBoard,
	}
	m.config.ChainID = new(big.Int).SetUint64(b.ChainID)
	m.block = vm.BlockContext{
		BlockNumber: new(big.Int).Set(header.Number), Time: header.Time, Coinbase: header.Coinbase, GasLimit: header.GasLimit,
		Difficulty: header.Difficulty, Random: &header.MixDigest, BaseFee: cmp.Or(header.BaseFee, common.Big0), BlobBaseFee: common.Big1,
		GetHash: func(uint64) common.Hash {
			_ = m.fail(fmt.Errorf("%w: it reads the hash of another block", errNotEVM))
			return common.Hash{}
		},
		// A static call can move no value.
		CanTransfer: func(vm.StateDB, common.Address, *uint256.Int) bool { return true },
		Transfer:    func(vm.StateDB, common.Address, common.Address, *uint256.Int, *params.Rules) {},
	}
	adaptToNitro(&m.block, header)
	return m, nil
}

// call runs a read as a sweep does, from Multicall3. Its error means that the output counts for nothing.
func (m *machine) call(to common.Address, data []byte) (output []byte, reverted bool, err error) {
	errGas := fmt.Errorf("%w: it takes too much gas", errNotEVM)
	if m.gasLeft < gasPerCall {
		return nil, false, errGas
	}
	m.fault = nil
	statedb, err := state.NewWithReader(m.root, m.empty, m.provenState)
	if err != nil {
		return nil, false, err
	}
	evm := vm.NewEVM(m.block, statedb, &m.config, vm.Config{})
	evm.SetTxContext(vm.TxContext{GasPrice: new(uint256.Int)})
	budget := vm.NewGasBudget(gasPerCall, 0)
	output, left, failure := evm.StaticCall(deployment.CanonicalMulticall3, to, data, budget)
	m.gasLeft -= left.Used(budget)
	if errors.Is(failure, vm.ErrOutOfGas) {
		_ = m.fail(errGas)
	}
	return output, failure != nil, cmp.Or(m.fault, statedb.Error())
}
