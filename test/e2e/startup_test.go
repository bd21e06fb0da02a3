package e2e

import (
	"net/http"
	"strings"
	"testing"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// beforeProgram is a script that runs a statement just before the program starts, with Go's runtime as "this".
func beforeProgram(statement string) string {
	return `Object.defineProperty(window, "Go", {
		set(Go) { window.RealGo = Go },
		get: () => class extends RealGo { run(instance) { ` + statement + `; return super.run(instance) } },
	})`
}

// holdProgram keeps the program from starting until the test calls release().
const holdProgram = `{
	const real = WebAssembly.instantiateStreaming, released = new Promise(resolve => window.release = resolve);
	WebAssembly.instantiateStreaming = (...args) => released.then(() => real(...args));
}`

func TestTheFirstReadLeavesBeforeTheProgramStarts(t *testing.T) {
	const notePosts = `{
		const real = fetch;
		window.posts = [];
		window.fetch = (url, options) => {
			if (options?.method === "POST" && !options.body.includes("eth_getLogs")) posts.push(window.throneBoot?.go._inst ? "program" : "loader");
			return real(url, options);
		};
	}`
	site, _ := proxiedSite(t)
	for route, want := range map[string]string{
		// The directory's second request brings the prices and the profiles of what the first has named.
		"": "loader,program", "#/": "loader,program", "#/t/CROWN": "loader", "#/t/$otter": "loader", "#/t/%24MOON/?from=chat": "loader",
	} {
		tab := site.open(route, deviceScript, notePosts)
		tab.waitFor("live figures", `() => `+feedIsLive)
		if want != "loader" {
			tab.see("Otters hold hands")
		}
		if got := tab.eval(`() => posts.join()`).Str(); got != want {
			t.Errorf("at %q the requests came from %q, want %q", route, got, want)
		}
	}
}

func TestAnEarlyReplyIsUsedOnlyWhileFreshAndForItsOwnRequest(t *testing.T) {
	site, _ := proxiedSite(t)
	for name, c := range map[string]struct{ route, meanwhile string }{
		"a slow start":  {"#/t/CROWN", `device.skip(3000)`},
		"another route": {"#/t/OTTER", `history.replaceState(null, "", "#/t/CROWN")`},
	} {
		t.Run(name, func(t *testing.T) {
			tab := site.open(c.route, deviceScript, beforeProgram(c.meanwhile))
			tab.see("Crown Jewels")
			if requests := tab.eval(`() => device.requestTimes.length`).Int(); requests != 2 {
				t.Errorf("%d requests were made; want the early one and the program's", requests)
			}
		})
	}
}

func TestNothingMovesWhenTheProgramTakesOver(t *testing.T) {
	const boxes = `() => [...document.querySelectorAll(".brand, nav a, .banners > *, main, h1, .lede, form, .skeleton, h2, footer")]
		.filter(e => e.checkVisibility() && e.getBoundingClientRect().top < innerHeight)
		.map(e => e.tagName + "." + e.className + "@" + Math.round(e.getBoundingClientRect().x) + "," + Math.round(e.getBoundingClientRect().y)).join("\n")`
	demo, proxy := proxiedSite(t)
	proxy.Fail(rpcdouble.Hang) // figures would replace what stands in for them
	file := demo.chain.Deployment
	file.RPCURLs = []string{proxy.URL}
	handler := siteHandler(testkit.Must(file.Encode())(t))
	origin := hostSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = strings.TrimPrefix(r.URL.Path, gatewayPrefix)
		handler.ServeHTTP(w, r)
	}))
	for _, c := range []struct {
		route string
		width int
	}{
		{"#/", desktop}, {"#/t/CROWN", phone}, {gatewayPrefix[1:] + "/#/t/CROWN", desktop}, {"#/preview", phone}, {"#/launch", desktop},
		{"#/a", phone}, {"#/vault", phone}, {"#/assay", desktop}, {"#/assay", phone},
	} {
		tab := origin.newTab(deviceScript, holdProgram)
		tab.resize(c.width)
		tab.load(origin.url + c.route)
		tab.see("Demo chain")
		before := tab.eval(boxes).Str()
		tab.eval(`() => release()`)
		tab.waitBoot()
		if after := tab.eval(boxes).Str(); after != before {
			t.Errorf("%s at %d px had\n%s\nand then\n%s", c.route, c.width, before, after)
		}
		testkit.Check(t, tab.page.Close())
	}
}
