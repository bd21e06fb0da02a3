package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"throne/cmd/throne/internal/action"
	"throne/cmd/throne/internal/signer"
	"throne/wasm/deployment"
)

const maxPassword = 4 << 10

var bareKey = regexp.MustCompile(`^(0x)?[0-9a-fA-F]{64}$`)

// signerChoice is the flags that name a signer. None takes a key or a password, which a shell's history would keep.
type signerChoice struct {
	cmd                                       *cobra.Command
	account, keystore, passwordFile, external string
	opened                                    *signer.Signer
}

func signerFlags(cmd *cobra.Command) *signerChoice {
	c, flags := &signerChoice{cmd: cmd}, cmd.Flags()
	flags.StringVar(&c.account, "account", "", "sign with the keystore of this `NAME` in ~/.foundry/keystores")
	flags.StringVar(&c.keystore, "keystore", "", "sign with this encrypted keystore `FILE`")
	flags.StringVar(&c.passwordFile, "password-file", "", "`FILE` with the keystore's password, which is otherwise asked for")
	flags.StringVar(&c.external, "signer", "", "have the external signer at this `URL` sign, by eth_signTransaction")
	cmd.MarkFlagsMutuallyExclusive("account", "keystore", "signer")
	cmd.MarkFlagsMutuallyExclusive("password-file", "signer")
	return c
}

func (c *signerChoice) hasKeystore() bool { return c.account+c.keystore != "" }
func (c *signerChoice) chosen() bool      { return c.hasKeystore() || c.external != "" }

func (c *signerChoice) check() error {
	switch {
	case bareKey.MatchString(c.account + c.keystore):
		return errors.New("a key is never a flag: encrypt it with cast wallet import NAME --interactive, and pass --account NAME")
	case !c.chosen():
		return errors.New("name a signer: --account NAME, --keystore FILE or --signer URL")
	}
	return nil
}

// sender is the address that was typed for --from or, without one, the keystore's.
func (c *signerChoice) sender(file *deployment.File, typed string) (common.Address, error) {
	if typed == "" && c.hasKeystore() {
		if err := c.decrypt(); err != nil {
			return common.Address{}, err
		}
		return c.opened.Address, nil
	}
	if typed == "" {
		return common.Address{}, errors.New("pass --from ADDRESS, the account that is to send it")
	}
	from, err := action.ParseSender(file, typed)
	if err != nil {
		return from, fmt.Errorf("--from: %w", err)
	}
	return from, nil
}

// open returns the signer for an account.
func (c *signerChoice) open(from common.Address) (*signer.Signer, error) {
	if c.external != "" {
		return signer.External(c.external, from)
	}
	if err := c.decrypt(); err != nil {
		return nil, err
	}
	if c.opened.Address != from {
		return nil, fmt.Errorf("the keystore is that of %s, and this must be sent from %s: use that account's keystore or, for a Safe, --safe FILE", c.opened.Address, from)
	}
	return c.opened, nil
}

func (c *signerChoice) decrypt() (err error) {
	if c.opened != nil {
		return nil
	}
	path := c.keystore
	if c.account != "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return fmt.Errorf("--account: %w; pass --keystore FILE instead", err)
		}
		path = filepath.Join(home, ".foundry", "keystores", c.account)
	}
	c.opened, err = signer.FromKeystore(path, c.password)
	return err
}

func (c *signerChoice) password() (string, error) {
	if c.passwordFile != "" {
		password, err := readText(c.cmd, c.passwordFile, maxPassword)
		if err != nil {
			return "", fmt.Errorf("--password-file: %w", err)
		}
		return strings.TrimRight(string(password), "\r\n"), nil
	}
	stdin, isFile := c.cmd.InOrStdin().(*os.File)
	if !isFile || !term.IsTerminal(int(stdin.Fd())) {
		return "", errors.New("there is no terminal to ask for the keystore's password: pass --password-file FILE")
	}
	fd := int(stdin.Fd())
	if before, err := term.GetState(fd); err == nil {
		defer func() { _ = term.Restore(fd, before) }() // after Ctrl-C, the echo would stay off
	}
	c.cmd.PrintErr("Password of the keystore: ")
	defer c.cmd.PrintErrln()
	password, err := untilInterrupted(c.cmd.Context(), func() ([]byte, error) { return term.ReadPassword(fd) })
	return string(password), err
}
