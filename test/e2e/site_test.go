package e2e

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

// site is the built site on a loopback host of its own.
type site struct {
	t      *testing.T
	url    string // ends in a slash
	server *httptest.Server
	chain  *devchain.Chain // nil unless made by demoSite
}

// demoSite serves the site for a fresh copy of the demo chain.
func demoSite(t *testing.T) *site {
	t.Helper()
	chain := devchain.DemoForTest(t)
	s := siteFor(t, chain.Deployment)
	s.chain = chain
	return s
}

// siteFor serves the site with the given deployment.json.
func siteFor(t *testing.T, file deployment.File) *site {
	t.Helper()
	return hostSite(t, siteHandler(testkit.Must(file.Encode())(t)))
}

// hostSite serves whatever the handler does, for tests of odd hosts.
func hostSite(t *testing.T, handler http.Handler) *site {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &site{t: t, url: server.URL + "/", server: server}
}

func siteHandler(deploymentJSON []byte) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", bundle.Handler(siteDir))
	mux.HandleFunc("/deployment.json", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(deploymentJSON) })
	return mux
}
