package witness

import (
	"encoding/binary"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
)

// stylusPrefix starts the code of a contract that is WebAssembly.
var stylusPrefix = []byte{0xef, 0xf0}

// isArbOSPrecompile covers 0x64 (ArbSys) to 0xff, whose answers come from the node and not from code.
func isArbOSPrecompile(address common.Address) bool {
	n := address.Big()
	return n.BitLen() <= 8 && n.Uint64() >= 0x64
}

// adaptToNitro gives a contract what it sees on an Arbitrum chain, if the header is of one: Ethereum's block number,
// which the header keeps in its mix hash, and 1 for randomness.
func adaptToNitro(block *vm.BlockContext, header *types.Header) {
	if header.Difficulty.Cmp(common.Big1) == 0 && len(header.Extra) == common.HashLength && header.BaseFee != nil {
		block.BlockNumber.SetUint64(binary.BigEndian.Uint64(header.MixDigest[8:16]))
		block.Random = new(common.BigToHash(common.Big1))
	}
}
