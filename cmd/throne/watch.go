package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"throne/cmd/throne/httprpc"
	"throne/cmd/throne/internal/watchfile"
	"throne/cmd/throne/internal/webhook"
	"throne/wasm/throne"
	"throne/wasm/throne/watch"
)

const (
	maxWatched  = 100
	minInterval = time.Second
	// webhookVariable keeps a webhook's URL, which is a secret, off the command line.
	webhookVariable = "THRONE_WEBHOOK"
)

func init() { register(newWatchCommand) }

func newWatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch {TICKER... | --all}",
		Short: "Report challenges as they open, turn, near their close and can be finalized",
		Long: `Report challenges as they open, turn, near their close and can be finalized.

It holds no key and sends no transaction. What it has reported is kept in the state file,
so after a restart it reports what it missed. An event may come twice; its id stays the same.
If a reorg undoes what it has reported, it says so and gives the challenge as it now stands.`,
		Example: `  throne watch THRONE GOLD --deployment http://127.0.0.1:8080
  throne watch GOLD --near 6h --webhook https://chat.example/hook
  throne watch GOLD --once --json
  throne watch --all --deployment deployment.json --site https://throne.example`,
	}
	load, asJSON, flags := deploymentFlag(cmd), jsonFlag(cmd), cmd.Flags()
	statePath := flags.String("state", "throne-watch.json", "`FILE` that remembers what was reported")
	webhookURL := flags.String("webhook", "", "also POST each event as JSON to this `URL` (default $"+webhookVariable+")")
	near := flags.Duration("near", time.Hour, "how long before the close of staking to warn")
	interval := flags.Duration("interval", 30*time.Second, "time between reads")
	once := flags.Bool("once", false, "read once and exit, as from cron")

	all := flags.Bool("all", false, "follow every ticker, new ones too")
	site := siteFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *all != (len(args) == 0) || len(args) > maxWatched {
			return fmt.Errorf("name 1 to %d tickers, or pass --all and name none", maxWatched)
		}
		if *interval < minInterval || *near < 0 {
			return errors.New("--interval must be at least 1s, and --near must not be negative")
		}
		symbols, err := parseSymbols(args)
		if err != nil {
			return err
		}
		var s watchSession
		if s.site, err = site(); err != nil {
			return err
		}
		output := "terminal"
		if address := cmp.Or(*webhookURL, os.Getenv(webhookVariable)); address != "" {
			if s.hook, err = webhook.New(address); err != nil {
				return err
			}
			output = s.hook.Name()
		}
		file, err := load()
		if err != nil {
			return err
		}
		if !file.HasThrone() {
			return throne.ErrNotDeployed
		}
		s.watcher = watch.Watcher{Chain: httprpc.NewClient(file), Deployment: &file, Near: uint64(near.Seconds()), Deliver: s.deliver}
		if *all {
			s.stored, s.watcher.State, err = watchfile.OpenAll(*statePath, &file, output)
		} else {
			s.stored, s.watcher.State, err = watchfile.Open(*statePath, &file, output, symbols)
		}
		if err != nil {
			return err
		}
		s.watcher.Save, s.symbols, s.queued = s.stored.Save, symbols, make(chan struct{}, 1)
		s.out, s.asJSON, s.notes = cmd.OutOrStdout(), *asJSON, log.New(cmd.ErrOrStderr(), "", 0)
		if *once {
			return s.once(cmd.Context())
		}
		return s.keepWatching(cmd.Context(), *interval)
	}
	return cmd
}

func parseSymbols(typed []string) (symbols []string, err error) {
	for _, arg := range typed {
		symbol, err := throne.ParseSymbol(arg)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(symbols, symbol) {
			symbols = append(symbols, symbol)
		}
	}
	return symbols, nil
}
