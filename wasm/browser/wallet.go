//go:build js

package browser

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/hack-pad/safejs"

	"throne/wasm/deployment"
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
			Provider: provider{shim, index},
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

// OfferWalletConnect announces WalletConnect if the deployment has a project id. Its script loads on first use.
func OfferWalletConnect(session *wallet.Session, file *deployment.File) {
	const name = "throneWalletConnect"
	if file.WalletConnectProjectID == "" {
		return
	}
	if _, err := property(name).Call("configure", file.WalletConnectProjectID, file.WalletConnectRelayURL, file.ChainID); err == nil {
		session.Announce(wallet.Wallet{
			ID: name, RDNS: "org.walletconnect", Name: "WalletConnect", Remote: true, Provider: provider{property("throneShim"), name},
		})
	}
}

// JoinSafe connects to the Safe that frames this page. It blocks, for good if there is none.
func JoinSafe(ctx context.Context, session *wallet.Session, file *deployment.File) {
	const name = "throneSafe"
	if origin, err := await(ctx)(property(name).Call("greet")); err == nil && wallet.IsSafeParent(describe(origin), file) {
		session.Announce(wallet.Wallet{ID: name, Name: "Safe", Safe: true, Provider: provider{property("throneShim"), name}})
	}
}

// provider is reached through the shim, which hands over nothing but strings.
type provider struct {
	shim safejs.Value
	key  any // an injected wallet's index, or the global name of one of ours
}

func (p provider) Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	value, err := await(ctx)(p.shim.Call("request", p.key, method, string(params)))
	if err != nil {
		return nil, err
	}
	reply := []byte(describe(value))
	if reply[0] == '-' {
		return nil, wallet.ParseError(reply[1:])
	}
	return reply[1:], nil
}

func (p provider) Listen(handler func(event string, payload json.RawMessage)) (stop func()) {
	relay := callback(func(args []safejs.Value) { handler(describe(args[0]), []byte(describe(args[1]))) })
	unlisten, err := p.shim.Call("listen", p.key, relay.Value())
	return func() {
		if err == nil {
			_, _ = unlisten.Invoke()
		}
		relay.Release()
	}
}
