package bench

import (
	"testing"

	"throne/cmd/dev/devchain"
)

// A sweep is a JavaScript function that goes from a page's first view through all that there is, and resolves to the time.
type sweep struct {
	name, route, firstView string
	size                   func(devchain.Crowd) int
	run                    string
}

var sweeps = []sweep{
	{"Tickers", "#/", readyToAct, func(c devchain.Crowd) int { return c.Tickers }, `async tickers => {
		const search = document.querySelector("#search"), last = "T" + (tickers - 1), start = performance.now();
		search.value = last;
		search.dispatchEvent(new Event("input"));
		return await probe.drawn(() => probe.text("#tickers-title") === "Matches" && probe.text(".listing").includes(last)) - start;
	}`},
	{"Reigns", "#/t/THRONE", readyToAct, func(c devchain.Crowd) int { return c.Reigns }, `async reigns => {
		const start = performance.now();
		const file = await new Promise(saved => { URL.createObjectURL = file => (saved(file), "#/t/THRONE"); probe.click("Export the log") });
		const took = performance.now() - start;
		if ((await file.text()).match(/^reign,/gm).length !== reigns) throw new Error("the export lacks reigns");
		return took;
	}`},
	{"Stakers", "#/t/THRONE", readyToAct, func(c devchain.Crowd) int { return c.Stakers }, `async stakers => {
		const start = performance.now();
		probe.click("Live challenge");
		return await probe.drawn(() => probe.text(".era-challenge").replaceAll(",", "").includes("20 of " + stakers)) - start;
	}`},
	{"Assets", "#/assay", `probe.text(".assay-counts")`, func(c devchain.Crowd) int { return c.Assets }, `async assets =>
		await probe.drawn(() => probe.text(".assay-counts dd").replace(",", "") === String(assets)) - await probe.ready`},
}

// BenchmarkScale compares a crowded chain with a tenth of it. The program is cached, so that its download hides nothing.
func BenchmarkScale(b *testing.B) {
	browser := startChromium(b)
	var firstViews, wholes [2]map[string]samples
	sizes := []devchain.Crowd{
		{Tickers: 1000, Reigns: 100, Stakers: 500, Assets: 200},
		{Tickers: 10_000, Reigns: 1000, Stakers: 5000, Assets: 2000},
	}
	if testing.Short() {
		sizes[1] = sizes[0] // the larger is slow to make
	}
	for i, size := range sizes {
		firstViews[i], wholes[i] = map[string]samples{}, map[string]samples{}
		link, file := connect(b, devchain.CrowdForTest(b, size), fast)
		site := link.serve(b, staticHost(b, buildThrone(b, file)))
		link.open.Store(true)
		visit(b, browser, fast, site, readyToAct).leave()
		link.open.Store(false)
		for _, s := range sweeps {
			for run := range times(3) {
				tab := visit(b, browser, fast, site+s.route, s.firstView, "localStorage.clear()")
				firstViews[i][s.name] = append(firstViews[i][s.name], tab.ready)
				if run == 0 { // a sweep is long, and varies little
					wholes[i][s.name] = samples{tab.eval(s.run, s.size(size)).Num()}
				}
				tab.leave()
			}
		}
	}
	for _, s := range sweeps {
		compare(b, s.name+", first view", firstViews[1][s.name], firstViews[0][s.name], 1.5)
		compare(b, s.name+", full sweep", wholes[1][s.name], wholes[0][s.name], 10)
	}
}
