package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"throne/cmd/dev/deploy"
	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
)

func init() { root.AddCommand(newDeployCommand()) }

// A targetFunc makes a target from a command's own flags, once the chain and the paying wallet are known.
type targetFunc func(network deployment.File, sender common.Address) (deploy.Target, error)

func newDeployCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deploy",
		Short: "Deploy the Throne, its add-ons, a vault or the guard; a dry run unless --broadcast",
		Long: `Deploy the Throne's contracts with their add-ons and enter them in the deployment file. See docs/deploy.md.

It is a dry run unless --broadcast is given. After an interruption, the same command sends only what is missing.`,
		Example: `  ./build.sh deploy --rpc-url https://rpc.mainnet.chain.robinhood.com --account throne
  ./build.sh deploy --rpc-url "$RPC" --ledger --demo --broadcast`,
	}
	demo := cmd.Flags().Bool("demo", false, "set MIN_REIGN to 0 and launch THRONE in the registry's own transaction")
	minReign := cmd.Flags().String("min-reign", "7d", "how long a reign is safe from challenges: 7d, 36h, 90m or seconds")
	cmd.MarkFlagsMutuallyExclusive("demo", "min-reign")
	cmd.AddCommand(newDeployCommunityCommand(), newDeployVaultCommand(), deploying(
		&cobra.Command{Use: "guard", Short: "Deploy Assay's guard"},
		func(deployment.File, common.Address) (deploy.Target, error) { return deploy.Guard(), nil }))

	return deploying(cmd, func(_ deployment.File, sender common.Address) (deploy.Target, error) {
		if *demo {
			return deploy.ThroneDemo(sender), nil
		}
		seconds, err := parseReign(*minReign)
		return deploy.Throne(seconds), err
	})
}

func newDeployCommunityCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "community", Short: "Add coalitions, profiles and launch-and-buy to the Throne in the deployment file"}
	return deploying(cmd, func(network deployment.File, _ common.Address) (deploy.Target, error) {
		if !network.HasThrone() {
			return deploy.Target{}, errors.New("the deployment file names no Throne to add to; ./build.sh deploy makes one, with the add-ons")
		}
		return deploy.Community(network.Launcher), nil
	})
}

func newDeployVaultCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "vault",
		Short:   "Deploy a new PERK, its vault and their pool",
		Example: `  ./build.sh deploy vault --rpc-url "$RPC" --account throne --distributor 0x… --broadcast`,
	}
	imd := cmd.Flags().String("imd", "", "the IMD token's `ADDRESS` (default: that of the first vault in the deployment file)")
	distributor := cmd.Flags().String("distributor", "", "the `ADDRESS` that receives a tenth of the PERK (default: the paying wallet)")

	return deploying(cmd, func(network deployment.File, sender common.Address) (deploy.Target, error) {
		if *imd == "" {
			if len(network.Vaults) == 0 || network.Vaults[0].IMD == (common.Address{}) {
				return deploy.Target{}, errors.New("the deployment file names no IMD token; pass --imd")
			}
			*imd = network.Vaults[0].IMD.Hex()
		}
		token, err1 := addressFlag(&network, "imd", *imd)
		receiver, err2 := addressFlag(&network, "distributor", cmp.Or(*distributor, sender.Hex()))
		return deploy.Vault(token, receiver), errors.Join(err1, err2)
	})
}

func parseReign(text string) (uint32, error) {
	span := strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(span, "abcdefghijklmnopqrstuvwxyz ")
	unit, known := map[string]uint64{
		"": 1, "s": 1, "m": 60, "h": 3600, "hour": 3600, "hours": 3600, "d": 86400, "day": 86400, "days": 86400,
	}[strings.TrimSpace(span[len(digits):])]
	count, err := strconv.ParseUint(digits, 10, 32)
	if !known || err != nil || count*unit > math.MaxUint32 {
		return 0, fmt.Errorf("--min-reign is %q; give a whole span below 136 years, such as 7d, 36h or 604800", text)
	}
	return uint32(count * unit), nil
}

type deployFlags struct {
	rpcURL, sender, network, out, records string
	publicRPC                             []string
	wallet                                deploy.Wallet
	broadcast, replace                    bool
}

