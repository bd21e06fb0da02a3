//go:build js

package browser

import (
	"context"

	"github.com/hack-pad/safejs"

	"throne/wasm/chain"
)

// Fetch is a chain.Transport on the browser's fetch, by way of public/ahead.js. Its time-out is the context's.
type Fetch struct{}

// Post implements chain.Transport.
func (Fetch) Post(ctx context.Context, url string, body []byte) (status int, reply []byte, err error) {
	return fetch(ctx, url, chain.MaxReply, map[string]any{
		"method": "POST", "body": string(body), "headers": map[string]any{"Content-Type": "application/json"},
	})
}

// fetch returns the reply whatever its status. It stops the download after limit+1 bytes, so a
// longer result than limit means that the reply was too large, and it stops when ctx ends.
func fetch(ctx context.Context, url string, limit int, options map[string]any) (status int, body []byte, err error) {
	controller, err := global("AbortController")
	if err == nil {
		controller, err = controller.New()
	}
	if err != nil {
		return 0, nil, err
	}
	defer func() { _, _ = controller.Call("abort") }() // does nothing to a finished request

	options["signal"], _ = controller.Get("signal")
	options["credentials"], options["referrerPolicy"] = "omit", "no-referrer"
	response, err := await(ctx)(property("throneAhead").Call("fetch", url, options))
	if err != nil {
		return 0, nil, err
	}
	// The Fetch standard fixes the types of what is read from here on.
	code, _ := response.Get("status")
	status, _ = code.Int()
	stream, _ := response.Get("body")
	if stream.IsNull() {
		return status, nil, nil
	}
	body, err = readStream(ctx, stream, limit+1)
	return status, body, err
}

func readStream(ctx context.Context, stream safejs.Value, most int) ([]byte, error) {
	reader, err := stream.Call("getReader")
	if err != nil {
		return nil, err
	}
	var body []byte
	for len(body) < most {
		result, err := await(ctx)(reader.Call("read"))
		if err != nil {
			return nil, err
		}
		chunk, _ := result.Get("value")
		if chunk.IsUndefined() {
			break
		}
		size, _ := chunk.Length()
		start := len(body)
		body = append(body, make([]byte, min(size, most-start))...)
		if _, err := safejs.CopyBytesToGo(body[start:], chunk); err != nil {
			return nil, err
		}
	}
	return body, nil
}
