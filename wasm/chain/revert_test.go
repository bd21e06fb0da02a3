package chain

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
)

const tooSoon abi.Selector = 0x6fed7d85

func wrap(reason, details []byte) []byte {
	return wrappedError.With(abi.Address(common.Address{1}), abi.Fixed([]byte{1, 2, 3, 4}), abi.Bytes(reason), abi.Bytes(details))
}

func TestSelectorsMatchTheirSignatures(t *testing.T) {
	of := func(signature string) abi.Selector { return abi.SelectorOf(abi.Keccak([]byte(signature)).Bytes()) }
	for signature, want := range map[string]abi.Selector{
		"Error(string)": errorString, "Panic(uint256)": panicCode, "WrappedError(address,bytes4,bytes,bytes)": wrappedError,
		"UnexpectedRevertBytes(bytes)": unexpectedRevert, "ExecutionFailed(uint256,bytes)": executionFailed,
	} {
		if of(signature) != want {
			t.Errorf("%s is %s", signature, of(signature))
		}
	}
	for _, signature := range []string{"HookCallFailed()", "NativeTransferFailed()", "ERC20TransferFailed()"} {
		if commonReasons[of(signature)] == "" {
			t.Errorf("%s has no sentence", signature)
		}
	}
}

func TestRevertsBecomeSentences(t *testing.T) {
	hookFailed := abi.Selector(0xa9e35b2f).With()
	inQuoter := unexpectedRevert.With(abi.Bytes(wrap(tooSoon.With(abi.Uint64(9)), hookFailed)))
	for _, c := range []struct {
		data []byte
		want string
	}{
		{tooSoon.With(), "too soon: wait"},
		{executionFailed.With(abi.Uint64(0), abi.Bytes(inQuoter)), "too soon: wait"},
		{wrap(nil, hookFailed), "the pool's hook refused without a reason: try again in a moment"},
		{errorString.With(abi.String("no\u202e\nway")), "the contract refused, saying “no� way”"},
		{errorString.With(abi.String(strings.Repeat("a", 10_000))), "the contract refused, saying “" + strings.Repeat("a", 159) + "…”"},
		{panicCode.With(abi.Uint64(0x11)), "the contract stopped (a number overflowed): check the amounts and try again"},
		{errorString.With(abi.Uint64(1 << 40)), "the contract refused with error 0x08c379a0: try again in a moment"},
		{wrap(tooSoon.With(), nil)[:40], "the contract refused with error 0x90bfb865: try again in a moment"},
		{[]byte{1}, "the contract refused without a reason: try again in a moment"},
	} {
		if got := (Reasons{tooSoon: "too soon: wait"}).Explain(c.data); got.Error() != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestRevertDataIsFoundInEveryShape(t *testing.T) {
	const none, empty = "none", ""
	for shape, want := range map[string]string{
		`{"code":3,"message":"execution reverted","data":"0x6fed7d85"}`:                                                    "6fed7d85",
		`{"code":3,"message":"execution reverted","data":"0x"}`:                                                            empty,
		`{"code":-32000,"message":"execution reverted"}`:                                                                   empty,
		`{"code":-32603,"message":"Internal JSON-RPC error.","data":{"code":3,"message":"x","data":"0x6fed7d85"}}`:         "6fed7d85",
		`{"code":-32603,"message":"execution reverted: x","data":{"originalError":{"code":3,"data":"0x6fed7d85"}}}`:        "6fed7d85",
		`{"code":-32015,"message":"VM execution error.","data":"Reverted 0x6fed7d85"}`:                                     "6fed7d85",
		`{"code":-32015,"message":"Reverted 0x6fed7d85"}`:                                                                  "6fed7d85",
		`{"code":3,"message":"execution reverted: 0x6fed7d85"}`:                                                            "6fed7d85",
		`{"code":-32000,"message":"bad response: {\"error\":{\"code\":3,\"data\":\"0x6fed7d85\"}} (from upstream)"}`:       "6fed7d85",
		`{"code":-1,"message":"x","data":{"cause":{"error":{"message":"execution reverted","data":"0x6fed7d85"}}}}`:        "6fed7d85",
		`{"code":4001,"message":"User rejected the request.","data":{"data":"0x6fed7d85"}}`:                                none,
		`{"code":-32603,"message":"Internal JSON-RPC error.","data":{"code":-32000,"message":"header not found"}}`:         none,
		`{"code":-32603,"message":"x","data":` + strings.Repeat(`{"data":`, 50) + `"0x6fed7d85"` + strings.Repeat("}", 51): none,
	} {
		var e RPCError
		if err := json.Unmarshal([]byte(shape), &e); err != nil {
			t.Fatal(err)
		}
		got := none
		if revert := e.Revert(); revert != nil {
			got = common.Bytes2Hex(revert.Data)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", shape, got, want)
		}
	}
}

func FuzzExplain(f *testing.F) {
	f.Add(wrap(errorString.With(abi.String("no")), nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r := Explain(data); r.Reason == "" || len(r.Reason) > 1000 || len(r.Data) > len(data) {
			t.Errorf("got %+v", r)
		}
	})
}
