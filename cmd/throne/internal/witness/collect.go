package witness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rlp"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

// maxRounds bounds the chain of reads that depend on one another. A token behind a beacon takes about ten.
const maxRounds = 40

// Collect returns all that a replay of a board reads, and no more. It starts from the board's own witness, if any, and
// asks the node for the rest, which must then still have the block's state.
func Collect(ctx context.Context, client *chain.Client, c *catalog.Catalog, b *sweep.Board) (*sweep.Witness, error) {
	w, err := collect(ctx, client, c, *b)
	if err != nil {
		return nil, fmt.Errorf("cannot collect a witness: %w", err)
	}
	return w, nil
}

func collect(ctx context.Context, client *chain.Client, c *catalog.Catalog, b sweep.Board) (w *sweep.Witness, err error) {
	w = &sweep.Witness{Version: sweep.WitnessVersion, Factory: c.Factory, Heartbeats: map[common.Address]uint64{}}
	for _, f := range b.Findings {
		if asset, _ := c.ByAddress(f.Token); asset.Heartbeat != 0 && assetOf(w, f).Feed == asset.Feed {
			w.Heartbeats[asset.Feed] = asset.Heartbeat
		}
	}
	if old := b.Witness; old != nil {
		w.Header, w.Nodes, w.Codes = old.Header, slices.Clone(old.Nodes), slices.Clone(old.Codes)
	} else if w.Header, err = fetchHeader(ctx, client, b.BlockNumber); err != nil {
		return nil, err
	}
	b.Witness = w

	// Each replay gets as far as what is known allows, and so names what to fetch next.
	for round, known := 0, -1; round < maxRounds; round++ {
		m, err := newMachine(&b)
		if err != nil {
			return nil, err
		}
		results, err := m.replay(ctx, &b)
		if err != nil {
			return nil, err
		}
		if len(m.lackedSlots)+len(m.lackedCodes) == 0 {
			w.Nodes, w.Codes = m.nodes.read(), m.codes.read()
			return w, firstMismatch(&b, results)
		}
		before := known
		if known = len(m.nodes.blobs) + len(m.codes.blobs); known == before {
			return nil, errors.New("the node's proofs are not of this block's state")
		}
		if err := m.fetchLacked(ctx, client, b.BlockNumber, w); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the citations were still reading new state after %d rounds", maxRounds)
}

func fetchHeader(ctx context.Context, client *chain.Client, block uint64) ([]byte, error) {
	raw, err := client.RawHeader(ctx, block)
	if err != nil {
		return nil, err
	}
	var header types.Header
	if err := json.Unmarshal(raw, &header); err != nil {
		return nil, fmt.Errorf("the node's header: %w", err)
	}
	return rlp.EncodeToBytes(&header)
}

func (s *provenState) fetchLacked(ctx context.Context, client *chain.Client, block uint64, w *sweep.Witness) error {
	nodes, err := client.ProofNodes(ctx, block, s.lackedSlots)
	if err != nil {
		return fmt.Errorf("eth_getProof at block %d: %w", block, err)
	}
	w.Nodes = append(w.Nodes, nodes...)
	codes, err := client.Code(ctx, block, slices.Collect(maps.Values(s.lackedCodes))...)
	for _, code := range codes {
		w.Codes = append(w.Codes, code)
	}
	return err
}

func firstMismatch(b *sweep.Board, results []verify.Result) error {
	for i, result := range results {
		if result.Outcome == verify.Mismatch {
			return fmt.Errorf("%s: %s", b.Findings[i].ID, result.Detail)
		}
	}
	return nil
}
