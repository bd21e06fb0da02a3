package weburl

import "testing"

func TestUnescape(t *testing.T) {
	for escaped, want := range map[string]string{
		Escape("$ é/%20"): "$ é/%20", "a%2fb%20": "a/b ", "100%": "100%", "%2": "%2", "%zz%+1": "%zz%+1", "%ff": "\ufffd", "a+b": "a+b",
	} {
		if got := Unescape(escaped); got != want {
			t.Errorf("%s is %q, want %q", escaped, got, want)
		}
	}
}
