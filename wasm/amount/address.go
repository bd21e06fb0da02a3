package amount

import (
	"errors"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/text"
)

const addressDigits = 2 * common.AddressLength

// ParseAddress reads an address as people paste it: padded, quoted, with or
// without 0x or an "ethereum:" prefix. Mixed case must match its EIP-55
// checksum; all-lower and all-upper case carry none. The zero address is valid.
func ParseAddress(s string) (common.Address, error) {
	if len(s) > maxInput {
		return common.Address{}, errors.New("that is too long for an address, which is 0x and 40 hex digits")
	}
	typed := strings.Trim(text.Fold(s), "\"'`“”‘ ")
	if typed == "" {
		return common.Address{}, ErrEmpty
	}
	digits := strings.TrimPrefix(typed, "ethereum:")
	prefixed := strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")
	if prefixed {
		digits = digits[2:]
	}
	refuse := func(cause string) (common.Address, error) {
		return common.Address{}, errors.New(quote(typed) + " " + cause)
	}
	stray := []rune(strings.TrimLeft(digits, "0123456789abcdefABCDEF"))
	switch {
	case strings.HasSuffix(strings.ToLower(typed), ".eth"):
		return refuse("is a name, and names are not looked up: paste the 0x address")
	case prefixed && (strings.Contains(digits, "…") || strings.Contains(digits, "..")):
		return refuse("is a shortened address: paste all 40 hex digits")
	case len(stray) > 0 && prefixed:
		return refuse("is not an address: " + strconv.QuoteRune(stray[0]) + " is not a hex digit")
	case len(stray) > 0:
		return refuse("is not an address, which is 0x and 40 hex digits")
	case len(digits) != addressDigits:
		return refuse("has " + strconv.Itoa(len(digits)) + " hex digits, and an address has 40")
	}
	address := common.HexToAddress(digits)
	if digits != strings.ToLower(digits) && digits != strings.ToUpper(digits) && digits != address.Hex()[2:] {
		return refuse("fails its checksum, so it may have a typo: copy the address again")
	}
	return address, nil
}

// ShortAddress writes both ends of the checksummed address: "0x5aAe…eAed".
func ShortAddress(address common.Address) string {
	hex := address.Hex()
	return hex[:6] + "…" + hex[len(hex)-4:]
}
