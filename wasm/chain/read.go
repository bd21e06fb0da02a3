package chain

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/abi"
	"throne/wasm/chain/bind/arbsys"
	"throne/wasm/chain/bind/multicall3"
)

// Head is the block that a batch was read at.
type Head struct {
	ChainID uint64
	Number  uint64 // as receipts, logs and explorers count; on Arbitrum chains block.number is another
	Time    uint64
}

const defaultChunkSize = 500

var arbSys = common.Address{19: 0x64}

// Read answers every call of b at one block. Unless b is pinned, that block is at least as new as
// any the client has seen.
func (c *Client) Read(ctx context.Context, b *Batch) (Head, error) {
	for _, e := range b.entries {
		e.read = false
		if e.onMulticall {
			e.citation.To = c.config.Multicall
		}
	}
	chunks := []*chunk{{}}
	if len(b.entries) > 0 {
		chunks = nil
		for entries := range slices.Chunk(b.entries, cmp.Or(max(b.ChunkSize, 0), defaultChunkSize)) {
			chunks = append(chunks, &chunk{entries: entries})
		}
	}
	head, err := c.readChunks(ctx, chunks, b.Block)
	if err != nil {
		return Head{}, err
	}
	b.endpoints = nil
	for _, chunk := range chunks {
		chunk.deliver()
		if !slices.Contains(b.endpoints, chunk.url) {
			b.endpoints = append(b.endpoints, chunk.url)
		}
	}
	for _, e := range b.entries {
		if e.store != nil {
			if err := e.store(); err != nil {
				return Head{}, err
			}
		}
	}
	return head, nil
}

// Get reads one call at the latest block.
func Get[T any](ctx context.Context, c *Client, call abi.Call[T]) (value T, err error) {
	var b Batch
	Into(&b, &value, call)
	_, err = c.Read(ctx, &b)
	return value, err
}

func (c *Client) readChunks(ctx context.Context, chunks []*chunk, block uint64) (Head, error) {
	first := chunks[0]
	if block == 0 {
		if err := c.retry(ctx, func(e *endpoint) error { return c.readLatest(ctx, e, first) }); err != nil {
			return Head{}, err
		}
		block, chunks = first.head.Number, chunks[1:]
	}
	for group := range slices.Chunk(chunks, MaxCalls) {
		err := c.retry(ctx, func(e *endpoint) error {
			if err := c.multicall(ctx, e, group, quantity(block)); err != nil {
				return err
			}
			for _, chunk := range group {
				if chunk.head.Number != block || chunk.head != first.head {
					return failure(Malformed, "an answer from another block")
				}
			}
			return nil
		})
		if err != nil {
			return Head{}, err
		}
	}
	return first.head, nil
}

func (c *Client) readLatest(ctx context.Context, e *endpoint, first *chunk) error {
	required := c.floor.current()
	if err := c.multicall(ctx, e, []*chunk{first}, latest); err != nil {
		return err
	}
	if err := c.floor.admit(mark{first.head.Number, first.head.Time}, required); err != nil {
		return err
	}
	if err := c.checkFrozen(ctx, e, first.head); err != nil {
		return err
	}
	c.clock.observe(first.head)
	return nil
}

// chunk is the part of a batch that one eth_call carries. Each also asks for the head, and so
// proves for itself which chain and block it comes from.
type chunk struct {
	entries []*entry
	url     string // that answered
	head    Head
	results []multicall3.Result
}

const headCalls = 4

func (k *chunk) call(multicall common.Address) abi.Call[[]multicall3.Result] {
	m := multicall3.At(multicall)
	// The head goes first, where no later call can use up its gas.
	calls := append(make([]multicall3.Call3, 0, headCalls+len(k.entries)),
		multicall3.Call3{Target: multicall, CallData: m.GetChainID().Data},
		multicall3.Call3{Target: multicall, CallData: m.GetCurrentBlockTimestamp().Data},
		multicall3.Call3{Target: multicall, CallData: m.GetBlockNumber().Data},
		multicall3.Call3{Target: arbSys, CallData: arbsys.At(arbSys).ArbBlockNumber().Data},
	)
	for _, e := range k.entries {
		calls = append(calls, multicall3.Call3{Target: e.citation.To, AllowFailure: true, CallData: e.citation.Data})
	}
	return m.Aggregate3(calls)
}

func (c *Client) multicall(ctx context.Context, e *endpoint, chunks []*chunk, block string) error {
	calls := make([]*rpcCall, len(chunks))
	replies := make([]hexutil.Bytes, len(chunks))
	var aggregate abi.Call[[]multicall3.Result]
	for i, k := range chunks {
		aggregate = k.call(c.config.Multicall)
		calls[i] = newCall(&replies[i], "eth_call", Message{To: aggregate.To, Data: aggregate.Data}.json(), block)
	}
	if err := cmp.Or(c.exchange(ctx, e, calls), firstError(calls)); err != nil {
		if KindOf(err) == Reverted { // every call of the batch may fail, so this is about gas or the node
			return failure(Unsupported, "Multicall3 failed as a whole")
		}
		return err
	}
	for i, k := range chunks {
		if len(replies[i]) == 0 {
			return c.explainNoMulticall(ctx, e)
		}
		results, err := aggregate.Decode(replies[i])
		if err != nil || len(results) != headCalls+len(k.entries) {
			return failure(Malformed, "bad result of Multicall3")
		}
		if k.head, err = decodeHead(results); err != nil {
			return err
		}
		if err := c.checkChain(k.head.ChainID); err != nil {
			return err
		}
		k.url, k.results = e.url, results[headCalls:]
	}
	return nil
}

// explainNoMulticall looks for the likeliest reason why Multicall3 has no code: another chain.
func (c *Client) explainNoMulticall(ctx context.Context, e *endpoint) error {
	if _, err := c.checked(ctx, e); err != nil {
		return err
	}
	return failure(Malformed, "no Multicall3 at "+c.config.Multicall.Hex())
}

func decodeHead(results []multicall3.Result) (Head, error) {
	number := results[3]
	if number.Success && len(number.ReturnData) == 0 { // ArbSys has no code: not an Arbitrum chain
		number = results[2]
	}
	var values [3]uint64
	for i, r := range [...]multicall3.Result{results[0], number, results[1]} {
		value, err := abi.Decode(r.ReturnData, func(d *abi.Decoder) uint64 { return d.Uint64(63) })
		if err != nil || !r.Success {
			return Head{}, failure(Malformed, "bad block number or time")
		}
		values[i] = value
	}
	return Head{ChainID: values[0], Number: values[1], Time: values[2]}, nil
}

func (c *Client) checkChain(id uint64) error {
	if id != c.config.ChainID {
		return failure(WrongChain, "chain "+strconv.FormatUint(id, 10)+", not "+strconv.FormatUint(c.config.ChainID, 10))
	}
	return nil
}

func (k *chunk) deliver() {
	for i, e := range k.entries {
		e.read = true
		e.citation.ChainID, e.citation.Block = k.head.ChainID, k.head.Number
		e.citation.Source = cmp.Or(k.url, WalletSource)
		e.citation.Result, e.citation.Reverted = k.results[i].ReturnData, !k.results[i].Success
	}
}
