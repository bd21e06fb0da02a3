package tickerlink

import (
	"strings"
	"testing"

	"throne/wasm/throne/settle"
)

func TestLinksReadBack(t *testing.T) {
	for route, link := range map[string]Link{
		"#/t/GOLD":                                     {},
		"#/t/GOLD?launched=1":                          {Launched: true},
		"#/t/GOLD?challenge=12":                        {Challenge: 12},
		"#/t/GOLD?challenge=12&side=reigning":          {Challenge: 12, Suggests: true, Side: settle.Reigning},
		"#/t/GOLD?challenge=3&side=challenger&stake=1": {Challenge: 3, Suggests: true, Side: settle.Challenger, Stake: "1"},
	} {
		link.Symbol = "GOLD"
		_, query, _ := strings.Cut(route, "?")
		read, err := Read("GOLD", query+"&utm_source=chat&utm_source=again&to=0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
		if link.Route() != route || read != link || err != nil {
			t.Errorf("%s was written as %s and read as %+v (%v)", route, link.Route(), read, err)
		}
	}
}

func TestALinkStaysOnTheMirrorThatMadeIt(t *testing.T) {
	link, page := Link{Symbol: "GOLD", Challenge: 2}, "https://gateway.example/ipfs/cid/index.html?utm=1#/t/GOLD?launched=1"
	if got := link.URL(page); got != "https://gateway.example/ipfs/cid/index.html#/t/GOLD?challenge=2" {
		t.Error(got)
	}
	if got := link.PreviewURL(page); got != "https://gateway.example/ipfs/cid/t/GOLD/?challenge=2" {
		t.Error(got)
	}
}

func TestADoubtfulLinkSuggestsNothing(t *testing.T) {
	for query, cause := range map[string]string{
		"side=challenger&stake=1&stake=10": "“stake” twice",
		"side=challenger&challenge=x":      "“x” in this link is not the number of a challenge",
		"side=challenger&challenge=0":      "not the number of a challenge",
		"side=left&stake=1":                "in this link, ",
		"stake=1":                          "no side",
		"side=challenger&stake=1&v=2":      "newer copy",
		"side=challenger&stake=1&v=":       "cut short",
		strings.Repeat("&", 2001):          "too long",
	} {
		if link, err := Read("GOLD", query); link != (Link{Symbol: "GOLD"}) || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40s was read as %+v (%v)", query, link, err)
		}
	}
}

func TestASuggestionIsForItsOwnChallenge(t *testing.T) {
	named, unnamed := Link{Challenge: 12, Suggests: true}, Link{Suggests: true}
	if !named.Applies(12) || named.Applies(13) || !unnamed.Applies(13) || (Link{Challenge: 12}).Applies(12) {
		t.Error("a suggestion applies to the wrong challenge")
	}
}
