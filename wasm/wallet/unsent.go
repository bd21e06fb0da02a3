package wallet

import "errors"

// EIP-1474 codes for a request that was not understood.
const (
	codeMethodNotFound = -32601
	codeInvalidParams  = -32602
)

// remedies are the failures, known by their words, that can only come before a broadcast. The first
// match wins. "nonce too low" and "already known" are not among them: a wallet that tries twice
// says those of a transaction that it has sent.
var remedies = []struct {
	phrases []string
	remedy  string
}{
	{[]string{"insufficient funds"}, "your wallet found too little ETH for this and its gas: lower the amount or add ETH"},
	{[]string{"less than block base fee", "underpriced"}, "the network fee rose above what your wallet offered, so nothing was sent: try again"},
	{[]string{"intrinsic gas too low"}, "the gas limit was too low, so nothing was sent: try again, and leave the limit as it is"},
	{[]string{"nonce too high"}, "your wallet's count of your transactions is ahead of the chain's, so nothing was sent: clear its activity or nonce data, then try again"},
	{[]string{"chain policy"}, "the chain's policy bars this transaction or an address in it, so nothing was sent: trying again will not help, so ask the chain's operator"},
	{[]string{"walletconnect is unreachable", "no internet connection detected"}, "WalletConnect could not be reached, so nothing was sent: check your connection and try again"},
	{[]string{"proposal expired"}, "no wallet took the connection code in time: choose WalletConnect again for a new one"},
	{
		[]string{"blind signing", "contract data on the ethereum app"},
		"your hardware wallet does not sign contract calls yet, so nothing was sent: turn on blind signing in its Ethereum app, then try again",
	},
	{
		[]string{"device is locked", "locked device", "device locked", "wallet is locked"},
		"your wallet or its device is locked, so nothing was sent: unlock it, then try again",
	},
	{
		[]string{"app closed", "app is closed", "app is not open", "app not open", "open the ethereum app"},
		"your hardware wallet's Ethereum app is closed, so nothing was sent: open it on the device, then try again",
	},
}

func remedyFor(err error) error {
	for _, known := range remedies {
		if says(err, known.phrases...) {
			return errors.New(known.remedy)
		}
	}
	return nil
}

// whyUnsent is the function of that name for a request that may have been a batch.
func (r *Review) whyUnsent(err error) error {
	if r.way == batched && cannotBatch(err) {
		return againNoBatch
	}
	return whyUnsent(err, &r.Plan)
}

// whyUnsent explains a failure that can only come before a broadcast, and is nil for any other. After
// a time-out or a lost connection the transaction may be on its way, and trying again could pay twice.
func whyUnsent(err error, plan *Plan) error {
	if remedy := remedyFor(err); remedy != nil {
		return remedy
	}
	if rejection, ok := errors.AsType[*Error](err); ok && says(err, "revert") {
		if revert := rejection.rpcError().Revert(); revert != nil {
			return &simulationError{explainRevert(revert, plan.Explain)}
		}
		return err
	}
	if isRefusal(err) {
		return againDeclined
	}
	if isRequestOpen(err) || has(err, codeUnauthorized, codeUnsupported, codeChainDisconnected, codeMethodNotFound, codeInvalidParams) {
		return advise(err)
	}
	return nil
}
