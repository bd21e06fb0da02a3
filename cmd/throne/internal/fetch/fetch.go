// Package fetch reads documents at URIs that strangers have put on chain, without letting one of them point this
// program at the network behind it.
package fetch

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"syscall"
	"time"

	"throne/wasm/text"
)

const (
	timeout      = 8 * time.Second
	maxRedirects = 3
)

// Reader reads https:, data: and ipfs: URIs.
type Reader struct {
	// Gateway serves ipfs: URIs under /ipfs/. The user names it, so it may be at any address.
	Gateway string
	// Loopback also admits this machine, over http: too.
	Loopback bool
}

// DataURI returns the URI that holds a JSON document itself.
func DataURI(document []byte) string {
	return "data:application/json;base64," + base64.StdEncoding.EncodeToString(document)
}

// Read returns a document of at most limit bytes.
func (r Reader) Read(ctx context.Context, uri string, limit int) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var document []byte
	body, err := r.open(ctx, uri)
	if err == nil {
		defer body.Close()
		document, err = io.ReadAll(io.LimitReader(body, int64(limit)+1))
	}
	if err == nil && len(document) > limit {
		err = fmt.Errorf("it is larger than the limit of %d KiB", limit>>10)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", text.Safe(uri, 160), err)
	}
	return document, nil
}

// No segment starts with a dot or holds an escape, so none leads out of /ipfs/.
var ipfsPath = regexp.MustCompile(`^//[[:alnum:]]+(/[\w-][\w.-]*)*$`)

func (r Reader) open(ctx context.Context, uri string) (io.ReadCloser, error) {
	switch scheme, rest, _ := strings.Cut(uri, ":"); {
	case scheme == "data":
		return openData(rest)
	case scheme != "ipfs":
		return r.get(ctx, uri, false)
	case !ipfsPath.MatchString(rest):
		return nil, errors.New("it is not of the form ipfs://CID/PATH")
	case r.Gateway == "":
		return nil, errors.New("name a gateway with --ipfs-gateway")
	default:
		return r.get(ctx, strings.TrimSuffix(strings.TrimRight(r.Gateway, "/"), "/ipfs")+"/ipfs"+rest[1:], true)
	}
}

func openData(rest string) (io.ReadCloser, error) {
	kind, payload, _ := strings.Cut(rest, ",")
	if strings.HasSuffix(kind, ";base64") {
		document, err := base64.StdEncoding.DecodeString(payload)
		return io.NopCloser(bytes.NewReader(document)), err
	}
	document, err := url.PathUnescape(payload)
	return io.NopCloser(strings.NewReader(document)), err
}

// get exempts the first host from the checks if the user chose it.
func (r Reader) get(ctx context.Context, address string, chosen bool) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("it is not a URI")
	}
	client := http.Client{
		Transport: roundTripper(func(hop *http.Request) (*http.Response, error) {
			return r.roundTrip(hop, chosen && hop.URL.Host == request.URL.Host)
		}),
		CheckRedirect: func(_ *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return fmt.Errorf("it redirects more than %d times", maxRedirects)
			}
			return nil
		},
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err) // without the URL
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("the server answered %d", response.StatusCode)
	}
	return response.Body, nil
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// roundTrip checks the address as it is dialled, since a name can resolve otherwise the second time. It uses no proxy,
// which would do the dialling out of its sight.
func (r Reader) roundTrip(request *http.Request, exempt bool) (*http.Response, error) {
	var dialer net.Dialer
	secure := request.URL.Scheme == "https"
	if !exempt {
		if !secure && (request.URL.Scheme != "http" || !r.Loopback) {
			return nil, errScheme
		}
		dialer.Control = func(_, address string, _ syscall.RawConn) error {
			peer, _ := netip.ParseAddrPort(address)
			return r.admit(peer.Addr(), secure)
		}
	}
	return (&http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}).RoundTrip(request)
}
