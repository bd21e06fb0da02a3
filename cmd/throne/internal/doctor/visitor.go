package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"throne/wasm/chain"
)

const (
	// anyOrigin is claimed for a site that is not published yet.
	anyOrigin        = "https://throne.example"
	preflightTimeout = 10 * time.Second
)

// A visitor is a chain.Transport that says which site it comes from, as a browser does, since an RPC may serve only some.
type visitor struct {
	origin string

	mu        sync.Mutex // a client may ask several endpoints at once
	mostCalls int        // in one request
	admitted  bool       // the last reply was one that a browser lets the site read
}

func (d *Doctor) visitor() *visitor {
	if d.Site == nil {
		return &visitor{origin: anyOrigin}
	}
	return &visitor{origin: d.Site.Scheme + "://" + d.Site.Host}
}

func (d *Doctor) client(v *visitor, urls ...string) *chain.Client {
	return chain.NewClient(chain.Config{ChainID: d.File.ChainID, URLs: urls, Multicall: d.File.Multicall3, Transport: v, Timer: d.Timer})
}

func (v *visitor) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	response, err := v.send(ctx, http.MethodPost, url, body, http.Header{"Content-Type": {"application/json"}})
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	v.mu.Lock()
	v.mostCalls, v.admitted = max(v.mostCalls, bytes.Count(body, []byte(`"method"`))), v.admits(response)
	v.mu.Unlock()
	reply, err := io.ReadAll(io.LimitReader(response.Body, chain.MaxReply+1))
	return response.StatusCode, reply, err
}

// preflight asks what a browser asks before it posts JSON to another origin.
func (v *visitor) preflight(ctx context.Context, url string) (allowed bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, preflightTimeout)
	defer cancel()
	response, err := v.send(ctx, http.MethodOptions, url, nil,
		http.Header{"Access-Control-Request-Method": {http.MethodPost}, "Access-Control-Request-Headers": {"content-type"}})
	if err != nil {
		return false, errors.New("it did not answer a browser's preflight request") // the error has the URL, which may hold a key
	}
	defer response.Body.Close()
	if status := response.StatusCode; status == http.StatusTooManyRequests || status > http.StatusNotImplemented {
		return false, fmt.Errorf("it answered a browser's preflight request with %d", status)
	}
	headers := strings.ToLower(strings.Join(response.Header.Values("Access-Control-Allow-Headers"), ","))
	return response.StatusCode/100 == 2 && v.admits(response) && (headers == "*" || strings.Contains(headers, "content-type")), nil
}

func (v *visitor) send(ctx context.Context, method, url string, body []byte, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	request.Header.Set("Origin", v.origin)
	return http.DefaultClient.Do(request)
}

func (v *visitor) admits(response *http.Response) bool {
	allowed := strings.Join(response.Header.Values("Access-Control-Allow-Origin"), ",")
	return allowed == "*" || allowed == v.origin
}