// deploying gives cmd the flags and the run that all targets share.
func deploying(cmd *cobra.Command, target targetFunc) *cobra.Command {
	var f deployFlags
	flags := cmd.Flags()
	flags.StringVar(&f.rpcURL, "rpc-url", "", "the node to deploy through; never written anywhere (default $ETH_RPC_URL)")
	flags.StringVar(&f.wallet.Account, "account", "", "sign with this keystore of ~/.foundry/keystores")
	flags.StringVar(&f.wallet.Keystore, "keystore", "", "sign with this keystore `FILE`")
	flags.StringVar(&f.wallet.PasswordFile, "password-file", "", "read the keystore's password from `FILE` instead of asking")
	flags.BoolVar(&f.wallet.Ledger, "ledger", false, "sign with a Ledger")
	flags.BoolVar(&f.wallet.Trezor, "trezor", false, "sign with a Trezor")
	flags.StringVar(&f.wallet.HDPath, "hd-path", "", "the hardware wallet's derivation path")
	flags.StringVar(&f.sender, "sender", "", "the wallet's `ADDRESS`; with it a dry run needs no wallet")
	flags.BoolVar(&f.broadcast, "broadcast", false, "send the transactions and write the records")
	flags.BoolVar(&f.replace, "replace", false, "deploy although that gives up an earlier deployment")
	flags.StringVar(&f.network, "deployment", "", "the `FILE` with the chain id and Uniswap's addresses (default public/deployment.json)")
	flags.StringVar(&f.out, "out", "", "write the result to `FILE` (default: update the deployment file)")
	flags.StringSliceVar(&f.publicRPC, "public-rpc-url", nil, "replace the RPC URLs that the file gives to visitors")
	flags.StringVar(&f.records, "records", "", "the `FOLDER` for the journal and Sourcify's inputs (default contracts/broadcast/CHAIN_ID)")

	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), cmd.OutOrStdout(), target) }
	return cmd
}

func (f deployFlags) run(ctx context.Context, log io.Writer, target targetFunc) error {
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	op := deploy.Operation{Send: f.broadcast, Replace: f.replace, Log: log}
	if op.RPCURL = cmp.Or(f.rpcURL, os.Getenv("ETH_RPC_URL")); op.RPCURL == "" {
		return errors.New("pass --rpc-url, or set ETH_RPC_URL")
	}
	source := cmp.Or(callerPath(f.network), filepath.Join(dir, "public", "deployment.json"))
	op.Out = cmp.Or(callerPath(f.out), source)
	if op.Network, err = f.readNetwork(log, source, op.Out); err != nil {
		return err
	}
	op.Records = cmp.Or(callerPath(f.records), filepath.Join(dir, "contracts", "broadcast", strconv.FormatUint(op.Network.ChainID, 10)))
	if op.Sender, op.Wallet, err = f.signer(ctx, &op.Network); err != nil {
		return err
	}
	if op.Target, err = target(op.Network, op.Sender); err != nil {
		return err
	}
	return op.Run(ctx)
}

// readNetwork prefers an earlier run's output, so that what it recorded is neither lost nor deployed again.
func (f deployFlags) readNetwork(log io.Writer, source, out string) (deployment.File, error) {
	if info, err := os.Stat(out); err == nil && info.Size() > 0 && out != source {
		fmt.Fprintf(log, "Going on from %s, and not from %s.\n", out, source)
		source = out
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return deployment.File{}, err
	}
	file, err := deployment.Parse(data)
	if err != nil {
		return file, fmt.Errorf("%s: %w", source, err)
	}
	if len(f.publicRPC) > 0 {
		file.RPCURLs = f.publicRPC
		if _, err := file.Encode(); err != nil {
			return file, fmt.Errorf("--public-rpc-url: %w", err)
		}
	}
	return file, nil
}

func (f deployFlags) signer(ctx context.Context, network *deployment.File) (sender common.Address, forgeFlags []string, err error) {
	f.wallet.Keystore, f.wallet.PasswordFile = callerPath(f.wallet.Keystore), callerPath(f.wallet.PasswordFile)
	forgeFlags, err = f.wallet.Flags()
	if err != nil {
		return sender, nil, err
	}
	if forgeFlags == nil && (f.broadcast || f.sender == "") {
		return sender, nil, errors.New("choose a wallet with --account, --keystore, --ledger or --trezor; a dry run may give just --sender")
	}
	if f.sender != "" {
		if sender, err = addressFlag(network, "sender", f.sender); err != nil || !f.broadcast {
			return sender, forgeFlags, err
		}
	}
	own, err := f.wallet.Address(ctx)
	if err == nil && f.sender != "" && own != sender {
		err = fmt.Errorf("--sender is %s, but the wallet's address is %s", sender, own)
	}
	return own, forgeFlags, err
}

func addressFlag(network *deployment.File, name, value string) (common.Address, error) {
	address, err := network.ParseAddress(value)
	if err != nil {
		return address, fmt.Errorf("--%s: %w", name, err)
	}
	return address, nil
}

// callerPath resolves a path against the folder in which ./build.sh was typed.
func callerPath(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	workDir, _ := os.Getwd() // toolchain.Root has already failed if this does
	return filepath.Join(cmp.Or(os.Getenv("THRONE_CALLER_DIR"), workDir), path)
}
