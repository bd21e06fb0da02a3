package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"throne/cmd/dev/bundle"
	"throne/internal/testkit"
)

func (b *tab) waitUntilKept() {
	b.t.Helper()
	b.waitFor("the service worker", `() => !!navigator.serviceWorker.controller`)
}

func TestOpensOfflineWithTheLastSnapshot(t *testing.T) {
	site := demoSite(t)
	tab := site.open("#/t/CROWN")
	tab.see("Under challenge")
	figures := tab.text(".holder-fees")
	tab.waitUntilKept()

	site.server.Close()
	site.chain.Close()
	tab.reload()
	tab.see("These figures are stale", "old, and sending is off")
	if got := tab.text(".holder-fees"); got != figures {
		t.Errorf("offline the fees read %q, before %q", got, figures)
	}
	tab.fill("Your stake", "0.02")
	tab.seeIn("#contest", "0.016 ETH", "Sending is off")
	if !tab.eval(`() => !button("", "Stake for the")`).Bool() {
		t.Error("a stake can be sent offline")
	}
	tab.screenshot("offline")

	tab.visit("#/t/OTTER")
	tab.see("The chain could not be read")
	tab.seeNo("Earned in all")
}

func TestANewReleaseReplacesTheCacheAsOneSet(t *testing.T) {
	const (
		first = iota
		halfUploaded
		fallbackPage
		second
	)
	var stage atomic.Int32
	oldProgram, program := builtFile(t, "*.main.wasm.gz")
	files := bundle.Handler(siteDir)
	tab := hostSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch now := stage.Load(); {
		case now != first && (r.URL.Path == "/" || r.URL.Path == "/sw.js"):
			original := httptest.NewRecorder()
			files.ServeHTTP(original, httptest.NewRequest(http.MethodGet, r.URL.Path, nil))
			body := bytes.ReplaceAll(original.Body.Bytes(), []byte(oldProgram), []byte("app.second.wasm.gz"))
			w.Header().Set("Content-Type", original.Header().Get("Content-Type"))
			_, _ = w.Write(regexp.MustCompile(`id:"\w+"`).ReplaceAll(body, []byte(`id:"second"`)))
		case now == fallbackPage && r.URL.Path == "/app.second.wasm.gz":
			_, _ = w.Write([]byte("\n<html>Not found</html>"))
		case now == second && r.URL.Path == "/app.second.wasm.gz":
			_, _ = w.Write(program)
		default:
			files.ServeHTTP(w, r)
		}
	})).open("#/preview")
	tab.waitUntilKept()
	tab.eval(`() => caches.open("another site")`)

	// Resolves once the new worker has taken over or has been discarded.
	const update = `async () => {
		const registration = await navigator.serviceWorker.getRegistration();
		await registration.update();
		while (registration.installing || registration.waiting || registration.active.state !== "activated") {
			await new Promise(next => setTimeout(next, 20));
		}
	}`
	programAfterUpdate := func(to int32) string {
		stage.Store(to)
		tab.eval(update)
		tab.reload()
		return tab.eval(`() => document.querySelector("#app").dataset.program`).Str()
	}
	for _, incomplete := range []int32{halfUploaded, fallbackPage} {
		if got := programAfterUpdate(incomplete); got != oldProgram {
			t.Errorf("half a release was installed: the page uses %s", got)
		}
	}
	if got := programAfterUpdate(second); got != "app.second.wasm.gz" {
		t.Errorf("the new release was not installed: the page uses %s", got)
	}
	names := tab.eval(`async () => (await caches.keys()).map(name => name.split(" ").pop()).sort().join()`).Str()
	if names != "second,site" {
		t.Errorf("the caches end in %q; want the new release and the other site's", names)
	}
}

func TestWorksWithoutAServiceWorkerOfItsOwn(t *testing.T) {
	t.Run("none can run", func(t *testing.T) {
		hostSite(t, bundle.Handler(siteDir)).open("#/preview", `delete Navigator.prototype.serviceWorker`).see("Hypothetical")
	})
	t.Run("another controls the page", func(t *testing.T) {
		mux := http.NewServeMux()
		mux.Handle("/", bundle.Handler(siteDir))
		mux.HandleFunc("/gateway.html", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) })
		mux.HandleFunc("/gateway.js", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = w.Write([]byte(`onactivate = e => e.waitUntil(clients.claim()); onfetch = e => e.respondWith(fetch(e.request))`))
		})
		site := hostSite(t, mux)
		tab := site.newTab(`{
			const register = ServiceWorkerContainer.prototype.register;
			ServiceWorkerContainer.prototype.register = function (url) { window.registered = url; return register.call(this, url) };
		}`)
		tab.load(site.url + "gateway.html")
		tab.waitFor("the gateway's worker", `async () => !!await navigator.serviceWorker.register("gateway.js")`)
		tab.waitUntilKept()
		tab.load(site.url + "#/preview")
		tab.waitBoot()
		tab.see("Hypothetical")
		if url := tab.eval(`() => window.registered ?? ""`).Str(); url != "" {
			t.Errorf("the site registered %s over the gateway's worker", url)
		}
	})
}

func TestTheCalculatorRunsFromOneFile(t *testing.T) {
	site := hostSite(t, bundle.Handler(siteDir))
	tab := site.open("#/preview")
	name, content := tab.download("Save the calculator as one file")
	path := filepath.Join(t.TempDir(), name)
	testkit.Check(t, os.WriteFile(path, content, 0o644))
	site.server.Close()

	tab = site.newTab()
	tab.load("file://" + path)
	tab.waitBoot()
	tab.fill("For the challenger", "0.01")
	tab.fill("For the holder", "0.02")
	tab.fill("Amount", "0.05")
	tab.see("Hypothetical", "0.05166")
	for _, request := range tab.requestsSoFar(http.MethodGet) {
		if request.URL != "file://"+path && !strings.HasPrefix(request.URL, "data:") {
			t.Errorf("the file asked for %s", request.URL)
		}
	}
}
