package deployment

import (
	"strings"
	"testing"
)

func TestVaultKeys(t *testing.T) {
	const address = `"0x708baBc63fd376D359EFF785d58Ae462B5Bea0cc"`
	parse := func(keys string) (File, error) {
		return Parse([]byte(`{"version":1,"chainId":1,"rpcUrls":["https://rpc.example"],"poolManager":` + address +
			`,"vaults":[{"hook":` + address + keys + `}]}`))
	}
	file, err := parse(`,"tickSpacing":200,"oracleApi":"https://api.example/"`)
	if err != nil || file.Vaults[0].TickSpacing != 200 || file.Vaults[0].OracleAPI != "https://api.example" {
		t.Errorf("got %+v, %v", file.Vaults, err)
	}
	for keys, want := range map[string]string{
		`,"tickSpacing":32768`:              "vaults[0].tickSpacing must be at most 32767",
		`,"perk":"PERK"`:                    "vaults[0].perk must be an address",
		`,"oracleApi":"javascript:alert()"`: "vaults[0].oracleApi must be an http",
	} {
		if _, err := parse(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
