package profile

import (
	"errors"
	"fmt"
	"strings"

	"throne/internal/weburl"
	"throne/wasm/text"
)

// A Link is one of a profile's. It is named by where it leads, never by words of its writer's.
type Link struct {
	URL  string `json:"url"`
	Host string `json:"host"`
}

// Path is what follows the host, cut to fit beside it.
func (l Link) Path() string {
	const room = 24
	return text.Safe(strings.TrimSuffix(weburl.Split(l.URL).Path, "/"), room)
}

// ReadLinks returns those of a stored profile's links whose host is beyond doubt, and how many others there are.
func ReadLinks(stored []string) (links []Link, doubtful int) {
	for _, link := range stored {
		// The link is written anew from the host that is shown, so no browser can find another in it.
		// "https://bank.example@thief.example" leads to the thief, and says so.
		if url := weburl.Split(link); url.Scheme == "https" && plainHost(url) {
			links = append(links, Link{rewrite(url), strings.ToLower(url.Host)})
		}
	}
	return links, len(stored) - len(links)
}

// ParseLink reads a link as people type it, such as "x.com/gold", and returns it as it is stored.
func ParseLink(typed string) (string, error) {
	url := weburl.Split(strings.TrimSpace(typed))
	switch {
	case url.Scheme != "" && url.Scheme != "https":
		return "", errors.New("a link must start with https://")
	case url.User != "":
		return "", errors.New("enter a web address with no @ in its host, such as x.com/yourname")
	case !plainHost(url):
		return "", errors.New("enter a web address, such as example.com; a host in another script needs its xn-- form")
	}
	link := rewrite(url)
	if len(link) > maxLink {
		return "", fmt.Errorf("the link has %d characters, and the limit is %d", len(link), maxLink)
	}
	return link, nil
}

func rewrite(url weburl.URL) string {
	return "https://" + strings.ToLower(url.Host) + escapeUnusual(url.Path+url.Query+url.Fragment)
}

// plainHost reports whether a browser takes the host as it is written. It decodes escapes, maps look-alike letters, and
// reads a name that ends in a number as an IP address.
func plainHost(url weburl.URL) bool {
	name, port, _ := strings.Cut(url.Host, ":")
	labels := strings.Split(name, ".")
	for _, label := range labels {
		if label == "" || strings.ContainsFunc(label, func(r rune) bool { return !isLetter(r) && !isDigit(r) && r != '-' }) {
			return false
		}
	}
	return len(labels) > 1 && isLetter(rune(labels[len(labels)-1][0])) && !strings.ContainsFunc(port, func(r rune) bool { return !isDigit(r) })
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
func isDigit(r rune) bool  { return '0' <= r && r <= '9' }

// escapeUnusual percent-encodes spaces, controls, backslashes and all that is beyond ASCII.
func escapeUnusual(s string) string {
	var escaped strings.Builder
	for i := range len(s) {
		if c := s[i]; c <= ' ' || c > '~' || c == '\\' {
			escaped.WriteString(weburl.Escape(s[i : i+1]))
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}
