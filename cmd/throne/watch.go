package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"throne/cmd/throne/httprpc"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/watch"
)

const (
	maxWatched  = 100
	minInterval = time.Second
)

func init() { register(newWatchCommand) }

func newWatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch TICKER...",
		Short: "Report challenges as they open, turn, near their close and can be finalized",
		Long: `Report challenges as they open, turn, near their close and can be finalized.

It holds no key and sends no transaction. What it has reported is kept in the state file,
so after a restart it reports what it missed. An event may come twice; its id stays the same.`,
		Example: `  throne watch THRONE GOLD --deployment http://127.0.0.1:8080
  throne watch GOLD --near 6h --webhook https://chat.example/hook
  throne watch GOLD --once --json`,
		Args: cobra.RangeArgs(1, maxWatched),
	}
	load, asJSON, flags := deploymentFlag(cmd), jsonFlag(cmd), cmd.Flags()
	statePath := flags.String("state", "throne-watch.json", "`FILE` that remembers what was reported")
	webhook := flags.String("webhook", "", "also POST each event as JSON to this `URL` (default $"+webhookVariable+")")
	near := flags.Duration("near", time.Hour, "how long before the close of staking to warn")
	interval := flags.Duration("interval", 30*time.Second, "time between reads")
	once := flags.Bool("once", false, "read once and exit, as from cron")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *interval < minInterval || *near < 0 {
			return errors.New("--interval must be at least 1s, and --near must not be negative")
		}
		symbols, err := parseSymbols(args)
		if err != nil {
			return err
		}
		post, err := newWebhook(*webhook)
		if err != nil {
			return err
		}
		file, err := load()
		if err != nil {
			return err
		}
		stored := watchState{*statePath, &file, symbols}
		state, err := stored.open()
		if err != nil {
			return err
		}
		w := &watch.Watcher{
			Chain: httprpc.NewClient(file), Deployment: &file, State: state, Near: uint64(near.Seconds()),
			Save: stored.save,
			Deliver: func(ctx context.Context, e watch.Event) error {
				if err := post(ctx, e); err != nil {
					return err
				}
				if *asJSON {
					return json.NewEncoder(cmd.OutOrStdout()).Encode(e)
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s  %s\n", text.DateTime(e.Time), e.Text)
				return err
			},
		}
		if *once {
			return w.CatchUp(cmd.Context(), symbols)
		}
		return keepWatching(cmd, w, symbols, *interval)
	}
	return cmd
}

// keepWatching outlasts every failure but a ticker that does not exist.
func keepWatching(cmd *cobra.Command, w *watch.Watcher, symbols []string, interval time.Duration) error {
	fmt.Fprintf(cmd.ErrOrStderr(), "Watching %s every %s. Ctrl-C stops.\n", text.Count(len(symbols), "ticker"), interval)
	for ctx := cmd.Context(); ; {
		err := w.Poll(ctx, symbols)
		if _, unknown := errors.AsType[*watch.UnknownError](err); unknown {
			return err
		}
		if err != nil && ctx.Err() == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "throne: %v; trying again in %s\n", err, interval)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(interval):
		}
	}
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
