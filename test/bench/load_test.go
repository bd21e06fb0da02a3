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
	for file, content := range shipped(b) {
		if name, isProgram := strings.CutSuffix(file, ".wasm.gz"); isProgram {
			target := verdict("at most 1.8 MB, or the build fails", len(content) <= bundle.MaxProgramBytes)
			if testing.Short() {
				target = "none without Zopfli"
			}
			report(b, "The "+name[strings.LastIndex(name, ".")+1:]+" program, gzipped", fmt.Sprint(len(content), " bytes"), target)
		}
	}
}

// timings are those of one kind of visit.
type timings struct{ figures, ready samples }

// loads are the timings of one site.
type loads struct {
	host          http.Handler
	readyWhen     string
	content       samples
	first, repeat timings
	downloaded    int // bytes, by the time it is ready to act
}

func BenchmarkLoad(b *testing.B) {
	browser, chain := startChromium(b), devchain.DemoForTest(b)
	for _, p := range []profile{fast, slow} {
		link, file := connect(b, chain, p)
		throne := loads{host: staticHost(b, buildThrone(b, file)), readyWhen: readyToAct}
		baseline := loads{host: staticHost(b, buildBaseline(b, file)), readyWhen: liveFigures}
		for range times(3) { // in turn, so that a busy moment falls on both
			if ours, theirs := throne.measure(b, browser, link), baseline.measure(b, browser, link); ours != theirs {
				b.Fatalf("the pages differ: ours shows %s, the baseline %s", ours, theirs)
			}
		}
		if p == fast {
			ratio := float64(throne.downloaded) / float64(baseline.downloaded)
			report(b, "Downloaded, first visit", fmt.Sprintf("%d kB | %d kB | %.0fx", throne.downloaded/1000, baseline.downloaded/1000, ratio), "none")
		}
		figuresLimit := map[profile]float64{fast: 1, slow: 0.8}[p]
		compare(b, "First readable content, "+p.name, throne.content, baseline.content, map[profile]float64{slow: 0.6}[p])
		compare(b, "Live figures, first visit, "+p.name, throne.first.figures, baseline.first.figures, figuresLimit)
		compare(b, "Live figures, repeat visit, "+p.name, throne.repeat.figures, baseline.repeat.figures, figuresLimit)
		compare(b, "Ready to act, first visit, "+p.name, throne.first.ready, baseline.first.ready, 0)
		compare(b, "Ready to act, repeat visit, "+p.name, throne.repeat.ready, baseline.repeat.ready, map[profile]float64{fast: 1.2}[p])
	}
}

// measure times a first visit and two repeat visits, and returns the pool id and the block on show.
func (l *loads) measure(b *testing.B, browser *rod.Browser, link *link) (shown string) {
	url := link.serve(b, l.host) + tickerRoute
	timed := func(into *timings) *tab {
		t := visit(b, browser, link.profile, url, l.readyWhen)
		into.figures, into.ready = append(into.figures, t.eval(`() => probe.figures`).Num()), append(into.ready, t.ready)
		return t
	}
	first := timed(&l.first)
	l.content = append(l.content, first.eval(`() => performance.getEntriesByName("first-contentful-paint")[0].startTime`).Num())
	l.downloaded = first.eval(`() => performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)`).Int()
	shown = first.eval(`() => [/0x[0-9a-f]{64}/, /Read at block \d+/].map(figure => figure.exec(probe.text("main"))[0]).join()`).Str()

	link.open.Store(true) // nothing is timed until the third visit
	first.leave()
	visit(b, browser, fast, url, l.readyWhen).leave() // Chromium keeps compiled JavaScript from the second visit on
	link.open.Store(false)
	for range times(2) {
		timed(&l.repeat).leave()
	}
	return shown
}
