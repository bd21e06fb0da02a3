package fetch

import (
	"errors"
	"net/netip"
	"slices"
)

var (
	errScheme  = errors.New("only https:, data: and ipfs: URIs are read")
	errPrivate = errors.New("it is not a public address")
)

// admit says why an address may not be dialled.
func (r Reader) admit(address netip.Addr, secure bool) error {
	switch address = address.Unmap(); {
	case r.Loopback && address.IsLoopback():
		return nil
	case !isPublic(address):
		return errPrivate
	case !secure:
		return errScheme
	}
	return nil
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// special are the ranges that netip calls global, although they are shared, reserved or tunnels into IPv4.
	special = []string{
		"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24",
		"240.0.0.0/4", "2001::/23", "2001:db8::/32", "2002::/16",
	}
)

func isPublic(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address)) &&
		!slices.ContainsFunc(special, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}
