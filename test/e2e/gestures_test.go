package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"

	"throne/internal/testkit"
)

// patience is how long a condition may take on a busy machine. No test measures speed.
var patience = func() time.Duration {
	if chosen, err := time.ParseDuration(os.Getenv("THRONE_PATIENCE")); err == nil {
		return chosen
	}
	return 90 * time.Second
}()

// finders locate things as a visitor does: by their words, and inside the dialog while one is open.
const finders = `
	const words = node => (node?.innerText ?? node?.textContent ?? "").replace(/\s+/g, " ").trim();
	const reach = (within, selector) => {
		const scopes = within ? [...document.querySelectorAll(within)] : [[...document.querySelectorAll("dialog[open]")].pop() ?? document];
		return scopes.flatMap(scope => [...scope.querySelectorAll(selector)]).filter(e => e.checkVisibility() && !e.disabled);
	};
	const named = (candidates, name, label) =>
		candidates.find(e => name(e) === label) ?? candidates.find(e => name(e).startsWith(label));
	const button = (within, label) =>
		named(reach(within, "button, a, summary, label"), e => e.getAttribute("aria-label") ?? words(e), label);
	const field = label =>
		named(reach("", "input, textarea, select"), e => e.getAttribute("aria-label") ?? words(e.labels[0]), label);
`

// eval runs a JavaScript function, which may use the finders, and awaits its result.
func (b *tab) eval(function string, args ...any) gson.JSON {
	b.t.Helper()
	return testkit.Must(b.try(function, args...))(b.t)
}

func (b *tab) try(function string, args ...any) (gson.JSON, error) {
	page := b.page.Timeout(patience)
	defer page.CancelTimeout()
	result, err := page.Eval(`(...args) => {`+finders+` return (`+function+`)(...args) }`, args...)
	if err != nil {
		return gson.JSON{}, err
	}
	return result.Value, nil
}

// until polls a Go condition.
func (b *tab) until(what string, condition func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(30 * time.Millisecond) {
		b.mu.Lock()
		crashed := len(b.faults) > 0 && strings.HasPrefix(b.faults[0], "panic")
		b.mu.Unlock()
		if crashed || time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// waitFor polls a JavaScript function until it returns true. An error counts as "not yet": the page may be loading.
func (b *tab) waitFor(what, function string, args ...any) {
	b.t.Helper()
	b.until(what, func() bool {
		result, err := b.try(function, args...)
		return err == nil && result.Bool()
	})
}

// text is the visible text of what the selector matches, with all white space reduced to single spaces.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.eval(`selector => [...document.querySelectorAll(selector)].map(words).join(" ")`, selector).Str()
}

// see waits until the page shows each of the texts.
func (b *tab) see(texts ...string) {
	b.t.Helper()
	b.seeIn("body", texts...)
}

func (b *tab) seeIn(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.waitFor(fmt.Sprintf("%q in %s", text, selector),
			`(selector, text) => [...document.querySelectorAll(selector)].some(e => words(e).includes(text))`, selector, text)
	}
}

// seeNo waits until the page no longer shows the text.
func (b *tab) seeNo(text string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf("%q to go", text), `text => !words(document.body).includes(text)`, text)
}

// click waits for an enabled button, link or summary whose words are, or else start with, label.
func (b *tab) click(label string) {
	b.t.Helper()
	b.clickIn("", label)
}

// clickIn clicks with the real pointer. If the page moves under it, the stray click is swallowed and made again.
func (b *tab) clickIn(selector, label string) {
	b.t.Helper()
	const aim = `(within, label) => {
		const target = button(within, label);
		if (!target) return null;
		target.scrollIntoView({block: "center"});
		window.missed = true;
		removeEventListener("click", window.guard, true);
		addEventListener("click", window.guard = event => {
			window.missed = !target.contains(event.target);
			if (missed) event.preventDefault(), event.stopPropagation();
		}, {capture: true, once: true});
		const box = target.getClientRects()[0];
		return {x: box.x + box.width / 2, y: box.y + box.height / 2};
	}`
	b.until(fmt.Sprintf("something to click named %q", label), func() bool {
		point, err := b.try(aim, selector, label)
		if err != nil || point.Nil() {
			return false
		}
		for _, kind := range []proto.InputDispatchMouseEventType{"mousePressed", "mouseReleased"} {
			testkit.Check(b.t, proto.InputDispatchMouseEvent{
				Type: kind, X: point.Get("x").Num(), Y: point.Get("y").Num(), Button: proto.InputMouseButtonLeft, ClickCount: 1,
			}.Call(b.page))
		}
		missed, err := b.try(`() => (removeEventListener("click", window.guard, true), window.missed === true)`)
		return err != nil || !missed.Bool() // an error means that the click left the page
	})
}

// fill replaces the content of the field with that label, as a paste does.
func (b *tab) fill(label, text string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf("a field named %q", label),
		`label => { const f = field(label); f?.focus(); f?.select(); return !!f }`, label)
	if text == "" {
		b.press(input.Backspace)
		return
	}
	testkit.Check(b.t, b.page.InsertText(text))
}

// typeKeys is fill, one character at a time.
func (b *tab) typeKeys(label, text string) {
	b.t.Helper()
	b.fill(label, "")
	for _, character := range text {
		testkit.Check(b.t, b.page.InsertText(string(character)))
	}
}

func (b *tab) press(keys ...input.Key) {
	b.t.Helper()
	testkit.Check(b.t, b.page.Keyboard.Type(keys...))
}

// valueOf is the content of the field with that label.
func (b *tab) valueOf(label string) string {
	b.t.Helper()
	return b.eval(`label => field(label).value`, label).Str()
}

// download clicks a button and returns the name and content of the file that it saves.
func (b *tab) download(label string) (name string, content []byte) {
	b.t.Helper()
	dir := b.t.TempDir()
	wait := b.page.Browser().Timeout(patience).WaitDownload(dir)
	b.click(label)
	file := wait()
	if file == nil {
		b.t.Fatalf("%q saved no file", label)
	}
	return file.SuggestedFilename, testkit.Must(os.ReadFile(filepath.Join(dir, file.GUID)))(b.t)
}
