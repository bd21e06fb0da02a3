package pagetest

import (
	"strconv"
	"strings"

	"github.com/vugu/html"
)

// Text is the visible text of the element with that id, or of the whole page for "".
func (tab *Tab) Text(id string) string {
	return locked(tab.browser, func() string {
		return words(find(tab.browser.document.root, func(n *html.Node) bool { return id == "" || attribute(n, "id") == id }))
	})
}

// See waits for each text to be visible.
func (tab *Tab) See(texts ...string) {
	tab.t.Helper()
	tab.SeeIn("", texts...)
}

// SeeIn is See within the element with that id.
func (tab *Tab) SeeIn(id string, texts ...string) {
	tab.t.Helper()
	for _, text := range texts {
		tab.Until(strconv.Quote(text), func() bool { return strings.Contains(tab.Text(id), text) })
	}
}

// SeeNo waits for a text to be gone.
func (tab *Tab) SeeNo(text string) {
	tab.t.Helper()
	tab.Until(strconv.Quote(text)+" to go", func() bool { return !strings.Contains(tab.Text(""), text) })
}

// Enabled reports whether Click would find its target now.
func (tab *Tab) Enabled(label string) bool {
	return locked(tab.browser, func() bool { return tab.enabled(label) != nil })
}

func (tab *Tab) enabled(label string) *html.Node {
	if n := tab.browser.document.button(label); n != nil && !has(n, "disabled") {
		return n
	}
	return nil
}

// Click presses the first button, link or summary whose id or words are label, or else whose words start with it.
func (tab *Tab) Click(label string) {
	tab.t.Helper()
	n := tab.await("something to click named "+strconv.Quote(label), func() *html.Node { return tab.enabled(label) })
	var href, kind string
	var form, details *html.Node
	tab.browser.change(func() {
		href, kind, form, details = attribute(n, "href"), attribute(n, "type"), closest(n, "form"), closest(n, "details")
	})
	switch prevented := tab.dispatch(n, "click", ""); {
	case prevented:
	case strings.HasPrefix(href, "#"):
		tab.Visit(href)
	case is(n, "summary"):
		tab.browser.change(func() { toggle(details) })
		tab.dispatch(details, "toggle", "")
	case is(n, "button") && kind != "button" && form != nil:
		tab.dispatch(form, "submit", "")
	}
}

func toggle(details *html.Node) {
	if has(details, "open") {
		removeAttribute(details, "open")
	} else {
		setAttribute(details, "open", "")
	}
}

// Fill replaces the content of the field with that label, as a paste does.
func (tab *Tab) Fill(label, text string) {
	tab.t.Helper()
	field := tab.field(label)
	tab.browser.change(func() { tab.browser.document.values[field] = text })
	tab.dispatch(field, "input", text)
}

// Enter presses Enter in the field with that label.
func (tab *Tab) Enter(label string) {
	tab.t.Helper()
	field := tab.field(label)
	tab.dispatch(locked(tab.browser, func() *html.Node { return closest(field, "form") }), "submit", "")
}

// Choose opens a file through the input with that label.
func (tab *Tab) Choose(label string, file File) {
	tab.t.Helper()
	tab.browser.change(func() { tab.browser.chosen = file })
	tab.dispatch(tab.field(label), "change", file.Name)
}

// SeeValue waits for the field with that label to hold text.
func (tab *Tab) SeeValue(label, text string) {
	tab.t.Helper()
	tab.Until(strconv.Quote(label)+" to hold "+strconv.Quote(text), func() bool { return tab.Value(label) == text })
}

// Value is the content of the field with that label.
func (tab *Tab) Value(label string) string {
	tab.t.Helper()
	field := tab.field(label)
	return locked(tab.browser, func() string { return tab.browser.document.value(field) })
}

// Download clicks, and returns the file that the page then saves.
func (tab *Tab) Download(label string) File {
	tab.t.Helper()
	b := tab.browser
	b.change(func() { b.downloads = nil })
	tab.Click(label)
	tab.Until("a download", func() bool { return locked(b, func() bool { return len(b.downloads) > 0 }) })
	return locked(b, func() File { return b.downloads[0] })
}

// Clipboard is what was last copied.
func (tab *Tab) Clipboard() string {
	return locked(tab.browser, func() string { return tab.browser.clipboard })
}

// Send confirms each review of the action under way, waits for its success and closes the dialog.
func (tab *Tab) Send() {
	tab.t.Helper()
	for {
		tab.Until("a review or success", func() bool { return tab.Enabled("confirm") || tab.succeeded() })
		if tab.succeeded() {
			tab.Click("Close")
			return
		}
		tab.Click("confirm")
	}
}

func (tab *Tab) succeeded() bool {
	return locked(tab.browser, func() bool {
		return find(tab.browser.document.root, func(n *html.Node) bool { return attribute(n, "data-stage") == "done" }) != nil
	})
}

func (tab *Tab) field(label string) *html.Node {
	tab.t.Helper()
	return tab.await("a field named "+strconv.Quote(label), func() *html.Node { return tab.browser.document.field(label) })
}

func (tab *Tab) await(what string, search func() *html.Node) (found *html.Node) {
	tab.t.Helper()
	tab.Until(what, func() bool {
		found = locked(tab.browser, search)
		return found != nil
	})
	return found
}

func (tab *Tab) dispatch(n *html.Node, eventType, value string) (prevented bool) {
	prevented = tab.browser.dispatch(locked(tab.browser, func() int { return tab.browser.document.ids[n] }), eventType, "", value, false)
	tab.settle()
	return prevented
}
