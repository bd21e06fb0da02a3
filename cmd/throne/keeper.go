package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"throne/cmd/throne/httprpc"
	"throne/cmd/throne/internal/keeper"
	"throne/cmd/throne/internal/sending"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne"
)

func init() { register(newKeeperCommand) }

// keeperOptions are the flags of throne keeper, as they were typed.
type keeperOptions struct {
	keys                         *signerChoice
	from, statePath, maxGasPrice string
	budgets                      []string
	before, interval, claimEvery time.Duration
	dryRun, once                 bool
}

func newKeeperCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "keeper [TICKER...]",
		Short: "Finalize what is due, claim for a wallet, and defend thrones within a budget",
		Long: `Finalize what is due, claim for a wallet, and defend thrones within a budget.

It signs and sends without asking. It finalizes the challenges of every ticker, or only of those
named, and claims the wallet's stakes and fees. It stakes only for a ticker that --defend gives
a budget: the least that holds the throne, shortly before staking closes, and never more in all
than the budget. It cannot answer a stake made in the last seconds.`,
		Example: `  throne keeper --dry-run --once --from 0x… --deployment http://127.0.0.1:8080
  throne keeper --account keeper --password-file password.txt
  throne keeper GOLD --defend GOLD=0.5 --before 5m --account keeper`,
	}
	o, flags := keeperOptions{keys: signerFlags(cmd)}, cmd.Flags()
	load, asJSON := deploymentFlag(cmd), jsonFlag(cmd)
	flags.StringArrayVar(&o.budgets, "defend", nil, "`TICKER=ETH`: defend a throne with at most this much, over all its challenges (repeatable)")
	flags.DurationVar(&o.before, "before", 10*time.Minute, "how long before the close of staking to defend")
	flags.DurationVar(&o.interval, "interval", 15*time.Second, "time between reads")
	flags.DurationVar(&o.claimEvery, "claim-every", 24*time.Hour, "the least time between two claims of the same fees")
	flags.StringVar(&o.maxGasPrice, "max-gas-price", "10", "the most that it offers for gas, in `GWEI`")
	flags.StringVar(&o.from, "from", "", "the wallet's `ADDRESS`, for --signer or --dry-run")
	flags.StringVar(&o.statePath, "state", "", "`FILE` that remembers what was signed and spent (default one for the wallet, in the user's configuration folder)")
	flags.BoolVar(&o.dryRun, "dry-run", false, "say what it would send, and sign and write nothing")
	flags.BoolVar(&o.once, "once", false, "do what is due and exit, as from cron")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		k, err := o.parse(args)
		if err != nil {
			return err
		}
		file, err := load()
		if err != nil {
			return err
		}
		release, err := o.connect(k, &file)
		if err != nil {
			return err
		}
		defer release()
		k.Report = func(e keeper.Event) {
			if *asJSON {
				_ = json.NewEncoder(cmd.OutOrStdout()).Encode(e) // a log that cannot be written must not stop a defence
			} else {
				fmt.Fprintf(cmd.OutOrStdout(), "%s  %s\n", text.DateTime(e.Time), e.Text)
			}
		}
		if o.dryRun {
			cmd.PrintErrln("This is a dry run: nothing is signed, sent or written.")
		}
		if o.once {
			defer warnIfStuck(cmd.ErrOrStderr(), k.Chain, &file)
			return k.Round(cmd.Context())
		}
		cmd.PrintErrf("Keeping for %s every %s, with its state in %s. Ctrl-C stops.\n", k.Journal.Wallet, o.interval, o.statePath)
		return keepRounds(cmd, k, o.interval)
	}
	return cmd
}

func (o *keeperOptions) parse(tickers []string) (k *keeper.Keeper, err error) {
	if o.interval < minInterval || o.before < 2*o.interval || o.claimEvery < 0 {
		return nil, errors.New("--interval must be at least 1s, --before at least twice that, and --claim-every not negative")
	}
	k = &keeper.Keeper{Before: uint64(o.before.Seconds()), ClaimEvery: uint64(o.claimEvery.Seconds()), Patience: o.interval}
	if k.Tickers, err = parseSymbols(tickers); err != nil {
		return nil, err
	}
	if k.Budgets, err = parseBudgets(o.budgets); err != nil {
		return nil, fmt.Errorf("--defend: %w", err)
	}
	if k.MaxGasPrice, err = amount.Parse(o.maxGasPrice, sending.GweiDecimals, "gwei"); err == nil && k.MaxGasPrice.IsZero() {
		err = errors.New("enter more than zero")
	}
	if err != nil {
		return nil, fmt.Errorf("--max-gas-price: %w", err)
	}
	if !o.dryRun || o.keys.chosen() {
		if err := o.keys.check(); err != nil {
			return nil, fmt.Errorf("%w; a --dry-run needs only --from", err)
		}
	}
	return k, nil
}

func parseBudgets(typed []string) (map[string]uint256.Int, error) {
	budgets := map[string]uint256.Int{}
	for _, pair := range typed {
		ticker, ether, found := strings.Cut(pair, "=")
		if !found {
			return nil, errors.New("write a ticker and its budget in ETH, such as GOLD=0.5")
		}
		symbol, err := throne.ParseSymbol(ticker)
		if err != nil {
			return nil, err
		}
		if _, twice := budgets[symbol]; twice {
			return nil, fmt.Errorf("%s has two budgets: give one", symbol)
		}
		if budgets[symbol], err = amount.ParseETH(ether); err != nil {
			return nil, fmt.Errorf("the budget of %s: %w", symbol, err)
		}
	}
	return budgets, nil
}

// connect gives the keeper its chain, its signer and its journal.
func (o *keeperOptions) connect(k *keeper.Keeper, file *deployment.File) (release func(), err error) {
	if !file.HasThrone() {
		return nil, throne.ErrNotDeployed
	}
	k.Chain, k.Deployment = httprpc.NewClient(*file), file
	wallet, err := o.keys.sender(file, o.from)
	if err != nil {
		return nil, err
	}
	if o.statePath == "" { // not in the working folder: started from another, the keeper would forget what it has spent
		folder, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("%w: pass --state FILE", err)
		}
		o.statePath = filepath.Join(folder, "throne", fmt.Sprintf("keeper-%d-%x-%s.json", file.ChainID, file.Registry[:4], wallet))
	}
	if o.dryRun {
		k.Journal, err = keeper.ReadJournal(o.statePath, file, wallet)
		return func() {}, err
	}
	if k.Signer, err = o.keys.open(wallet); err != nil {
		return nil, err
	}
	k.Journal, release, err = keeper.OpenJournal(o.statePath, file, wallet)
	return release, err
}

// keepRounds outlasts every failure but a ticker that does not exist.
func keepRounds(cmd *cobra.Command, k *keeper.Keeper, interval time.Duration) error {
	ctx := cmd.Context()
	for stuck := false; ; {
		start := time.Now()
		err := k.Round(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, keeper.ErrUnknownTicker):
			return err
		case err != nil:
			cmd.PrintErrf("throne: %v; trying again\n", err)
		}
		warning := stuckWarning(k.Chain, k.Deployment)
		if warning != "" && !stuck {
			cmd.PrintErrln("throne:", warning)
		}
		if stuck = warning != ""; (chain.SystemTimer{}).Sleep(ctx, interval-time.Since(start)) != nil {
			return nil
		}
	}
}
