package wallet

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/chain"
	"throne/wasm/deployment"
)

const demoTimeout = 15 * time.Second

// demoAccounts are anvil's unlocked accounts, named for their parts in the demo.
var demoAccounts = [...]struct{ name, address string }{
	{"Newcomer", "0x23618e81E3f5cdF7f54C3d65f7FBc0aBf5B21E8f"},
	{"Alice", "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC"},
	{"Bob", "0x90F79bf6EB2c4f870365E785982E1f101E93b906"},
	{"Carol", "0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65"},
	{"Dave", "0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc"},
	{"Erin", "0x976EA74026E726554dB657fA54763abd0C3a0aa9"},
	{"Deployer", "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"},
	{"Heir", "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"},
	{"Trader", "0x14dC79964da2C08b23698B3D3cc7Ca32193d9955"},
	{"Operator", "0xa0Ee7A142d267C1f36714E4a8F75612F20a79720"},
}

var errDemoNode = errors.New("the demo chain did not answer")

// OfferDemoWallets announces a wallet for each of the demo node's accounts. On any other chain it
// does nothing.
func (s *Session) OfferDemoWallets(transport chain.Transport) {
	file := s.config.Deployment
	if !file.IsDemo() || len(file.RPCURLs) == 0 {
		return
	}
	for _, account := range demoAccounts {
		id := "demo." + account.name
		s.Announce(Wallet{
			ID: id, RDNS: id, Name: account.name, Demo: true,
			Provider: &demoProvider{transport, file.RPCURLs[0], common.HexToAddress(account.address)},
		})
	}
}

// demoProvider approves everything and leaves the signing to the node. Like a real wallet, it sends
// each request once.
type demoProvider struct {
	transport chain.Transport
	url       string
	account   common.Address
}

func (p *demoProvider) Listen(func(string, json.RawMessage)) (stop func()) { return func() {} }

func (p *demoProvider) Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	switch method {
	case "eth_accounts", "eth_requestAccounts":
		return json.Marshal([]common.Address{p.account})
	case "wallet_getCapabilities":
		return []byte("{}"), nil
	case "eth_chainId":
		return json.Marshal(hexutil.Uint64(deployment.DemoChainID))
	}
	ctx, cancel := context.WithTimeout(ctx, demoTimeout)
	defer cancel()
	_, body, err := p.transport.Post(ctx, p.url, []byte(`{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":`+string(params)+`}`))
	var reply map[string]json.RawMessage
	switch {
	case err != nil || json.Unmarshal(body, &reply) != nil:
	case reply["error"] != nil:
		return nil, ParseError(reply["error"])
	case reply["result"] != nil:
		return reply["result"], nil
	}
	return nil, errDemoNode
}
