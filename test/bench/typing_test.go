package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

const frame = 1000.0 / 60 // milliseconds

// A form is named by CSS selectors: its element, the field typed in, and a preview that each key changes.
type form struct{ name, route, ready, element, field, preview string }

var forms = []form{
	{"stake", tickerRoute, readyToAct, "#contest .form", "#stake", "[data-end=win]"},
	{"trade", tickerRoute, readyToAct, "#trade", "#trade-pay", "#trade dl"},
	{"calculator", "#/preview", `window.throneDOM?.size()`, ".calculator", "#stake", "[data-end=win]"},
}

// The keys go from the first of these values to the last, and back.
var (
	typedValues = []string{"0.1", "0.12", "0.125"}
	typedKeys   = []input.Key{input.Digit2, input.Digit5, input.Backspace, input.Backspace}
)

// recordForm returns the page that typing.mjs runs in: this one as it stands, and the form's markup for each value.
const recordForm = `async (element, field, values) => {
	const markup = {};
	for (const value of values.toReversed()) {
		Object.assign(document.querySelector(field), {value}).dispatchEvent(new Event("input"));
		await new Promise(requestAnimationFrame);
		const form = document.querySelector(element), copy = form.cloneNode(true);
		copy.querySelectorAll("input").forEach((input, i) => input.setAttribute("value", form.querySelectorAll("input")[i].value));
		markup[value] = copy.innerHTML;
	}
	return "<!doctype html><meta charset=utf-8><meta name=viewport content='width=device-width, initial-scale=1'>" +
		document.querySelector("style").outerHTML + document.querySelector("#app").outerHTML +
		"<script>const RECORDING = " + JSON.stringify({element, field, first: values[0], markup}) + "</script><script type=module src=app.js></script>";
}`

// BenchmarkTyping times each key from the moment it is pressed until a frame shows the changed preview.
func BenchmarkTyping(b *testing.B) {
	browser := startChromium(b)
	link, file := connect(b, devchain.DemoForTest(b), profile{bitsPerSecond: 1e9})
	site := link.serve(b, staticHost(b, buildThrone(b, file)))
	baseline := bundleForProduction(b, "typing.mjs", nil)
	for _, f := range forms {
		tab := visit(b, browser, fast, site+f.route, f.ready)
		tab.eval(`() => navigator.serviceWorker.ready.then(() => {})`)
		baseline["/index.html"] = []byte(tab.eval(recordForm, f.element, f.field, typedValues).Str())
		ours, script, shown := tab.typeIn(f)

		tab = visit(b, browser, fast, link.serve(b, staticHost(b, baseline)), `document.body?.dataset.mounted`)
		theirs, _, theyShow := tab.typeIn(f)
		if shown != theyShow {
			b.Fatalf("the forms differ: ours is\n%s\nand the baseline's\n%s", shown, theyShow)
		}
		compare(b, "Key to frame, "+f.name, ours, theirs, 1.25)
		report(b, "Script for a key, "+f.name, fmt.Sprintf("%s | | ", script), verdict("at most one frame", script.median() <= frame))
	}
}

// typeIn types on a slow CPU, and returns how long each key took, how much of that was script, and what the form showed.
func (t *tab) typeIn(f form) (whole, script samples, shown string) {
	defer t.leave()
	t.eval(`field => { const input = document.querySelector(field); input.focus(); input.setSelectionRange(9, 9) }`, f.field)
	testkit.Check(t.b, proto.EmulationSetCPUThrottlingRate{Rate: slow.cpuSlowdown}.Call(t.page))
	for range times(5) {
		for _, key := range typedKeys {
			t.eval(`preview => { probe.timing = probe.key(preview) }`, f.preview)
			time.Sleep(150 * time.Millisecond) // a typist's pace
			testkit.Check(t.b, t.page.Keyboard.Type(key))
			timing := t.eval(`() => probe.timing`)
			whole, script = append(whole, timing.Get("whole").Num()), append(script, timing.Get("script").Num())
			shown += t.eval(`element => probe.text(element) + [...document.querySelectorAll(element + " *")]
				.map(e => e.tagName + "." + e.classList + "=" + (e.value ?? ""))`, f.element).Str()
		}
	}
	return whole, script, shown
}
