package amount

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// homeChains are those that Throne runs on: Robinhood Chain, its testnet and the demo.
var homeChains = []uint64{4663, 46630, 31337}

// shortNames are the EIP-3770 prefixes with which Safe copies an address.
var shortNames = map[string]uint64{"robinhood": 4663, "robinhood-testnet": 46630, "eth": 1}

// cutChain removes what marks an address for a chain: "robinhood:ADDRESS" (EIP-3770),
// "ethereum:ADDRESS@4663" (EIP-681, in QR codes) or "eip155:4663:ADDRESS" (CAIP-10).
// Another chain's is refused, because a contract wallet there need not exist here.
// Its errors end a sentence that starts with the quoted input.
func cutChain(typed string, chainID uint64) (bare string, err error) {
	prefix, bare, found := strings.Cut(typed, ":")
	if !found || strings.HasPrefix(bare, "/") || strings.Contains(prefix, " ") {
		return typed, nil
	}
	id := ""
	switch prefix = strings.ToLower(prefix); prefix {
	case "ethereum":
		bare, _, _ = strings.Cut(strings.TrimPrefix(bare, "pay-"), "?")
		if strings.Contains(bare, "/") { // its first address is the token's, not the payee's
			return "", errors.New("is a request to call a contract: give the wallet's address alone")
		}
		if bare, id, found = strings.Cut(bare, "@"); !found {
			return bare, nil
		}
	case "eip155":
		id, bare, _ = strings.Cut(bare, ":")
	default:
		if !isOn(shortNames[prefix], chainID) {
			return "", errors.New("has the prefix " + quote(prefix+":") + ", which is not this chain's" + checkTheWallet)
		}
		return bare, nil
	}

	switch marked, err := parseChainID(id); {
	case err != nil:
		return "", errors.New("names its chain as " + quote(id) + ", which is not a number")
	case !isOn(marked, chainID):
		return "", errors.New("is for chain " + strconv.FormatUint(marked, 10) + ", not this one" + checkTheWallet)
	}
	return bare, nil
}

const checkTheWallet = ": if the same address is right here too, give it alone"

func isOn(marked, chainID uint64) bool {
	if chainID == 0 {
		return slices.Contains(homeChains, marked)
	}
	return marked == chainID
}

// parseChainID also reads hex, which wallets write although the standard asks for decimal.
func parseChainID(id string) (uint64, error) {
	if digits, hex := cutHexPrefix(id); hex {
		return strconv.ParseUint(digits, 16, 64)
	}
	return strconv.ParseUint(id, 10, 64)
}
