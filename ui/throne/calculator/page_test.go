package calculator

import (
	"strings"
	"testing"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/store"
)

func pageHTML(query string) string {
	app, page := kit.NewApp(nil, &store.Memory{}), New(query)
	app.Wire(page)
	return render.HTML(page, app.Wire)
}

const fullSide = "79228162514.264337593543950335"

var edgeScenarios = map[string]string{
	"side=challenger&challenger=0.01&reigning=0.3&own-reigning=0.3&v=1": "your side wins and you are paid 0.301 ETH",

	"v=1":                                   "so nobody loses anything",
	"stake=1wei&v=1":                        "opens with a bond of 0.01 ETH",
	"challenger=0.01&stake=1&v=1":           "No profit, no loss",
	"reigning=" + fullSide + "&stake=1&v=1": "The challenger&#39;s side cannot stake enough",
	"reigning=9&challenger=1&stake=1&v=1":   "No stake by the holder&#39;s side changes the winner",
	"challenger=0.02&stake=0.01&v=1":        "From 0.03 ETH your side loses again",
	"cut=5.01&v=1":                          "fee is at most 5%",
	"volume=1e59&cut=1&v=1":                 "The amount is too large",
	"stake=<script>&v=1":                    "&lt;script&gt;",
	"reigning=1&own-reigning=1&v=1":         "If the holder wins",
	"reigning=1&v=1":                        "Stake 1 ETH + 1 wei",
	"v=9":                                   "Below is an example instead",
}

func TestPageAtTheEdges(t *testing.T) {
	for query, want := range edgeScenarios {
		if html := pageHTML(query); !strings.Contains(html, want) {
			t.Errorf("%s does not say %q", query, want)
		}
	}
}

// FuzzLink checks that any link opens, and that a scenario survives being shared.
func FuzzLink(f *testing.F) {
	for query := range edgeScenarios {
		f.Add(query)
	}
	f.Fuzz(func(t *testing.T, query string) {
		if !strings.Contains(pageHTML(query), "Hypothetical") {
			t.Fatalf("%q lost its label", query)
		}
		if opened, err := readLink(query); err == nil {
			again, err := readLink(strings.TrimPrefix(opened.link(), "#/preview?"))
			if err != nil || again.link() != opened.link() {
				t.Fatalf("%s came back as %s, %v", opened.link(), again.link(), err)
			}
		}
	})
}
