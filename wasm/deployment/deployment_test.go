package deployment

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	someAddress = `"0x708baBc63fd376D359EFF785d58Ae462B5Bea0cc"`
	leastKeys   = `"version": 1, "chainId": 1, "rpcUrls": ["https://rpc.example"], "poolManager": ` + someAddress
)

// with adds keys to the least valid file. A repeated key replaces the earlier one.
func with(keys string) string { return "{" + leastKeys + ", " + keys + "}" }

func TestOptionalPartsMayBeAbsent(t *testing.T) {
	file, err := Parse([]byte("\uFEFF" + with(`"comment": "ours", "registry": null`) + "\r\n"))
	if err != nil || file.HasThrone() || file.IsDemo() || file.Multicall3 != CanonicalMulticall3 || file.Swap != nil || file.Assay != nil {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestEachAddOnIsOptionalAndNeedsTheThrone(t *testing.T) {
	throne := strings.ReplaceAll(`"registry": @, "hook": @, "launcher": @, "lens": @, `, "@", someAddress)
	for keys, want := range map[string][3]bool{
		throne + `"comment": ""`:                      {},
		throne + `"coalitionFactory": ` + someAddress: {true, false, false},
		throne + `"profiles": ` + someAddress:         {false, true, false},
		throne + `"launchAndBuy": ` + someAddress:     {false, false, true},
		`"coalitionFactory": ` + someAddress + `, "profiles": ` + someAddress + `, "launchAndBuy": ` + someAddress: {},
	} {
		file, err := Parse([]byte(with(keys)))
		if got := [3]bool{file.HasCoalitions(), file.HasProfiles(), file.HasLaunchAndBuy()}; err != nil || got != want {
			t.Errorf("%s: got %v, %v", keys, got, err)
		}
	}
}

func TestAFileMayBeSavedAsPowerShellSavesIt(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(with(`"chainName": "Zoë's"`) + "\r\n"))
		if file, err := Parse(saved); err != nil || file.ChainName != "Zoë's" {
			t.Errorf("got %+v, %v", file, err)
		}
	}
}

func TestErrorsNameTheField(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{" \n", "the file is empty"},
		{"<!doctype html>", "found a web page"},
		{"\xff\xfe{\x00", "invalid JSON on line 1"},
		{"{\n\n,}", "invalid JSON on line 3"},
		{"[]", "must hold a JSON object"},
		{with(`"pad": "` + strings.Repeat("x", MaxSize) + `"`), "limit of 256 KiB"},
		{"{}", "version is missing"},
		{with(`"version": 2`), "version is 2, but this release reads only version 1"},
		{with(`"chainId": "4663"`), "chainId must be a whole number"},
		{with(`"chainId": 1.5`), "chainId must be a whole number"},
		{with(`"chainId": 0`), "chainId must not be 0"},
		{with(`"rpcUrls": []`), "rpcUrls must list at least one URL"},
		{with(`"rpcUrls": "https://rpc.example"`), "rpcUrls must be a list"},
		{with(`"rpcUrls": ["https://rpc.example", "wss://rpc.example"]`), "rpcUrls[1] must be an http"},
		{with(`"walletConnectProjectId": "https://dashboard.example/1f"`), "walletConnectProjectId must be the project's id alone"},
		{with(`"walletConnectRelayUrl": "wss://relay.example"`), "walletConnectRelayUrl must be a ws://127.0.0.1 URL"},
		{with(`"explorerUrl": "https://a.example/\"><b>"`), "explorerUrl must be an http"},
		{with(`"poolManager": "0x1234"`), "poolManager must be an address"},
		{with(`"poolManager": "0x` + strings.Repeat("0", 40) + `"`), "poolManager must not be the zero address"},
		{with(`"poolManager": ` + strings.Replace(someAddress, "baB", "BaB", 1)), "poolManager has a wrong checksum"},
		{with(`"registry": ` + someAddress), "hook is missing: give all of"},
		{with(`"coalitionFactory": "0x1234"`), "coalitionFactory must be an address"},
		{with(`"swap": []`), "swap must be an object"},
		{with(`"swap": {"router": ` + someAddress + `}`), "swap.routerLayout is missing"},
		{with(`"swap": {"router": ` + someAddress + `, "routerLayout": "six", "permit2": ` + someAddress + `, "quoter": ` + someAddress + `}`), `swap.routerLayout must be "five-field" or "six-field"`},
		{with(`"vaults": [{}]`), "vaults[0].hook is missing"},
		{with(`"vaults": [{"hook": ` + someAddress + `, "tickSpacing": 32768}]`), "vaults[0].tickSpacing must be at most 32767"},
		{with(`"vaults": [{"hook": ` + someAddress + `, "perk": "PERK"}]`), "vaults[0].perk must be an address"},
		{with(`"vaults": [{"hook": ` + someAddress + `, "oracleApi": "javascript:alert()"}]`), "vaults[0].oracleApi must be an http"},
		{with(`"assay": {"factory": ` + someAddress + `, "tokens": [{"symbol": " "}]}`), "assay.tokens[0].symbol must not be empty"},
		{with(`"codeHashes": {` + someAddress + `: "0x12"}`), "must be a hash"},
		{with(`"codeHashes": {"hook": "0x` + strings.Repeat("1", 64) + `"}`), "codeHashes.hook must be an address"},
	} {
		if _, err := Parse([]byte(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s: got %v, want %q", c.file, err, c.want)
		}
	}
}

func TestABaseURLLosesItsSlash(t *testing.T) {
	file, err := Parse([]byte(with(`"vaults": [{"hook": ` + someAddress + `, "tickSpacing": 200, "oracleApi": "https://api.example/"}]`)))
	if err != nil || file.Vaults[0].TickSpacing != 200 || file.Vaults[0].OracleAPI != "https://api.example" {
		t.Errorf("got %+v, %v", file.Vaults, err)
	}
}

func FuzzWhatParsesEncodesToTheSame(f *testing.F) {
	f.Add(with(`"vaults": [{"hook": ` + someAddress + `}], "assay": {"factory": ` + someAddress + `}`))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse([]byte(text))
		if err != nil {
			return
		}
		first, err := file.Encode()
		if err != nil {
			t.Fatal(err)
		}
		again, _ := Parse(first) // Encode has parsed it
		if second, _ := again.Encode(); string(second) != string(first) {
			t.Errorf("%s became %s", first, second)
		}
	})
}
