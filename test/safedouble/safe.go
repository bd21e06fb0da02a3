// Package safedouble runs Safe's real contracts, version 1.4.1, on a test chain. Around them it has stand-ins for
// Safe's queue of proposals and for the page that frames a Safe App, modelled on their source and never run against them.
package safedouble

import (
	"bytes"
	"context"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

const project = "test/safedouble"

// artifacts is relative to the folder in which toolchain looks for prebuilt contracts.
const artifacts = "../../" + project + "/node_modules/@safe-global/safe-contracts/build/artifacts/contracts/"

const delegateCall = 1

// Owners are those of every Safe here. Any two suffice.
var Owners = []common.Address{devchain.Alice, devchain.Bob, devchain.Carol}

// A Safe is a 2-of-3 Safe with its queue.
type Safe struct {
	devchain.Contract
	t         testing.TB
	chain     *devchain.Chain
	multiSend devchain.Contract

	mu    sync.Mutex
	queue []*Proposal
}

// A Call is one that a Safe makes, as the Apps SDK and the Transaction Builder write it.
type Call struct {
	To    common.Address
	Value string // in wei
	Data  string
}

// A Proposal is a Safe transaction. Its Hash is the Safe's own, and no transaction's on the chain.
type Proposal struct {
	Hash  common.Hash
	Calls []Call

	fields []any // of execTransaction, up to the signatures
	status string
	txHash *common.Hash
}

// Deploy creates a Safe that holds 10 ETH.
func Deploy(t testing.TB, chain *devchain.Chain) *Safe {
	t.Helper()
	ctx, zero := t.Context(), common.Address{}
	testkit.Must(toolchain.NodeModules(ctx, project))(t)
	deploy := func(artifact string) devchain.Contract {
		return testkit.Must(chain.Deploy(ctx, devchain.Operator, artifacts+artifact))(t)
	}
	s := &Safe{Contract: deploy("SafeL2.sol/SafeL2.json"), t: t, chain: chain, multiSend: deploy("libraries/MultiSendCallOnly.sol/MultiSendCallOnly.json")}
	factory := deploy("proxies/SafeProxyFactory.sol/SafeProxyFactory.json")

	setup := testkit.Must(s.ABI.Pack("setup", Owners, big.NewInt(2), zero, []byte{}, zero, zero, new(big.Int), zero))(t)
	creation := []any{s.Address, setup, new(big.Int)}
	s.Address = testkit.Must(devchain.Read[common.Address](ctx, factory, "createProxyWithNonce", creation...))(t)
	testkit.Must(factory.Send(ctx, devchain.Operator, "createProxyWithNonce", creation...))(t)
	testkit.Must(chain.Send(ctx, devchain.Tx{From: devchain.Operator, To: s.Address, Value: devchain.Ether("10")}))(t)
	return s
}

func (c Call) wei() *big.Int {
	wei, _ := new(big.Int).SetString(c.Value, 10)
	return wei
}

// Propose queues calls as one transaction, behind those proposed before.
func (s *Safe) Propose(ctx context.Context, calls ...Call) (*Proposal, error) {
	to, value, data, operation := calls[0].To, calls[0].wei(), common.FromHex(calls[0].Data), uint8(0)
	if len(calls) > 1 {
		var packed []byte
		for _, call := range calls {
			data := common.FromHex(call.Data)
			packed = slices.Concat(packed, []byte{0}, call.To[:], common.BigToHash(call.wei()).Bytes(), common.BigToHash(big.NewInt(int64(len(data)))).Bytes(), data)
		}
		var err error
		if data, err = s.multiSend.ABI.Pack("multiSend", packed); err != nil {
			return nil, err
		}
		to, value, operation = s.multiSend.Address, new(big.Int), delegateCall
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	none, nobody := new(big.Int), common.Address{}
	p := &Proposal{Calls: calls, fields: []any{to, value, data, operation, none, none, none, nobody, nobody}, status: "AWAITING_CONFIRMATIONS"}
	hash, err := devchain.Read[[32]byte](ctx, s.Contract, "getTransactionHash", append(slices.Clone(p.fields), big.NewInt(int64(len(s.queue))))...)
	p.Hash, s.queue = hash, append(s.queue, p)
	return p, err
}

// Queue lists all that was proposed, oldest first.
func (s *Safe) Queue() []*Proposal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.queue)
}

// Execute has each of the owners approve a proposal on chain, and the last of them execute it.
func (s *Safe) Execute(p *Proposal, owners ...common.Address) (common.Hash, error) {
	ctx := s.t.Context()
	var signatures []byte
	for _, owner := range slices.SortedFunc(slices.Values(owners), func(a, b common.Address) int { return bytes.Compare(a[:], b[:]) }) {
		if _, err := s.Send(ctx, owner, "approveHash", p.Hash); err != nil {
			return common.Hash{}, err
		}
		signatures = slices.Concat(signatures, common.LeftPadBytes(owner[:], 32), make([]byte, 32), []byte{1}) // "approved by hash"
	}
	receipt, err := s.Send(ctx, owners[len(owners)-1], "execTransaction", append(slices.Clone(p.fields), signatures)...)
	if err == nil {
		s.conclude(p, "SUCCESS", &receipt.TransactionHash)
	}
	return receipt.TransactionHash, err
}

// Cancel makes the queue report a proposal as rejected.
func (s *Safe) Cancel(p *Proposal) { s.conclude(p, "CANCELLED", nil) }

func (s *Safe) conclude(p *Proposal, status string, txHash *common.Hash) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p.status, p.txHash = status, txHash
}
