// Package walletdouble is a stand-in for a browser wallet: a scriptable EIP-1193 provider that is
// injected into a real page and signs through anvil's unlocked accounts. It is modelled on the
// standards and on public bug reports, not on a run of any real wallet.
//
// A test scripts it in JavaScript, through the methods in wallet.js:
//
//	wallet.reject("eth_sendTransaction", {code: 4001})
//	wallet.hold("eth_requestAccounts"); wallet.release()
//	wallet.emit("chainChanged", 4663n)
package walletdouble

import (
	_ "embed"
	"encoding/json"

	"github.com/ethereum/go-ethereum/common"
)

//go:embed wallet.js
var source string

// Wallet describes a double.
type Wallet struct {
	Name string `json:"name"`
	RDNS string `json:"rdns"`
	Icon string `json:"icon"`
	// Node is the URL of the anvil that signs, and that answers reads.
	Node     string           `json:"node"`
	Accounts []common.Address `json:"accounts"`
	// ChainID is the chain that it starts on, and the only one that it knows.
	ChainID uint64 `json:"chainId"`
	// Legacy makes it window.ethereum in place of an EIP-6963 announcement.
	Legacy bool `json:"legacy"`
	// Late hides it until the test calls inject().
	Late bool `json:"late"`
}

// Script returns JavaScript to run before each page load. The page then has the doubles, in order,
// as `wallets`, and the first as `wallet`.
func Script(wallets ...Wallet) string {
	options, _ := json.Marshal(wallets) // strings, numbers and addresses always encode
	return source + `
		window.wallets = ` + string(options) + `.map(options => new WalletDouble(options));
		window.wallet = wallets[0];`
}
