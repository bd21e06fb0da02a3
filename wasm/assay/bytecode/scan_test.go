package bytecode

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/wasm/abi"
)

const opPUSH4 = 0x63

func code(spaced string) []byte { return common.FromHex(strings.ReplaceAll(spaced, " ", "")) }

func TestRead(t *testing.T) {
	const balanceOfUI = 0x437a9958
	zeros := strings.Repeat("00", 27)
	for _, c := range []struct {
		name, code         string
		pushed, dispatched bool
	}{
		{"PUSH4", "63 437a9958", true, false},
		{"PUSH4 EQ", "63 437a9958 14", true, true},
		{"PUSH4 DUP EQ", "63 437a9958 81 14", true, true},
		{"two DUPs", "63 437a9958 81 81 14", true, false},
		{"PUSH32", "7f 437a9958" + zeros + "00", true, false},
		{"PUSH32 of something else", "7f 437a9958" + zeros + "01", false, false},
		{"shifted by the optimiser", "63 086f532b 60 e3 1b", true, false},
		{"inside other push data", "65 63437a995814", false, false},
		{"cut short", "63 437a99", false, false},
		{"in the metadata", "00 a1 6c 63437a995814 0008", false, false},
		{"before something unlike metadata", "00 a0 50 63437a995814 0008", true, true},
	} {
		s := Read(code(c.code))
		if s.pushed[balanceOfUI] != c.pushed || s.dispatched[balanceOfUI] != c.dispatched {
			t.Errorf("%s: %+v, want pushed %v and dispatched %v", c.name, s, c.pushed, c.dispatched)
		}
	}
	if !Read(code("5a f4")).Delegates || Read(code("60 f4")).Delegates {
		t.Error("only the instruction DELEGATECALL delegates, not the byte")
	}
}

func table(signatures ...string) (code []byte) {
	for _, signature := range signatures {
		code = append(append(append(code, opPUSH4), crypto.Keccak256([]byte(signature))[:4]...), opEQ)
	}
	return code
}

func TestRole(t *testing.T) {
	v3 := []string{"slot0()", "swap(address,bool,int256,uint160,bytes)"}
	for _, c := range []struct {
		want       Role
		signatures []string
	}{
		{PoolManager, []string{"unlock(bytes)", "settle()", "take(address,address,uint256)"}},
		{"", []string{"unlock(bytes)", "settle()"}},
		{Pool, v3},
		{Pool, []string{"getReserves()", "factory()"}},
		{Custody, []string{"execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)"}},
		{Custody, []string{"executeGeneral(address,bytes)"}},
		{Distributor, []string{"claim(uint256,address,uint256,bytes32[])"}},
		{Distributor, []string{"claim(uint256,address,uint256,uint256,bytes32[])"}},
	} {
		if got, _ := Read(table(c.signatures...)).Role(); got != c.want {
			t.Errorf("%v has role %q, want %q", c.signatures, got, c.want)
		}
	}
	for _, veto := range []string{
		"totalAssets()", "convertToShares(uint256)", "convertToAssets(uint256)", "previewRedeem(uint256)",
		"previewDeposit(uint256)", "pricePerShare()", "getPricePerFullShare()", "latestRoundData()",
	} {
		if got, _ := Read(append(table(v3...), table(veto)...)).Role(); got != "" {
			t.Errorf("a pool with %s keeps the role %q", veto, got)
		}
	}
}

func TestMultiplierReads(t *testing.T) {
	for _, signature := range []string{
		"uiMultiplier()", "balanceOfUI(address)", "totalSupplyUI()", "toUIAmount(uint256)", "fromUIAmount(uint256)",
		"shareEquivalents(address,address)", "safeShareEquivalents(address,address)",
		"positionValue(address,address,address,uint256)",
	} {
		if found := Read(table(signature)).MultiplierReads(); len(found) != 1 || !strings.HasPrefix(signature, found[0].Name+"(") {
			t.Errorf("%s is read as %v", signature, found)
		}
	}
}

func TestForwarder(t *testing.T) {
	target := strings.Repeat("be", 20)
	clone := "363d3d373d3d3d363d73" + target + "5af43d82803e903d91602b57fd5bf3"
	for hex, want := range map[string]string{
		clone:          "EIP-1167",
		clone + "1234": "EIP-1167",
		"365f5f375f5f365f73" + target + "5af43d5f5f3e5f3d91602a57fd5bf3": "ERC-7511",
		"ef0100" + target:     Delegation,
		"6080" + clone:        "",
		clone[:len(clone)-2]:  "",
		"ef0100" + target[2:]: "",
	} {
		if kind, to := Forwarder(code(hex)); kind != want || (to == common.HexToAddress(target)) != (want != "") {
			t.Errorf("Forwarder(%s) = %q, %s; want %q", hex, kind, to, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(code("63 437a9958 14 a1 64 0002"))
	f.Add(code("7f"))
	f.Fuzz(func(t *testing.T, code []byte) {
		s := Read(code)
		Forwarder(code)
		for selector := range s.dispatched {
			if !s.pushed[selector] || !strings.Contains(string(code), string(abi.Selector.With(selector))) {
				t.Fatalf("%s is dispatched but absent", selector)
			}
		}
	})
}
