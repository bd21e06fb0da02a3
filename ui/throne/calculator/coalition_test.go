package calculator

import (
	"strings"
	"testing"
)

func TestACoalitionIsModelled(t *testing.T) {
	for query, want := range map[string]string{
		// 9 ETH for an hour, beside 1 ETH for 72 and its first 0.05 for 24 more. A week's fees are 7 ETH.
		"challenger=1&stake=9&goal=10&hours-left=1&volume=100&cut=1&v=1":  ">10.94%<",
		"challenger=1&stake=9&goal=10&hours-left=1&volume=100&cut=1&v=1&": "0.7664 ETH, at worst 0.7664 ETH",

		"challenger=1&coalition-stake=0.5&stake=0.51&v=1": "room for 0.5 ETH more",
		"stake=0.01&goal=0.05&fee=10&v=1":                 ">28%<",
		"stake=0.01&v=1":                                  "you are its organiser",
		"challenger=0.1&v=1":                              "Enter your stake above",
		"challenger=0.1&stake=0.1&fee=10.01&v=1":          "fee is at most 10%",
		"challenger=0.1&stake=0.1&hours-left=1e60&v=1":    "Staking lasts 72 hours",
	} {
		if html := pageHTML(query); !strings.Contains(html, want) {
			t.Errorf("%s does not say %q", query, want)
		}
	}
}
