package profile

import (
	"net/url"
	"strings"
	"testing"
)

func TestLinksAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		" x.com/gold\n":                      "https://x.com/gold",
		"HTTPS://Gold.Example/Path?q=1#top":  "https://gold.example/Path?q=1#top",
		"gold.example:8443":                  "https://gold.example:8443",
		"medium.com/@gold":                   "https://medium.com/@gold",
		"de.example/wiki/Gold Münze":         "https://de.example/wiki/Gold%20M%C3%BCnze",
		"xn--mnze-0ra.example":               "https://xn--mnze-0ra.example",
		"http://gold.example":                "must start with https://",
		"javascript:alert(1)":                "enter a web address",
		"@gold":                              "no @ in its host",
		"https://bank.example@thief.example": "no @ in its host",
		"münze.example":                      "xn-- form",
		"gold":                               "enter a web address",
		"a.co/" + strings.Repeat("x", 187):   "https://a.co/xxx",
		"a.co/" + strings.Repeat("x", 188):   "201 characters",
	} {
		got, err := ParseLink(typed)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || (err == nil) != strings.HasPrefix(want, "https://") {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

var storedHosts = map[string]string{
	"https://Gold.example/a":               "gold.example",
	"https://bank.example@thief.example/":  "thief.example",
	`https://bank.example\@thief.example`:  "thief.example",
	"https://gold.example/\u202egnp.exe":   "gold.example",
	`https://thief.example\.bank.example`:  "",
	"https://b\u0430nk.example":            "",
	"https://bank%2eexample.thief.example": "",
	"https://bank.example\t.thief.example": "",
	"https://0x7f.1":                       "",
	"https:///thief.example":               "",
	"javascript://bank.example/%0aalert":   "",
}

func TestAStoredLinkShowsItsRealHostOrNothing(t *testing.T) {
	for stored, want := range storedHosts {
		links, doubtful := ReadLinks([]string{stored})
		if want == "" && (len(links) != 0 || doubtful != 1) || want != "" && (len(links) != 1 || links[0].Host != want) {
			t.Errorf("%q: got %v and %d in doubt, want the host %q", stored, links, doubtful, want)
		}
	}
}

func FuzzReadLinks(f *testing.F) {
	for stored := range storedHosts {
		f.Add(stored)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		links, _ := ReadLinks([]string{stored})
		for _, link := range links {
			// A stray "%" is all that net/url refuses and a browser takes.
			parsed, err := url.Parse(strings.ReplaceAll(link.URL, "%", "%25"))
			if err != nil || parsed.Scheme != "https" || parsed.Host != link.Host || parsed.User != nil {
				t.Errorf("%q is shown as %q, but leads to %v (%v)", stored, link.Host, parsed, err)
			}
		}
	})
}
