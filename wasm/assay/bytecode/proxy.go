package bytecode

import (
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// forwarders are the codes that do nothing but run another address's code.
var forwarders = [...]struct{ kind, before, after string }{
	{"EIP-1167", "\x36\x3d\x3d\x37\x3d\x3d\x3d\x36\x3d\x73", "\x5a\xf4\x3d\x82\x80\x3e\x90\x3d\x91\x60\x2b\x57\xfd\x5b\xf3"},
	{"ERC-7511", "\x36\x5f\x5f\x37\x5f\x5f\x36\x5f\x73", "\x5a\xf4\x3d\x5f\x5f\x3e\x5f\x3d\x91\x60\x2a\x57\xfd\x5b\xf3"},
	{Delegation, "\xef\x01\x00", ""},
}

// Delegation is the kind of forwarder that is a wallet, with a key, and not a contract.
const Delegation = "EIP-7702"

// Forwarder names the standard by which code forwards every call to target, or is empty.
// The pattern must start the code: further in, it is a clone factory's template. What follows it is
// never reached, and holds the arguments of a clone that has some.
func Forwarder(code []byte) (kind string, target common.Address) {
	for _, f := range forwarders {
		rest, ok := strings.CutPrefix(string(code), f.before)
		if ok && len(rest) >= common.AddressLength && strings.HasPrefix(rest[common.AddressLength:], f.after) {
			return f.kind, common.BytesToAddress([]byte(rest[:common.AddressLength]))
		}
	}
	return "", common.Address{}
}

// IsSafeProxy reports whether the code delegates and answers masterCopy(), as a Safe wallet's proxy does.
// Its implementation is then in storage slot zero.
func (s Scan) IsSafeProxy() bool { return s.Delegates && s.pushed[0xa619486e] }
