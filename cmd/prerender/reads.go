package main

import (
	"context"
	"encoding/hex"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/directory"
)

// firstReads returns the requests that open the directory and a ticker, for public/ahead.js to fill in and send.
// They come from the code that the pages run, on a deployment of placeholders.
func firstReads() map[string]string {
	const symbol = "PLACEHOLDER"
	lens, multicall := common.BytesToAddress([]byte("placeholder for lens")), deployment.CanonicalMulticall3
	file := &deployment.File{Registry: lens, Lens: lens}
	blanks := strings.NewReplacer(
		hex.EncodeToString(lens[:]), "{lens}",
		hex.EncodeToString(multicall[:]), "{multicall3}",
		hex.EncodeToString(append([]byte{byte(len(symbol))}, common.RightPadBytes([]byte(symbol), 32)...)), "{symbol}")

	request := func(read func(context.Context, chain.Reader)) string {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		node := &interceptor{cancel: cancel}
		read(ctx, chain.NewClient(chain.Config{URLs: []string{""}, Multicall: multicall, Transport: node}))
		return blanks.Replace(node.body)
	}
	return map[string]string{
		"multicall3": multicall.Hex(),
		"directory":  request(func(ctx context.Context, r chain.Reader) { _, _ = directory.New(file).Read(ctx, r, directory.Query{}) }),
		"ticker": request(func(ctx context.Context, r chain.Reader) {
			_, _ = throne.ReadTicker(ctx, r, file, symbol, common.Address{})
		}),
	}
}

// interceptor is a chain.Transport that keeps the first request and ends the read there.
type interceptor struct {
	cancel func()
	body   string
}

func (i *interceptor) Post(ctx context.Context, _ string, body []byte) (int, []byte, error) {
	i.body = string(body)
	i.cancel()
	return 0, nil, ctx.Err()
}
