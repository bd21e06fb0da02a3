package main

import (
	"fmt"
	"io"
	"time"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
)

// stuckWarning is what to say when no endpoint has a recent block, or else empty. The demo's clock is
// moved at will, so there the computer's date says nothing.
func stuckWarning(client *chain.Client, file *deployment.File) string {
	age, chainTime := client.Clock().Quiet(), client.Clock().Now()
	if date := uint64(time.Now().Unix()); !file.IsDemo() && 0 < chainTime && chainTime < date {
		age += date - chainTime
	}
	if age < chain.LongQuiet {
		return ""
	}
	return "the RPC's latest block is " + text.Duration(age) + " old, so this may be out of date: the chain is idle, the RPC is stuck or this computer's date is wrong"
}

func warnIfStuck(stderr io.Writer, client *chain.Client, file *deployment.File) {
	if warning := stuckWarning(client, file); warning != "" {
		fmt.Fprintln(stderr, "throne:", warning)
	}
}
