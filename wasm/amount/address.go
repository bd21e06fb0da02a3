package amount

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/text"
)

const (
	addressDigits = 2 * common.AddressLength
	hexDigits     = "0123456789abcdefABCDEF"
)

// ParseAddress is ParseAddressOn where no chain is at hand, as in a pledge list.
// It accepts an address that is marked for any chain that Throne runs on.
func ParseAddress(s string) (common.Address, error) { return ParseAddressOn(s, 0) }

// ParseAddressOn reads an address as people paste it: padded, quoted, with or
// without 0x, and bare or as a wallet marks it for a chain, which must be chainID.
// Mixed case must match its EIP-55 checksum; all-lower and all-upper case carry
// none. The zero address is valid.
func ParseAddressOn(s string, chainID uint64) (common.Address, error) {
	if len(s) > maxInput {
		return common.Address{}, errors.New("that is too long for an address, which is 0x and 40 hex digits")
	}
	typed := unquote(s)
	if typed == "" {
		return common.Address{}, ErrEmpty
	}
	bare, err := cutChain(typed, chainID)
	if err == nil {
		err = checkAddress(bare)
	}
	if err != nil {
		return common.Address{}, errors.New(quote(typed) + " " + err.Error())
	}
	return common.HexToAddress(bare), nil
}

// MeansAddress tells an address, even a damaged one, from a name such as 0xAlice.
// A field that takes either gives the first kind to ParseAddressOn, whatever comes of it.
func MeansAddress(s string) bool {
	const nearlyAll = 30
	s = unquote(s[:min(len(s), maxInput)])
	digits, prefixed := cutHexPrefix(s[strings.LastIndexByte(s, ':')+1:])
	switch {
	case isENSName(s):
		return false
	case prefixed && (len(digits) >= nearlyAll || strings.Trim(digits, hexDigits+".…") == ""):
		return true
	}
	return slices.ContainsFunc(words(s), func(word string) bool { return countHexDigits(word) >= nearlyAll })
}

// checkAddress returns the end of a sentence that starts with the quoted input.
func checkAddress(bare string) error {
	digits, prefixed := cutHexPrefix(bare)
	stray := []rune(strings.TrimLeft(digits, hexDigits))
	switch {
	case isENSName(bare):
		return errors.New("is a name, and names are not looked up: paste the 0x address")
	case len(stray) > 0 && slices.ContainsFunc(words(bare), common.IsHexAddress):
		return errors.New("has other text beside the address: give the address alone")
	case prefixed && (strings.Contains(digits, "…") || strings.Contains(digits, "..")):
		return errors.New("is a shortened address: paste all 40 hex digits")
	case len(stray) > 0 && prefixed:
		return errors.New("is not an address: " + strconv.QuoteRune(stray[0]) + " is not a hex digit")
	case len(stray) > 0:
		return errors.New("is not an address, which is 0x and 40 hex digits")
	case len(digits) != addressDigits:
		return errors.New("has " + strconv.Itoa(len(digits)) + " hex digits, and an address has 40")
	case digits != strings.ToLower(digits) && digits != strings.ToUpper(digits) && digits != common.HexToAddress(digits).Hex()[2:]:
		return errors.New("fails its checksum, so it may have a typo: copy the address again")
	}
	return nil
}

func unquote(s string) string { return strings.Trim(text.Fold(s), "\"'`“”‘ ") }

func cutHexPrefix(s string) (digits string, found bool) {
	if strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0X") {
		return s[2:], true
	}
	return s, false
}

func isENSName(s string) bool {
	return strings.HasSuffix(strings.ToLower(s), ".eth") && !strings.Contains(s, ":")
}

// words returns the runs of ASCII letters and digits.
func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') })
}

func countHexDigits(word string) (n int) {
	for _, r := range word {
		if strings.ContainsRune(hexDigits, r) {
			n++
		}
	}
	return n
}

// ShortAddress writes both ends of the checksummed address: "0x5aAe…eAed".
func ShortAddress(address common.Address) string {
	hex := address.Hex()
	return hex[:6] + "…" + hex[len(hex)-4:]
}
