// Package outbound sends HTTP requests to URLs that the user chose. Such a URL may hold a key, so no error quotes it.
package outbound

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"time"
)

// Parse returns an http or https URL that has a host, or else nil.
func Parse(address string) *url.URL {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil
	}
	return parsed
}

// WithoutRedirects returns a client that takes a redirect for the answer.
func WithoutRedirects(timeout time.Duration) *http.Client {
	return &http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// Get returns the answer, whatever its status.
func Get(ctx context.Context, client *http.Client, address string) (*http.Response, error) {
	return send(ctx, client, http.MethodGet, address, nil, nil)
}

// PostJSON returns the answer, whatever its status. More headers may be nil.
func PostJSON(ctx context.Context, client *http.Client, address string, body []byte, more http.Header) (*http.Response, error) {
	header := http.Header{"Content-Type": {"application/json"}}
	maps.Copy(header, more)
	return send(ctx, client, http.MethodPost, address, body, header)
}

func send(ctx context.Context, client *http.Client, method, address string, body []byte, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("its URL is not usable")
	}
	maps.Copy(request.Header, header)
	response, err := client.Do(request)
	return response, errors.Unwrap(err)
}
