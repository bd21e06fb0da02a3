package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/text"
)

const (
	maxLag = 60 // seconds behind the best endpoint

	// In blocks, of which Robinhood Chain makes ten a second.
	widestLogs  = 10_000_000
	usefulLogs  = 100_000
	deepState   = 4000
	usefulState = 600

	maxNarrowings = 30

	replaceRPC = "Replace it in rpcUrls, or remove it."
	preferRPC  = "Put an RPC without this limit before it in rpcUrls."
)

// An endpoint is one of rpcUrls, with a client that asks no other.
type endpoint struct {
	*chain.Client
	*visitor
	url  string
	head chain.Header
	err  error // of reading the head
}

// checkEndpoints returns the URLs that are on the right chain and keep up with it. It does not try their rate limits:
// reaching the public RPC's would lock the operator out.
func (d *Doctor) checkEndpoints(ctx context.Context, record func(name string, checks ...Check)) (usable []string) {
	var newest uint64
	endpoints := make([]*endpoint, len(d.File.RPCURLs))
	for i, url := range d.File.RPCURLs {
		e := &endpoint{visitor: d.visitor(), url: url}
		e.Client = d.client(e.visitor, url)
		e.head, e.err = e.Header(ctx, 0)
		endpoints[i], newest = e, max(newest, e.head.Time)
	}
	for i, e := range endpoints {
		name := fmt.Sprintf("rpcUrls[%d] ", i)
		if e.err == nil { // again, or a block made since would count against it
			e.head, e.err = e.Header(ctx, 0)
		}
		following := d.checkHead(e, newest)
		record(name+"chain", following)
		if following.Status == Failed || following.Status == Unchecked {
			continue
		}
		usable = append(usable, e.url)
		record(name+"browsers", e.checkBrowsers(ctx))
		record(name+"batches", e.checkBatches(ctx))
		record(name+"logs", e.checkLogs(ctx, d.File.Multicall3))
		record(name+"state", e.checkState(ctx))
	}
	return usable
}

func (d *Doctor) checkHead(e *endpoint, newest uint64) Check {
	host, date := chain.Host(e.url), uint64(d.Timer.Now().Unix())
	switch kind := chain.KindOf(e.err); {
	case kind == chain.WrongChain:
		return fail("Correct chainId, or replace this URL in rpcUrls.", "%s", e.err)
	case kind == chain.Throttled, errors.Is(e.err, context.Canceled):
		return unfinished(e.err)
	case e.err != nil:
		return fail(replaceRPC, "%s", e.err)
	case e.head.Time+maxLag < newest:
		return fail(replaceRPC, "%s is %s behind another RPC", host, text.Duration(newest-e.head.Time))
	case e.head.Time+chain.LongQuiet < date && !d.File.IsDemo(): // the demo's clock is moved at will
		return warn("Compare it with an explorer: the chain may be idle, or the RPC stuck.", "the latest block of %s is %s old", host, text.Duration(date-e.head.Time))
	}
	return pass("%s is on chain %d, at block %d", host, d.File.ChainID, e.head.Number)
}

func (e *endpoint) checkBrowsers(ctx context.Context) Check {
	if address, err := url.Parse(e.url); err != nil || !secure(address) {
		return fail("Use its https:// URL.", "the site may not call a plain http:// address")
	}
	switch allowed, err := e.preflight(ctx, e.url); {
	case err != nil:
		return unfinished(err)
	case !allowed || !e.admitted:
		return fail("Allow that origin and the Content-Type header in its CORS settings, or replace it.", "browsers at %s may not read its replies", e.origin)
	}
	return pass("browsers at %s may call it", e.origin)
}

// checkBatches fills a request twice: the client learns from the first what to send in the second.
func (e *endpoint) checkBatches(ctx context.Context) Check {
	for range 2 {
		e.mostCalls = 0
		if _, err := e.Code(ctx, 0, make([]common.Address, chain.MaxCalls)...); err != nil {
			return unfinished(err)
		}
	}
	if e.mostCalls < chain.MaxCalls {
		return warn(preferRPC, "it refuses %d calls in a request, so the site sends %d and is slower", chain.MaxCalls, e.mostCalls)
	}
	return pass("it takes %d calls in a request", e.mostCalls)
}

func (e *endpoint) checkState(ctx context.Context) Check {
	oldest := max(e.head.Number, 1) - 1 // block 0 would mean the latest
	for _, depth := range slices.Compact([]uint64{min(deepState, oldest), min(usefulState, oldest)}) {
		switch _, err := e.Code(ctx, e.head.Number-depth, common.Address{}); chain.KindOf(err) {
		case chain.Pruned, chain.Lagging: // some nodes say that they do not know the block
		default:
			if err != nil {
				return unfinished(err)
			}
			return pass("it keeps the state of at least %s", text.Count(int(depth), "block"))
		}
	}
	return warn(preferRPC, "it keeps the state of under %d blocks, so visitors may be too late to verify a figure", usefulState)
}

// checkLogs asks for the logs of a contract that makes none, and narrows the range as the site would.
func (e *endpoint) checkLogs(ctx context.Context, silent common.Address) Check {
	asked, served := min(e.head.Number+1, widestLogs), uint64(0)
	f := chain.Follower{
		Client: e.Client, Filter: chain.Filter{Address: silent, From: e.head.Number + 1 - asked}, Cursor: new(chain.Cursor), To: e.head.Number,
		Take:  func(page chain.Page) error { served = page.To - page.From + 1; return nil },
		Reset: func() {},
	}
	for left := maxNarrowings; served == 0 && left > 0; {
		requests, err := f.Step(ctx, left)
		if chain.KindOf(err).Transient() || errors.Is(err, context.Canceled) {
			return unfinished(err)
		} else if err != nil {
			return warn(preferRPC, "it serves no old logs, which charts and histories need: %s", err)
		}
		left -= max(requests, 1)
	}
	switch {
	case served == 0:
		return unfinished(errors.New("it refused every range of logs that was tried"))
	case served < min(asked, usefulLogs):
		return warn(preferRPC, "it serves the logs of %s at a time, so charts and histories load slowly", text.Count(int(served), "block"))
	}
	return pass("it serves the logs of %s at a time", text.Count(int(served), "block"))
}
