package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

// A view is a route, brought to its fullest state.
type view struct {
	name, route string
	reach       func(*tab)
}

// views are in the order of one visit: the wallet stays connected from "chooser" on.
var views = []view{
	{"directory", "#/", func(b *tab) { b.see("Otters hold hands") }},
	{"not-found", "#/nowhere", func(*tab) {}},
	{"help", "#/help", func(b *tab) { b.see("Glossary") }},
	{"free-ticker", "#/t/FREE", func(b *tab) { b.see("Nobody has registered") }},
	{"open-ticker", "#/t/THRONE", func(b *tab) { b.fill("Challenger", "0x12"); b.fill("You pay", "0.1"); b.see("Price impact") }},
	{"profile", "#/profile/CROWN", func(b *tab) { b.fill("Link 3", "@crown"); b.see("no @ in its host") }},
	{"calculator", "#/preview?side=reigning&challenger=0.03&reigning=0.01&stake=0.01&v=1", func(b *tab) { b.click("Try an example"); b.see("Rounding dust") }},
	{"launch", "#/launch/M00N", func(b *tab) { b.fill("Name", "Moon again"); b.see("is free") }},
	{"register", "#/launch", func(b *tab) { b.click("Existing token"); b.fill("Token address", "0x12") }},
	{"lookup", "#/a", func(*tab) {}},
	{"assay", "#/assay/" + devchain.Alice.Hex(), func(b *tab) { b.see("checks passed", "Chain notes") }},
	{"assay-agent", "#/assay/agent/1", func(b *tab) { b.see("Not answered", "Chain notes") }},
	{"assay-mandate", "#/assay/mandate", func(b *tab) { b.see("The right figure") }},
	{"assay-contract", "#/assay/contract/" + devchain.PlainVault.Hex(), func(b *tab) { b.see("No multiplier call found", "Chain notes") }},
	{"share", "#/t/CROWN", func(b *tab) { b.click("Share"); b.click("Suggest a stake"); b.clickIn("dialog[open]", "Holder") }},
	{"chooser", "#/t/CROWN", func(b *tab) { b.openWallet() }},
	{"contest", "#/t/CROWN", func(b *tab) {
		b.connect("Alice")
		b.fill("Your stake", "0.05")
		b.click("This reign")
		b.clickIn("#dynasty", "Failed challenge")
		b.see("Export stakers as CSV", "In ETH, since")
	}},
	{"review", "#/t/CROWN", func(b *tab) { b.click("Stake for the challenger"); b.waitStage("reviewing") }},
	{"account", "#/t/CROWN", func(b *tab) { b.openWallet() }},
	{"evidence", "#/t/CROWN", func(b *tab) {
		b.clickIn(".holder", b.text(".holder .stat:first-child .amount:first-child"))
		b.click("Raw reply")
	}},
	{"checks", "#/t/CROWN", func(b *tab) { b.click("Run the checks"); b.seeChecks("Passed", "Passed", "Passed") }},
	{"settings", "#/t/CROWN", func(b *tab) { b.click("RPC settings") }},
	{"holder", "#/t/CROWN", func(b *tab) { b.connect("Carol"); b.see("Your throne") }},
	{"portfolio", "#/a/" + devchain.Alice.Hex(), func(b *tab) { b.see("Read at block") }},
	{"vault", "#/vault", func(b *tab) { b.fill("You tender", "777"); b.fill("You pay", "100"); b.see("Price impact") }},
}

func openWithAxe(t *testing.T, route string) *tab {
	modules := testkit.Must(toolchain.NodeModules(t.Context(), "test"))(t)
	axe := testkit.Must(os.ReadFile(filepath.Join(modules, "axe-core", "axe.min.js")))(t)
	return demoSite(t).open(route, string(axe))
}

