package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

const gatewayPrefix = "/ipfs/bafybeigdyrzt5sfp7udm7hu76uh7y26nf3efuylqabf3oclgtqy55fbzdi"

// builtFile returns the one file of the site that matches a pattern.
func builtFile(t *testing.T, pattern string) (name string, content []byte) {
	t.Helper()
	paths := testkit.Must(filepath.Glob(filepath.Join(siteDir, pattern)))(t)
	if len(paths) != 1 {
		t.Fatalf("%s matches %v", pattern, paths)
	}
	return filepath.Base(paths[0]), testkit.Must(os.ReadFile(paths[0]))(t)
}

// withProgram serves the site with another reply in place of the program.
func withProgram(site http.Handler, reply http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm.gz") {
			reply(w, r)
		} else {
			site.ServeHTTP(w, r)
		}
	})
}

func TestStartsUnderAGatewayPath(t *testing.T) {
	_, program := builtFile(t, "*.main.wasm.gz")
	handler := siteHandler(testkit.Must(devchain.DemoForTest(t).Deployment.Encode())(t))
	site := hostSite(t, http.StripPrefix(gatewayPrefix, withProgram(handler, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		_, _ = w.Write(program)
	})))
	origin := site.url
	site.url += gatewayPrefix[1:] + "/"

	tab := site.open("#/t/CROWN")
	tab.see("Crown Jewels", "This gateway shares one origin")
	tab.reload()
	tab.see("Crown Jewels")
	tab.click("Calculator")
	tab.see("Hypothetical")
	for _, request := range tab.requestsSoFar(http.MethodGet) {
		if strings.HasPrefix(request.URL, origin) && !strings.HasPrefix(request.URL, site.url) {
			t.Errorf("a request left the prefix: %s", request.URL)
		}
	}
	if stored := tab.eval(`() => Object.keys(localStorage).join()`).Str(); strings.Contains(stored, "snapshot") {
		t.Errorf("snapshots, which hold addresses, are stored where other sites can write: %s", stored)
	}
}

func TestSaysWhenTheDownloadIsBad(t *testing.T) {
	_, program := builtFile(t, "*.main.wasm.gz")
	inflated := testkit.Must(io.ReadAll(testkit.Must(gzip.NewReader(bytes.NewReader(program)))(t)))(t)
	damaged := bytes.Clone(program)
	damaged[len(damaged)/2] ^= 0xff

	for name, c := range map[string]struct {
		status int
		body   []byte
		want   string
	}{
		"missing":       {404, nil, "the host answered 404"},
		"an error page": {200, []byte("<html>Gateway time-out"), "the host sent something else"},
		"cut short":     {200, program[:len(program)/2], "cut short or damaged"},
		"damaged":       {200, damaged, "cut short or damaged"},
		"inflated":      {200, inflated, ""},
	} {
		t.Run(name, func(t *testing.T) {
			site := hostSite(t, withProgram(bundle.Handler(siteDir), func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(c.status)
				_, _ = w.Write(c.body)
			}))
			tab := site.newTab()
			tab.load(site.url + "#/preview")
			if c.want == "" {
				tab.waitBoot()
			} else {
				tab.seeIn("#boot", "could not be downloaded", c.want, "Reload")
			}
		})
	}
}

func TestAStalledDeploymentIsNamed(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", bundle.Handler(siteDir))
	mux.HandleFunc("/deployment.json", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	const impatient = `{ const real = AbortSignal.timeout; AbortSignal.timeout = delay => real(delay / 100) }`
	site := hostSite(t, mux)
	t.Cleanup(site.server.CloseClientConnections) // the service worker is still waiting
	site.open("#/preview", impatient).see("deployment.json could not be loaded: the host did not answer", "Hypothetical")
}

func TestSaysWhenTheProgramStops(t *testing.T) {
	tab := hostSite(t, bundle.Handler(siteDir)).open("#/preview")
	// The program panics once the document refuses its changes. Its last words are expected here.
	tab.eval(`() => { console.log = console.warn = () => {}; throneDOM.apply = () => { throw new Error("broken") }; location.hash = "#/nowhere" }`)
	tab.seeIn("#boot", "stopped unexpectedly")
	tab.eval(`() => { window.reloading = true }`)
	tab.clickIn("#boot", "Reload")
	tab.waitBoot()
}

func TestThePolicyForbidsEvalAndInlineScript(t *testing.T) {
	_, index := builtFile(t, "index.html")
	if bytes.Contains(index, []byte("'unsafe-")) {
		t.Error("the policy has an unsafe source")
	}
	tab := hostSite(t, bundle.Handler(siteDir)).open("#/preview")
	tab.eval(`() => document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}))`)
	tab.until("the refusal", func() bool { return len(tab.takeFaults()) > 0 })
	if tab.eval(`() => window.ran === true`).Bool() {
		t.Error("an inline script ran")
	}
}

func TestTheHostedPageHasNoInlineScript(t *testing.T) {
	tab := hostSite(t, bundle.Handler(siteDir)).open("#/preview")
	inline := tab.eval(`() => document.querySelectorAll("script:not([src])").length`).Int()
	policy := tab.eval(`() => document.querySelector("meta[http-equiv=Content-Security-Policy]").content`).Str()
	if inline != 0 || !strings.Contains(policy, "script-src 'self' 'wasm-unsafe-eval';") {
		t.Errorf("%d inline scripts, under the policy %q", inline, policy)
	}
}
