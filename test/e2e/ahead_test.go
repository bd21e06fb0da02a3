package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

func TestTheFirstReadDoesNotWaitForThePagesScript(t *testing.T) {
	demo, proxy := proxiedSite(t)
	pageScript, asked := regexp.MustCompile(`app\.\w+\.js$`), make(chan struct{})
	tab := hostSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pageScript.MatchString(r.URL.Path) {
			select {
			case <-asked:
			case <-r.Context().Done():
			}
		}
		demo.server.Config.Handler.ServeHTTP(w, r)
	})).newTab(deviceScript, holdProgram)
	tab.load(tab.site.url + "#/t/CROWN")
	tab.until("the first read", func() bool { return len(proxy.Requests()) > 0 })
	close(asked)
	tab.see("Crown Jewels", "Previews and buttons are still loading")
	if requests := len(proxy.Requests()); requests != 1 {
		t.Errorf("the early figures took %d requests", requests)
	}
}

// holdDeployment holds back the program on a reload, and the loader's deployment.json until the test calls deliver().
// It lists in posts where reads are sent.
const holdDeployment = `if (navigator.serviceWorker.controller) {
	const real = fetch, delivered = new Promise(resolve => window.deliver = resolve);
	window.posts = [];
	window.fetch = (url, options) => {
		if (options?.method === "POST") posts.push(url);
		return url === "deployment.json" ? delivered.then(() => real(url, options)) : real(url, options);
	};
	` + holdProgram + `
}`

func TestARepeatVisitReadsAheadButShowsOnlyWhatTheHostNowNames(t *testing.T) {
	demo, former := proxiedSite(t)
	latter := rpcdouble.Start(t, demo.chain.URL)
	for name, c := range map[string]struct {
		prefix, rpc  string
		guess, posts []string
	}{
		"unchanged":       {"", former.URL, []string{former.URL}, []string{former.URL}},
		"edited":          {"", latter.URL, []string{former.URL}, []string{former.URL, latter.URL}},
		"a shared origin": {gatewayPrefix, latter.URL, []string{latter.URL}, []string{latter.URL}},
	} {
		t.Run(name, func(t *testing.T) {
			var served atomic.Pointer[http.Handler]
			serve := func(rpc string) {
				file := demo.chain.Deployment
				file.RPCURLs = []string{rpc}
				served.Store(new(http.StripPrefix(c.prefix, siteHandler(testkit.Must(file.Encode())(t)))))
			}
			serve(former.URL)
			site := hostSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*served.Load()).ServeHTTP(w, r) }))
			site.url = site.server.URL + c.prefix + "/"
			tab := site.open("#/t/CROWN", deviceScript, holdDeployment)
			tab.waitUntilKept()

			serve(c.rpc)
			tab.eval(`() => { setTimeout(() => location.reload()) }`)
			tab.waitFor("the guess", `want => !!window.throneStencil && posts.join() === want`, strings.Join(c.guess, ","))
			tab.seeNo("Crown Jewels")
			tab.eval(`() => deliver()`)
			tab.see("Crown Jewels", "Previews and buttons are still loading")
			if got, want := tab.eval(`() => posts.join()`).Str(), strings.Join(c.posts, ","); got != want {
				t.Errorf("reads went to %q, want %q", got, want)
			}
		})
	}
}
