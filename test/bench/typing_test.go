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

// BenchmarkTyping times each key from the moment it is pressed until a frame shows the changed preview.
func BenchmarkTyping(b *testing.B) {
	browser := startChromium(b)
	link, file := connect(b, devchain.DemoForTest(b), fast)
	site := link.serve(b, staticHost(b, buildThrone(b, file)))
	for _, form := range []struct{ name, route, ready, field, preview string }{
		{"stake", tickerRoute, liveFigures, "#stake", "[data-end=win]"},
		{"trade", tickerRoute, liveFigures, "#trade-pay", "#trade dl"},
		{"calculator", "#/preview", `throneDOM.size()`, "#stake", "[data-end=win]"},
	} {
		tab := visit(b, browser, fast, site+form.route, "window.throneDOM && "+form.ready)
		tab.eval(`field => { const input = document.querySelector(field); input.focus(); input.select() }`, form.field)
		testkit.Check(b, tab.page.InsertText("0.1"))
		testkit.Check(b, proto.EmulationSetCPUThrottlingRate{Rate: slow.cpuSlowdown}.Call(tab.page))
		var keys samples
		for range runs {
			for _, key := range []input.Key{input.Digit2, input.Digit5, input.Backspace, input.Backspace} {
				keys = append(keys, tab.timeKey(key, form.preview))
			}
		}
		tab.leave()
		judge("keystroke, 4x slower CPU, "+form.name, fmt.Sprintf("%s: %.1f frames", keys, keys.median()/frame), "at most 3", keys.median() <= 3*frame)
	}
}

func (t *tab) timeKey(key input.Key, preview string) float64 {
	t.eval(`preview => {
		const before = probe.text(preview);
		const pressed = new Promise(resolve => addEventListener("keydown", event => resolve(event.timeStamp), {once: true}));
		probe.delay = probe.drawn(() => probe.text(preview) !== before).then(async drawn => drawn - await pressed);
	}`, preview)
	time.Sleep(200 * time.Millisecond) // a typist's pace
	testkit.Check(t.b, t.page.Keyboard.Type(key))
	return t.eval(`() => probe.delay`).Num()
}
