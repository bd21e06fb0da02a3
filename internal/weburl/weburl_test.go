package weburl

import (
	"net/url"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for address, want := range map[string]URL{
		"https://rpc.example":                   {Scheme: "https", Host: "rpc.example"},
		"HTTP://me:p@ss@rpc.example:8545/v2/k":  {Scheme: "http", User: "me:p@ss@", Host: "rpc.example:8545", Path: "/v2/k"},
		"https://rpc.example?key=a/b@c#/t/GOLD": {Scheme: "https", Host: "rpc.example", Query: "?key=a/b@c", Fragment: "#/t/GOLD"},
		"https://site.example#/ipfs/x?y":        {Scheme: "https", Host: "site.example", Fragment: "#/ipfs/x?y"},
		"rpc.example/via/https://other.example": {Host: "rpc.example", Path: "/via/https://other.example"},
		"file:///home/throne.html":              {Scheme: "file", Path: "/home/throne.html"},
		"":                                      {},
	} {
		if got := Split(address); got != want || !strings.EqualFold(got.String(), address) {
			t.Errorf("Split(%q) = %#v", address, got)
		}
	}
}

func TestHostname(t *testing.T) {
	for host, want := range map[string]string{"LocalHost:8545": "localhost", "a.example": "a.example", "[::1]:80": "[::1]", "[::1]": "[::1]", ":80": ""} {
		if got := (URL{Host: host}).Hostname(); got != want {
			t.Errorf("%s is named %q", host, got)
		}
	}
}

func TestIsWeb(t *testing.T) {
	for address, want := range map[string]bool{
		"https://a.example/x?y#z": true, "http://127.0.0.1:8545": true,
		"a.example": false, "wss://a.example": false, "javascript://a.example": false, "https:///x": false, "https://:80": false,
		"https://me@": false, "https://a.example/a b": false, `https://a.example\@b.example`: false, "https://ä.example": false,
	} {
		if Split(address).IsWeb() != want {
			t.Errorf("%s: want %t", address, want)
		}
	}
}

func TestEscapeAgreesWithTheStandardLibrary(t *testing.T) {
	for c := range 256 {
		value := string([]byte{'a', byte(c)})
		if got, want := Escape(value), strings.ReplaceAll(url.QueryEscape(value), "+", "%20"); got != want {
			t.Errorf("Escape(%q) = %s, want %s", value, got, want)
		}
	}
}
