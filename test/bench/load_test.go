package bench

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/go-rod/rod"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
)

const tickerRoute = "#/t/CROWN"

func BenchmarkSize(b *testing.B) {
	file := devchain.DemoForTest(b).Deployment
	for name, content := range buildThrone(b, file) {
		if strings.HasSuffix(name, ".wasm.gz") {
			judge("program, gzipped", fmt.Sprint(len(content), " bytes"), fmt.Sprint("at most ", bundle.MaxProgramBytes), len(content) <= bundle.MaxProgramBytes)
		}
	}
}

// loads are the timings of one site.
type loads struct {
	content, first, repeat samples
	downloaded             int // bytes, by the first live figures
}

func BenchmarkLoad(b *testing.B) {
	browser, chain := startChromium(b), devchain.DemoForTest(b)
	for _, p := range []profile{fast, slow} {
		link, file := connect(b, chain, p)
		throneHost, baselineHost := staticHost(b, buildThrone(b, file)), staticHost(b, buildBaseline(b, file))
		var throne, baseline loads
		for range runs { // in turn, so that a busy moment falls on both
			ours, theirs := throne.measure(b, browser, link, throneHost), baseline.measure(b, browser, link, baselineHost)
			if ours != theirs {
				b.Fatalf("the pages differ: ours shows %s, the baseline %s", ours, theirs)
			}
		}
		note("downloaded, "+p.name, fmt.Sprintf("%d bytes against %d", throne.downloaded, baseline.downloaded))
		compare("first readable content, "+p.name, throne.content, baseline.content, map[profile]float64{slow: 0.6}[p])
		compare("live figures, first visit, "+p.name, throne.first, baseline.first, map[profile]float64{fast: 3}[p])
		compare("live figures, repeat visit, "+p.name, throne.repeat, baseline.repeat, 1)
	}
}

// measure times a first visit and a repeat visit, and returns the pool id and the block on show.
func (l *loads) measure(b *testing.B, browser *rod.Browser, link *link, host http.Handler) (shown string) {
	url := link.serve(b, host) + tickerRoute
	first := visit(b, browser, link.profile, url, liveFigures)
	l.first = append(l.first, first.ready)
	l.content = append(l.content, first.eval(`() => performance.getEntriesByName("first-contentful-paint")[0].startTime`).Num())
	l.downloaded = first.eval(`() => performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)`).Int()
	shown = first.eval(`() => [/0x[0-9a-f]{64}/, /Read at block \d+/].map(figure => figure.exec(probe.text("main"))[0]).join()`).Str()
	first.leave()

	visit(b, browser, link.profile, url, liveFigures).leave() // Chromium keeps compiled JavaScript from the second visit on
	repeat := visit(b, browser, link.profile, url, liveFigures)
	l.repeat = append(l.repeat, repeat.ready)
	repeat.leave()
	return shown
}
