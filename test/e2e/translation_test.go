package e2e

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
)

// translator is a stand-in for a browser's, which needs a server. Like Chrome's, it swaps each text node for two <font>
// elements, spares what says translate="no", and comes back for new text. Its language puts "~" after every word,
// writes a decimal point as a comma, and has a word for CROWN.
const translator = `() => {
	const pass = () => {
		const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
		while (walker.nextNode()) texts.push(walker.currentNode);
		for (const text of texts.filter(t => t.data.trim() && t.parentElement.translate && !t.parentElement.closest("font"))) {
			const outer = document.createElement("font");
			outer.appendChild(document.createElement("font")).textContent =
				text.data.replace(/(\d)\.(\d)/g, "$1,$2").replaceAll("CROWN", "KRONE").replace(/[a-z]\b/gi, "$&~");
			text.replaceWith(outer);
		}
	};
	pass();
	new MutationObserver(() => setTimeout(pass)).observe(document.body, {subtree: true, childList: true});
}`

func TestATranslatedPageSaysWhatTheOriginalDoes(t *testing.T) {
	site := demoSite(t)
	original, translated := site.open("#/t/CROWN", deviceScript), site.open("#/t/CROWN", deviceScript)
	translated.see("Your stake")
	translated.eval(translator)

	// Apart from the marks, the translation differs only if a figure was translated or a text was left behind.
	agree := func(step, selector, prose string) {
		t.Helper()
		original.seeIn(selector, strings.ReplaceAll(prose, "~", ""))
		translated.seeIn(selector, prose)
		translated.until("the pages to agree after "+step, func() bool {
			return strings.ReplaceAll(translated.text(selector), "~", "") == original.text(selector)
		})
		if text := translated.text(selector); strings.Contains(text, "ETH~") || strings.Contains(text, "CROWN~") {
			t.Errorf("after %s a symbol is translated: %s", step, text)
		}
	}
	both := func(script string, args ...any) {
		original.eval(script, args...)
		translated.eval(script, args...)
	}
	const typeIn = `(id, value) => Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event("input"))`

	agree("loading", "main", "Under~ challenge~")
	both(typeIn, "stake", "0.01")
	agree("typing", "#contest", "Read~ as~ 0.01 ETH")
	both(typeIn, "stake", "5")
	both(`() => document.querySelectorAll("#contest .choice button")[1].click()`)
	agree("changing sides", "#contest", "Stake~ for~ the~ holder~")
	both(typeIn, "stake", "")
	both(typeIn, "trade-pay", "0.5")
	agree("a quote", "main", "Exactly~ 0.5 ETH")
	both(`route => { location.hash = route }`, "#/a/"+devchain.Deployer.Hex())
	agree("another page", "main", "THRONE")

	if held, want := translated.eval(`() => throneDOM.size()`).Int(), original.eval(`() => throneDOM.size()`).Int(); held != want {
		t.Errorf("the translated page holds %d nodes, the original %d", held, want)
	}
}
