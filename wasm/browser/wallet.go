//go:build js

package browser

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/hack-pad/safejs"

	"throne/wasm/wallet"
)

// DiscoverWallets tells the session of every injected wallet, now and whenever one appears.
func DiscoverWallets(session *wallet.Session) error {
	shim, err := global("throneShim")
	if err != nil {
		return err
	}
	session.OnRescan(func() { _, _ = shim.Call("scan") })
	_, err = shim.Call("discover", callback(func(args []safejs.Value) {
		index, _ := args[0].Int()
		found := wallet.Wallet{
			ID: describe(args[1]), RDNS: describe(args[2]), Name: describe(args[3]), Icon: describe(args[4]),
			Provider: injected{shim, index},
		}
		if found.ID == "" {
			found.ID = "window.ethereum." + strconv.Itoa(index)
			found.RDNS, found.Name, found.Legacy = found.ID, "Browser wallet", true
			if index > 0 {
				found.Name += " " + strconv.Itoa(index+1)
			}
		}
		session.Announce(found)
	}).Value())
	return err
}

// injected is a wallet's provider, reached through the shim, which hands over nothing but strings.
type injected struct {
	shim  safejs.Value
	index int
}

func (p injected) Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	value, err := await(ctx)(p.shim.Call("request", p.index, method, string(params)))
	if err != nil {
		return nil, err
	}
	reply := []byte(describe(value))
	if reply[0] == '-' {
		return nil, wallet.ParseError(reply[1:])
	}
	return reply[1:], nil
}

func (p injected) Listen(handler func(event string, payload json.RawMessage)) (stop func()) {
	relay := callback(func(args []safejs.Value) { handler(describe(args[0]), []byte(describe(args[1]))) })
	unlisten, err := p.shim.Call("listen", p.index, relay.Value())
	return func() {
		if err == nil {
			_, _ = unlisten.Invoke()
		}
		relay.Release()
	}
}
