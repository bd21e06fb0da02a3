package fetch

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// These addresses are only judged. None is dialled.
func TestOnlyPublicAddressesAreAdmitted(t *testing.T) {
	const private = "127.0.0.1 ::1 ::ffff:127.0.0.1 0.0.0.0 0.1.2.3 :: 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 " +
		"224.0.0.1 255.255.255.255 ::ffff:10.1.2.3 fe80::1 fd00::1 fec0::1 64:ff9b::a01:203 2002:a01:203::1 2001::1"
	for _, address := range strings.Fields(private) {
		if err := (Reader{}).admit(netip.MustParseAddr(address), true); !errors.Is(err, errPrivate) {
			t.Errorf("%s: %v", address, err)
		}
	}
	local := Reader{Loopback: true}
	if local.admit(netip.MustParseAddr("10.1.2.3"), true) == nil || local.admit(netip.Addr{}, true) == nil {
		t.Error("allowing loopback allowed more")
	}
	for _, address := range []string{"93.184.216.34", "172.32.0.1", "::ffff:93.184.216.34", "2606:2800::1"} {
		if public := netip.MustParseAddr(address); local.admit(public, true) != nil || !errors.Is(local.admit(public, false), errScheme) {
			t.Errorf("%s must be admitted over https alone", address)
		}
	}
}

func TestAPrivateServerIsNeverDialled(t *testing.T) {
	var connections atomic.Int32
	private := httptest.NewUnstartedServer(http.NotFoundHandler())
	private.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	private.StartTLS()
	defer private.Close()
	gateway := httptest.NewServer(http.RedirectHandler(private.URL, http.StatusFound))
	defer gateway.Close()

	for _, uri := range []string{private.URL, "ipfs://bafy"} {
		if _, err := (Reader{Gateway: gateway.URL}).Read(t.Context(), uri, 1024); !errors.Is(err, errPrivate) || connections.Load() > 0 {
			t.Errorf("%s: %v, after %d connections", uri, err, connections.Load())
		}
	}
}

func TestRead(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/ipfs/bafy/1/a.json", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "pinned") })
	mux.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat("x", 1025)) })
	mux.HandleFunc("/hops/{n}", func(w http.ResponseWriter, r *http.Request) {
		if n, _ := strconv.Atoi(r.PathValue("n")); n > 0 {
			http.Redirect(w, r, strconv.Itoa(n-1), http.StatusFound)
			return
		}
		fmt.Fprint(w, "arrived")
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	local, gateway := Reader{Loopback: true}, Reader{Gateway: server.URL + "/"}
	for _, c := range []struct {
		reader    Reader
		uri, want string
	}{
		{Reader{}, DataURI([]byte(`{"a":"é"}`)), `{"a":"é"}`},
		{Reader{}, "data:application/json,%7B%22a%22:1+2%7D", `{"a":1+2}`},
		{Reader{}, "data:;base64,!", "illegal base64 data at input byte 0"},
		{Reader{}, DataURI(make([]byte, 1025)), "larger than the limit of 1 KiB"},
		{Reader{}, server.URL + "/hops/0", errScheme.Error()},
		{local, "file:fetch.go", errScheme.Error()},
		{local, server.URL + "/hops/3", "arrived"},
		{local, server.URL + "/hops/4", "redirects more than 3 times"},
		{local, server.URL + "/large", "larger than the limit of 1 KiB"},
		{local, server.URL + "/absent", "the server answered 404"},
		{Reader{}, "ipfs://bafy/1/a.json", "name a gateway with --ipfs-gateway"},
		{gateway, "ipfs://bafy/1/a.json", "pinned"},
		{gateway, "ipfs://bafy/../../hops/0", "not of the form ipfs://CID/PATH"},
	} {
		document, err := c.reader.Read(t.Context(), c.uri, 1024)
		if err != nil && !strings.HasSuffix(err.Error(), c.want) || err == nil && string(document) != c.want {
			t.Errorf("%.60s: got %q, %v; want %q", c.uri, document, err, c.want)
		}
	}
}
