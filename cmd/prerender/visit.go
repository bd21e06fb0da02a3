package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"throne/cmd/prerender/internal/stencil"
	"throne/ui/kit"
	"throne/ui/render"
	"throne/ui/shell"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

// A visit is the real site without a wallet. It stands in for the browser, for a clock that moves only when told to,
// and for a node that answers the first request and no other.
type visit struct {
	kit.Host
	app    *kit.App
	root   *shell.Root
	screen *render.Screen

	answer  func(request []byte) (reply []byte) // nil is no answer
	first   atomic.Value
	elapsed atomic.Uint64
}

func (*visit) URL() string         { return "https://throne.invalid/" }
func (*visit) Hidden() bool        { return true }
func (*visit) ReplaceRoute(string) {}

func (v *visit) Now() time.Time { return time.Unix(int64(1e9+v.elapsed.Load()), 0) }

func (*visit) Sleep(ctx context.Context, _ time.Duration) error { return ctx.Err() }

func (v *visit) Post(ctx context.Context, _ string, request []byte) (int, []byte, error) {
	first := string(request)
	v.first.CompareAndSwap(nil, first)
	if v.first.Load() == first { // also when it is asked again, so that a refusal comes to an end
		if reply := v.answer(request); reply != nil {
			return 200, reply, nil
		}
	}
	<-ctx.Done()
	return 0, nil, ctx.Err()
}

func open(route string, file deployment.File, answer func([]byte) []byte) *visit {
	v := &visit{root: &shell.Root{}, answer: answer}
	app := kit.NewApp(v, &store.Memory{})
	app.Deployment = file
	app.Chain = chain.NewClient(chain.Config{ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: v, Timer: v})
	app.Session = wallet.NewSession(wallet.SessionConfig{Deployment: &app.Deployment, Store: app.Store})
	app.Flow = wallet.NewFlow(wallet.FlowConfig{Session: app.Session, Chain: app.Chain})
	v.app, v.screen = app, render.NewScreen(app.Wire)
	app.Wire(v.root)
	app.Locked(func() {
		v.root.Open(route)
		v.screen.Render(v.root)
	})
	return v
}

func (v *visit) leave() { v.app.Locked(v.app.LeavePage) }

// rendered returns what the program shows for a sample.
func rendered(sample *stencil.Sample) (*stencil.Node, error) {
	v := open(sample.Route, sample.Deployment, func([]byte) []byte {
		return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"result":"0x%x"}`, sample.Reply())
	})
	defer v.leave()
	var failure error
	for loaded := false; !loaded && failure == nil; {
		<-v.app.Redraws()
		v.app.Locked(func() { loaded, failure = v.app.Feeds()[0].Loaded, v.app.Feeds()[0].Err })
	}
	if failure != nil {
		return nil, fmt.Errorf("%s did not load from a sample; %T in cmd/prerender needs a field for each call of its first read: %w",
			sample.Route, sample.Results, failure)
	}
	v.elapsed.Store(sample.Elapsed)
	v.app.Locked(func() { v.screen.Render(v.root) })
	return stencil.Parse(v.screen.HTML())
}
