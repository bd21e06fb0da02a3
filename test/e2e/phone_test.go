package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// A screen is a viewport, with the size of text chosen in the browser's settings: 16 unless changed.
type screen struct{ width, height, text int }

func (b *tab) use(s screen) {
	b.t.Helper()
	testkit.Check(b.t, b.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: s.width, Height: s.height, DeviceScaleFactor: 1}))
	testkit.Check(b.t, proto.PageSetFontSizes{FontSizes: &proto.PageFontSizes{Standard: &s.text}}.Call(b.page))
	b.waitFor("the size of text to change", `size => getComputedStyle(document.documentElement).fontSize === size + "px"`, s.text)
}

// inSight reports whether the first line and the last of an element could both be tapped without scrolling.
func (b *tab) inSight(selector string) bool {
	return b.eval(`selector => {
		const element = document.querySelector(selector), box = element.getBoundingClientRect();
		return [box.top + 3, box.bottom - 3].every(y => element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
	}`, selector).Bool()
}

func TestAReviewOpensWithItsTitleWarningAndConfirmInSight(t *testing.T) {
	t.Parallel()
	tab := demoSite(t).open("#/t/CROWN")
	tab.connect("Carol")
	tab.click("Claim to another address")
	tab.fill("Pay to", devchain.Heir.Hex())
	tab.fill("Your stake", "0.123456789")
	for _, s := range []screen{{320, 568, 16}, {390, 664, 16}, {844, 340, 16}, {360, 640, 24}, {390, 664, 32}} {
		tab.use(s)
		for action, first := range map[string]string{"Stake for the holder": ".sending dt", "Claim ETH fees": ".terms .notice"} {
			tab.click(action)
			tab.waitStage("reviewing")
			for _, selector := range []string{"dialog h2", "dialog .heading button", "#confirm"} {
				if !tab.inSight(selector) {
					t.Errorf("%s on %v: %s is out of sight", action, s, selector)
				}
			}
			if !tab.eval(`selector => {
				const element = document.querySelector(selector), box = element.getBoundingClientRect();
				return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 16));
			}`, first).Bool() {
				t.Errorf("%s on %v does not start with %s", action, s, first)
			}
			tab.keepScreen(action, s)
			tab.closeDialog()
		}
	}
}

func TestLargeTextRunsOffNoPage(t *testing.T) {
	t.Parallel()
	tab := demoSite(t).open("#/")
	tab.connect("Alice")
	for route, loaded := range map[string]string{
		"#/": "Closing soonest", "#/t/CROWN": "Dynasty", "#/preview": "Rounding", "#/launch": "One token opens at", "#/a": "Thrones and fees",
		"#/vault": "The weekly ask", "#/assay/" + devchain.Alice.Hex(): "Chain notes",
	} {
		tab.visit(route)
		if route == "#/preview" {
			tab.click("Try an example")
		}
		tab.see(loaded)
		for _, s := range []screen{{320, 568, 24}, {390, 664, 32}, {900, 700, 32}} {
			tab.use(s)
			for _, problem := range tab.overflows() {
				t.Errorf("%s on %v: %s", route, s, problem)
			}
			tab.keepScreen(loaded, s)
		}
	}
}

// keepScreen is screenshot for the viewport as it stands.
func (b *tab) keepScreen(name string, s screen) {
	if dir := os.Getenv("THRONE_SCREENSHOTS"); dir != "" {
		testkit.Check(b.t, os.MkdirAll(dir, 0o755))
		file := filepath.Join(dir, fmt.Sprintf("%s-%dx%d-text%d.png", strings.Fields(name)[0], s.width, s.height, s.text))
		testkit.Check(b.t, os.WriteFile(file, testkit.Must(b.page.Screenshot(false, nil))(b.t), 0o644))
	}
}
