package verify

import (
	"strings"
	"testing"

	"throne/ui/kit"
	"throne/wasm/chain"
	"throne/wasm/store"
)

func TestParseURL(t *testing.T) {
	for typed, want := range map[string]string{
		" https://rpc.example/v2/Key?a=b\n":   "https://rpc.example/v2/Key?a=b",
		`"HTTPS://rpc.example"`:               "https://rpc.example",
		"rpc.example/key":                     "https://rpc.example/key",
		"localhost:8545":                      "http://localhost:8545",
		"http://127.0.0.1:8545":               "http://127.0.0.1:8545",
		"http://rpc.example":                  "use an https:// URL",
		"http://localhost.example":            "use an https:// URL",
		"wss://rpc.example":                   "use an https:// URL",
		"https://me:secret@rpc.example":       "browsers do not call",
		"https://":                            "enter the URL",
		"my node":                             "enter the URL",
		"https://" + strings.Repeat("a", 500): "the URL is longer than 500",
	} {
		got, err := parseURL(typed)
		if err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %q (%v), want %s", typed, got, err, want)
		}
	}
}

// page is a Host that knows only its address.
type page struct {
	kit.Host
	url string
}

func (p page) URL() string { return p.url }

func TestASavedRPCIsUsedOnlyWhereStorageIsOurOwn(t *testing.T) {
	const site = "https://site.example"
	for _, c := range []struct{ page, saved, want string }{
		{"https://throne.example/", "https://mine.example", "https://mine.example " + site},
		{"https://throne.example/", "http://mine.example", site},
		{"https://gateway.example/ipfs/bafy/", "https://mine.example", site},
	} {
		app := kit.NewApp(page{url: c.page}, &store.Memory{})
		app.Deployment.RPCURLs = []string{site}
		app.Chain = chain.NewClient(chain.Config{URLs: app.Deployment.RPCURLs})
		if err := store.Save(app.Store, endpointKey, endpointVersion, c.saved); err != nil {
			t.Fatal(err)
		}
		RestoreRPC(app)
		if got := strings.Join(app.Chain.URLs(), " "); got != c.want {
			t.Errorf("%s with %s saved asks %s", c.page, c.saved, got)
		}
		if kept := remember(app, c.saved); kept == app.SharedOrigin() {
			t.Errorf("%s: saved is %t", c.page, kept)
		}
	}
}
