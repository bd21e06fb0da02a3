package witness

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/ethereum/go-ethereum/trie"
)

// A blobStore keeps blobs under their own hash, so an altered one is simply absent. It remembers which were read.
type blobStore struct {
	blobs, used map[common.Hash]hexutil.Bytes
}

func newBlobStore(blobs []hexutil.Bytes) *blobStore {
	s := &blobStore{map[common.Hash]hexutil.Bytes{}, map[common.Hash]hexutil.Bytes{}}
	for _, blob := range blobs {
		s.blobs[crypto.Keccak256Hash(blob)] = blob
	}
	return s
}

// Has and Get make a blobStore an ethdb.KeyValueReader.
func (s *blobStore) Has(hash []byte) (bool, error) {
	return s.blobs[common.BytesToHash(hash)] != nil, nil
}

func (s *blobStore) Get(hash []byte) ([]byte, error) {
	blob := s.blobs[common.BytesToHash(hash)]
	if blob != nil {
		s.used[common.BytesToHash(hash)] = blob
	}
	return blob, nil
}

// read returns the blobs that were read, in a fixed order.
func (s *blobStore) read() []hexutil.Bytes {
	blobs := slices.AppendSeq([]hexutil.Bytes{}, maps.Values(s.used))
	slices.SortFunc(blobs, func(a, b hexutil.Bytes) int { return bytes.Compare(a, b) })
	return blobs
}

// provenState is a state.Reader that answers only what its nodes prove, and lists what it was asked in vain.
type provenState struct {
	root         common.Hash
	nodes, codes *blobStore

	lackedSlots map[common.Address][]common.Hash // an account without slots lacks its own proof
	lackedCodes map[common.Hash]common.Address
	// fault is the first since it was cleared. The EVM carries on past a failed read as if that were zero.
	fault error
}

var (
	errIncomplete = errors.New("the witness is incomplete or altered")
	errNotEVM     = errors.New("a witness cannot replay it")
)

func (s *provenState) fail(err error) error {
	if s.fault == nil {
		s.fault = err
	}
	return err
}

func (s *provenState) lack(account common.Address, slots ...common.Hash) error {
	lacked := s.lackedSlots[account]
	for _, slot := range slots {
		if !slices.Contains(lacked, slot) {
			lacked = append(lacked, slot)
		}
	}
	s.lackedSlots[account] = lacked
	return s.fail(fmt.Errorf("%w: it does not prove the state of %s", errIncomplete, account))
}

// Account implements state.Reader.
func (s *provenState) Account(address common.Address) (*types.StateAccount, error) {
	if isArbOSPrecompile(address) {
		return nil, s.fail(fmt.Errorf("%w: it calls the ArbOS precompile %s", errNotEVM, address))
	}
	encoded, err := trie.VerifyProof(s.root, crypto.Keccak256(address[:]), s.nodes)
	if err == nil && encoded == nil {
		return nil, nil
	}
	account := new(types.StateAccount)
	if err != nil || rlp.DecodeBytes(encoded, account) != nil {
		return nil, s.lack(address)
	}
	return account, nil
}

// Storage implements state.Reader.
func (s *provenState) Storage(address common.Address, slot common.Hash) (common.Hash, error) {
	account, err := s.Account(address)
	if account == nil || account.Root == types.EmptyRootHash {
		return common.Hash{}, err
	}
	encoded, err := trie.VerifyProof(account.Root, crypto.Keccak256(slot[:]), s.nodes)
	var value []byte
	if err != nil || encoded != nil && rlp.DecodeBytes(encoded, &value) != nil {
		return common.Hash{}, s.lack(address, slot)
	}
	return common.BytesToHash(value), nil
}

// Code implements state.Reader.
func (s *provenState) Code(address common.Address, hash common.Hash) []byte {
	code, _ := s.codes.Get(hash[:])
	switch {
	case code == nil:
		s.lackedCodes[hash] = address
		_ = s.fail(fmt.Errorf("%w: it lacks the code of %s", errIncomplete, address))
	case bytes.HasPrefix(code, stylusPrefix):
		_ = s.fail(fmt.Errorf("%w: %s is a Stylus program", errNotEVM, address))
	}
	return code
}

// CodeSize implements state.Reader.
func (s *provenState) CodeSize(address common.Address, hash common.Hash) int {
	return len(s.Code(address, hash))
}

// Has implements state.Reader.
func (s *provenState) Has(address common.Address, hash common.Hash) bool {
	return s.Code(address, hash) != nil
}
