// Package weburl takes URLs apart and escapes their values, for the site, which cannot afford net/url.
package weburl

import "strings"

// A URL is an address in its parts, none of them decoded.
type URL struct {
	// Scheme is in lower case, and empty if the address names none.
	Scheme string
	// User is the name and password with their "@".
	User string
	// Host includes the port.
	Host string
	// Path starts with its "/", Query with its "?" and Fragment with its "#".
	Path, Query, Fragment string
}

// Split never fails: what it is given without a scheme starts at the host.
func Split(address string) (u URL) {
	address, u.Fragment = cutBefore(address, "#")
	address, u.Query = cutBefore(address, "?")
	if scheme, rest, ok := strings.Cut(address, "://"); ok && !strings.Contains(scheme, "/") {
		u.Scheme, address = strings.ToLower(scheme), rest
	}
	address, u.Path = cutBefore(address, "/")
	host := strings.LastIndexByte(address, '@') + 1
	u.User, u.Host = address[:host], address[host:]
	return u
}

func cutBefore(s, separator string) (before, from string) {
	before, _, _ = strings.Cut(s, separator)
	return before, s[len(before):]
}

func (u URL) String() string {
	rest := u.User + u.Host + u.Path + u.Query + u.Fragment
	if u.Scheme == "" {
		return rest
	}
	return u.Scheme + "://" + rest
}

// Hostname is the host in lower case, without its port.
func (u URL) Hostname() string {
	name := strings.ToLower(u.Host)
	if port := strings.LastIndexByte(name, ':'); port > strings.LastIndexByte(name, ']') {
		return name[:port]
	}
	return name
}

// IsLocal reports whether the host is this device, by one of the two names that the site's policy allows.
func (u URL) IsLocal() bool { return u.Hostname() == "localhost" || u.Hostname() == "127.0.0.1" }

// IsWeb reports whether this is an http or https URL with a host, and holds nothing that a browser
// would rewrite before it read the host: a space, a backslash or a character beyond ASCII.
func (u URL) IsWeb() bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" &&
		!strings.ContainsFunc(u.String(), func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' })
}

// Escape percent-encodes all but RFC 3986's unreserved characters.
func Escape(value string) string {
	const hex = "0123456789ABCDEF"
	var b strings.Builder
	for _, c := range []byte(value) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0 {
			b.WriteByte(c)
		} else {
			b.Write([]byte{'%', hex[c>>4], hex[c&15]})
		}
	}
	return b.String()
}