func TestTheAccessibilityChecksSeeAPlantedFault(t *testing.T) {
	b := openWithAxe(t, "#/nowhere")
	b.eval(`() => {
		const nameless = document.querySelector("main").appendChild(document.createElement("button"));
		Object.assign(nameless.style, {outline: "none", width: "2000px", height: "30px"});
	}`)
	if axe, width, focus := b.violations(), b.overflows(), b.tabThrough(); len(axe) != 1 || len(width) != 1 || len(focus) != 1 {
		t.Errorf("they found %q, %q and %q", axe, width, focus)
	}
}

func TestEveryViewIsAccessible(t *testing.T) {
	b := openWithAxe(t, "#/")
	titles := map[string]bool{}
	for _, v := range views {
		b.visit(v.route)
		v.reach(b)
		titles[b.eval(`() => document.title`).Str()] = true
		for _, look := range []struct {
			width  int
			scheme string
		}{{narrow, "dark"}, {desktop, "light"}} {
			b.resize(look.width)
			b.setScheme(look.scheme)
			for _, problem := range append(b.violations(), b.overflows()...) {
				t.Errorf("%s, %s at %d px: %s", v.name, look.scheme, look.width, problem)
			}
			b.screenshot(v.name + "-" + look.scheme)
		}
		for _, problem := range b.tabThrough() {
			t.Errorf("%s: %s", v.name, problem)
		}
		if b.eval(`() => !!document.querySelector("dialog[open]")`).Bool() {
			b.press(input.Escape)
			b.waitFor("Escape to close "+v.name, `() => !document.querySelector("dialog[open]")`)
		}
	}
	if len(titles) < 10 {
		t.Errorf("pages share their titles: %v", titles)
	}
}

func TestTheManualIsAccessible(t *testing.T) {
	b := openWithAxe(t, "#/help")
	b.click("the full rules")
	b.waitFor("the rules", `() => Math.abs(document.getElementById("rules").getBoundingClientRect().top) < 50`)
	b.resize(narrow)
	b.keepScreen("manual", screen{narrow, 844, 16})
	b.eval(`() => document.querySelectorAll("article:not(#rules)").forEach(page => page.remove())`) // they are all made alike
	for _, problem := range append(b.violations(), b.overflows()...) {
		t.Error(problem)
	}
	b.click("← Back to Throne")
	b.click("Manual")
	b.see("The manual", "Using the site")
}

func (b *tab) strings(function string) (all []string) {
	b.t.Helper()
	for _, item := range b.eval(function).Arr() {
		all = append(all, item.Str())
	}
	return all
}

// violations runs every rule that axe-core has on by default.
func (b *tab) violations() []string {
	return b.strings(`async () => {
		const {violations, passes} = await axe.run({preload: false, resultTypes: ["violations"]});
		const found = violations.map(v => v.id + " at " + v.nodes.map(n => n.target).slice(0, 3).join("; ") + ": " + v.nodes[0].failureSummary);
		return passes.length ? found : ["axe-core checked nothing"];
	}`)
}

func (b *tab) overflows() []string {
	return b.strings(`() => [document.documentElement, ...document.querySelectorAll("dialog[open], .card, nav")]
		.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => "too wide: " + e.outerHTML.slice(0, 80))`)
}

// tabThrough presses Tab once round the view, and reports the controls that it misses or shows no focus on.
func (b *tab) tabThrough() []string {
	b.t.Helper()
	count := b.eval(`() => {
		const ring = e => e && getComputedStyle(e).outlineStyle !== "none" && parseFloat(getComputedStyle(e).outlineWidth) > 0;
		window.controls = reach("", "a[href], button, input, select, textarea, summary");
		window.ringed = new Set();
		onkeyup = ({target}) => (ring(target) || ring(target.closest(".control, .file"))) && ringed.add(target);
		return controls.length;
	}`).Int()
	for presses := 0; presses < 2*count+10 && !b.eval(`() => controls.every(e => ringed.has(e))`).Bool(); presses += 10 {
		b.press(slices.Repeat([]input.Key{input.Tab}, 10)...)
	}
	return b.strings(`() => controls.filter(e => e.isConnected && !e.disabled && !ringed.has(e)).map(e => "no visible focus on " + e.outerHTML.slice(0, 120))`)
}
