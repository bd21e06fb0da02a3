package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// A wall is what a host answers to everything once it shuts a visitor out.
type wall struct {
	status int
	body   string
}

func TestAHostThatShutsTheVisitorOutDoesNotDefeatTheKeptSite(t *testing.T) {
	handler := siteHandler(testkit.Must(devchain.DemoForTest(t).Deployment.Encode())(t))
	for name, prefix := range map[string]string{"own origin": "", "path gateway": gatewayPrefix} {
		t.Run(name, func(t *testing.T) {
			var shut atomic.Pointer[wall]
			tab := hostSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if wall := shut.Load(); wall != nil {
					w.WriteHeader(wall.status)
					_, _ = w.Write([]byte(wall.body))
					return
				}
				w.Header().Set("Clear-Site-Data", `"cache"`)
				http.StripPrefix(prefix, handler).ServeHTTP(w, r)
			})).open(strings.TrimPrefix(prefix+"/#/t/CROWN", "/"))
			tab.waitUntilKept()
			for _, wall := range []wall{{403, "Forbidden"}, {200, "<!doctype html><h1>Sign in</h1>"}, {200, `{"error": "sign in"}`}} {
				shut.Store(&wall)
				tab.reload()
				tab.see("Crown Jewels", "Your stake")
			}
		})
	}
}

func TestTheCalculatorIsSavedOfflineAndLinksToItsSite(t *testing.T) {
	site := hostSite(t, bundle.Handler(siteDir))
	tab := site.open("#/preview")
	tab.waitUntilKept()
	site.server.Close()
	name, content := tab.download("Save the calculator as one file")
	saved := filepath.Join(t.TempDir(), name)
	testkit.Check(t, os.WriteFile(saved, content, 0o644))

	// A release's own copy was saved from no site.
	for path, want := range map[string]struct{ button, start string }{
		saved: {"Copy link", site.url}, filepath.Join(siteDir, bundle.OfflinePage): {"Copy scenario", ""},
	} {
		tab = site.newTab(`navigator.clipboard.writeText = async text => { window.copied = text }`)
		tab.load("file://" + path)
		tab.waitBoot()
		tab.click(want.button)
		tab.see("Copied")
		if copied := tab.eval(`() => copied`).Str(); !strings.HasPrefix(copied, want.start+"#/preview?side=") {
			t.Errorf("%s copied %s", path, copied)
		}
	}
}

func TestSaysWhyTheCalculatorCannotBeSaved(t *testing.T) {
	site := hostSite(t, bundle.Handler(siteDir))
	tab := site.open("#/preview", `delete Navigator.prototype.serviceWorker`)
	site.server.Close()
	tab.click("Save the calculator as one file")
	tab.see("The calculator could not be saved")
}
