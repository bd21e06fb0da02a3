package deploy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/toolchain"
)

// A Wallet signs through Foundry. There is no way to give it a private key, which would end up in a shell's history.
type Wallet struct {
	Account        string // the name of a keystore in ~/.foundry/keystores
	Keystore       string // an absolute path
	PasswordFile   string // an absolute path
	Ledger, Trezor bool
	HDPath         string
}

// Flags returns forge's flags for the wallet, or nil if none is chosen.
func (w Wallet) Flags() ([]string, error) { return w.flags("--mnemonic-derivation-paths=") }

func (w Wallet) castFlags() ([]string, error) { return w.flags("--mnemonic-derivation-path=") }

func (w Wallet) flags(pathFlag string) ([]string, error) {
	var flags []string
	for flag, chosen := range map[string]bool{
		"--account=" + w.Account: w.Account != "", "--keystore=" + w.Keystore: w.Keystore != "", "--ledger": w.Ledger, "--trezor": w.Trezor,
	} {
		if chosen {
			flags = append(flags, flag)
		}
	}
	switch {
	case len(flags) > 1:
		return nil, errors.New("choose one of --account, --keystore, --ledger and --trezor")
	case w.PasswordFile != "" && w.Account+w.Keystore == "":
		return nil, errors.New("--password-file needs --account or --keystore")
	case w.HDPath != "" && !w.Ledger && !w.Trezor:
		return nil, errors.New("--hd-path needs --ledger or --trezor")
	case w.PasswordFile != "":
		flags = append(flags, "--password-file="+w.PasswordFile)
	case w.HDPath != "":
		flags = append(flags, pathFlag+w.HDPath)
	}
	return flags, nil
}

// Address asks the wallet for its address, which may prompt on the terminal.
func (w Wallet) Address(ctx context.Context) (common.Address, error) {
	flags, err := w.castFlags()
	if err != nil {
		return common.Address{}, err
	}
	cmd, err := toolchain.Foundry(ctx, "cast", append([]string{"wallet", "address"}, flags...)...)
	if err != nil {
		return common.Address{}, err
	}
	toolchain.Foreground(cmd)
	cmd.Stdin = os.Stdin
	output, err := toolchain.Output(cmd)
	if err != nil {
		return common.Address{}, fmt.Errorf("cannot open the wallet: %w", err)
	}
	address := string(bytes.TrimSpace(output))
	if address = address[strings.LastIndexByte(address, '\n')+1:]; !common.IsHexAddress(address) {
		return common.Address{}, fmt.Errorf("the wallet gave %q as its address", address)
	}
	return common.HexToAddress(address), nil
}
