package attest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/bind/validation"
	"throne/wasm/amount"
	"throne/wasm/assay/agent"
	"throne/wasm/chain"
)

// logRequests bounds a search of the registry's logs, which is the only place where it keeps URIs.
const logRequests = 200

var errNoLog = errors.New("the node does not have the log that holds the document's URI")

func (d *Desk) requestURI(ctx context.Context, v agent.Validation) (string, error) {
	// Once there is a response, the registry no longer says when the request came.
	logs, err := d.logs(ctx, validation.ValidationRequestTopic, v, v.Response != nil)
	if err != nil || len(logs) == 0 {
		return "", cmp.Or(err, errNoLog)
	}
	event, err := validation.DecodeValidationRequestEvent(logs[0].Log)
	return event.Uri, err
}

func (d *Desk) responseURI(ctx context.Context, v agent.Validation) (string, error) {
	logs, err := d.logs(ctx, validation.ValidationResponseTopic, v, false)
	for _, log := range slices.Backward(logs) {
		if event, err := validation.DecodeValidationResponseEvent(log.Log); err == nil && event.ResponseHash == v.Response.Hash {
			return event.Uri, nil
		}
	}
	return "", cmp.Or(err, errNoLog)
}

// logs returns a validation's events from the blocks that bear its time, and if asked from those before. Finding the
// blocks by their time takes some 30 requests, and works on nodes that serve only narrow ranges of logs.
func (d *Desk) logs(ctx context.Context, event common.Hash, v agent.Validation, earlier bool) ([]chain.Log, error) {
	head, err := d.Client.Header(ctx, 0)
	if err != nil {
		return nil, err
	}
	timeOf := func(block uint64) uint64 {
		var header chain.Header
		if err == nil {
			header, err = d.Client.Header(ctx, block)
		}
		return header.Time
	}
	from := 1 + uint64(sort.Search(int(head.Number), func(i int) bool { return timeOf(uint64(i)+1) >= v.LastUpdate }))
	to := from
	for step := uint64(4); to < head.Number && timeOf(to) == v.LastUpdate; step *= 4 { // many blocks share a second
		to += step
	}
	if err != nil {
		return nil, err
	}
	if earlier {
		from = 0
	}
	id := amount.New(v.AgentID)
	scan, err := d.Client.ScanLogs(ctx, chain.Filter{
		Address: d.Registries.Validation, From: from,
		Topics: [][]common.Hash{{event}, {common.BytesToHash(v.Validator[:])}, {id.Bytes32()}, {v.RequestHash}},
	}, chain.Cursor{}, min(to, head.Number), logRequests)
	if err == nil && !scan.Complete && len(scan.Logs) == 0 {
		err = errors.New("the search of the registry's logs ran out of requests: use an RPC that allows wider ranges")
	}
	return scan.Logs, err
}
