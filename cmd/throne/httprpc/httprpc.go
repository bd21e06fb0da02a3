// Package httprpc connects native programs to a chain. The browser uses fetch instead, because
// net/http would double the size of the page.
package httprpc

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// NewClient returns a client for a deployment's chain.
func NewClient(file deployment.File) *chain.Client {
	return chain.NewClient(chain.Config{ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: Transport{}, Wary: true})
}

// Transport is a chain.Transport over net/http.
type Transport struct{}

// Post implements chain.Transport.
func (Transport) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, chain.MaxReply+1))
	return response.StatusCode, reply, err
}
