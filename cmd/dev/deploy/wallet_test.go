package deploy

import (
	"slices"
	"testing"

	"throne/cmd/dev/toolchain"
)

// No hardware wallet can be had in a test, but Foundry refuses an unknown flag that comes before --help.
func TestFoundryKnowsEachWalletsFlags(t *testing.T) {
	for _, w := range []Wallet{{Account: "a", PasswordFile: "p"}, {Keystore: "k"}, {Ledger: true, HDPath: "m/1"}, {Trezor: true, HDPath: "m/1"}} {
		forge, err := w.Flags()
		if err != nil {
			t.Fatal(err)
		}
		cast, _ := w.castFlags() // fails only as Flags does
		for tool, args := range map[string][]string{"forge": slices.Insert(forge, 0, "script"), "cast": slices.Insert(cast, 0, "wallet", "address")} {
			cmd, err := toolchain.Foundry(t.Context(), tool, append(args, "--help")...)
			if err == nil {
				_, err = toolchain.Output(cmd)
			}
			if err != nil {
				t.Errorf("%+v: %v", w, err)
			}
		}
	}
}
