package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"throne/cmd/throne/httprpc"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/vault"
)

func init() { register(vaultCommand) }

func vaultCommand() *cobra.Command {
	return commandGroup(&cobra.Command{
		Use:     "vault",
		Short:   "Read a PERK vault",
		Example: "  throne vault status --deployment http://127.0.0.1:8080",
	}, vaultStatusCommand())
}

func vaultStatusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status [HOOK]",
		Short:   "Print a vault's float, burn, book value and next ask",
		Long:    "Print a vault's float, burn, book value and next ask, all from one block.\n\nHOOK picks one of the deployment's vaults by address. The default is the first.",
		Example: "  throne vault status --deployment http://127.0.0.1:8080 --json",
	}
	withArgsOfUse(cmd)
	load, asJSON := deploymentFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := load()
		if err != nil {
			return err
		}
		v, err := vault.Find(&file, strings.Join(args, ""))
		if err != nil {
			return err
		}
		client := httprpc.NewClient(file)
		s, err := v.Read(cmd.Context(), client, common.Address{})
		if err != nil {
			return err
		}
		warnIfStuck(cmd.ErrOrStderr(), client, &file)
		if *asJSON {
			return printJSON(cmd, newVaultStatus(&s))
		}
		return printVault(cmd.OutOrStdout(), &s)
	}
	return cmd
}

// vaultStatus is the output of --json. Amounts are base units, and times Unix seconds.
type vaultStatus struct {
	Version       int            `json:"version"`
	ChainID       uint64         `json:"chainId"`
	Block         uint64         `json:"block"`
	Time          uint64         `json:"time"`
	Hook          common.Address `json:"hook"`
	PERK          common.Address `json:"perk"`
	IMD           common.Address `json:"imd"`
	PoolID        common.Hash    `json:"poolId"`
	GuardedTender bool           `json:"guardedTender"`

	Float         amount.JSON `json:"float"`
	PendingFees   amount.JSON `json:"pendingFees"`
	LifetimeFloat amount.JSON `json:"lifetimeFloat"`
	Burned        amount.JSON `json:"burned"`
	BurnDue       amount.JSON `json:"burnDue"`
	Supply        amount.JSON `json:"supply"`
	BurnedPERK    amount.JSON `json:"burnedPerk"`
	Tendered      amount.JSON `json:"tendered"`
	Circulating   amount.JSON `json:"circulating"`
	BookValue     amount.JSON `json:"bookValue"`
	TenderValue   amount.JSON `json:"tenderValue"`
	Price         amount.JSON `json:"price"`
	PriceToBook   *string     `json:"priceToBook"` // null at zero book value

	Asks        uint64   `json:"asks"`
	LastAsk     uint64   `json:"lastAsk"`
	NextAsk     uint64   `json:"nextAsk"`
	AskBlockers []string `json:"askBlockers"`
	Question    string   `json:"question"`
}

func newVaultStatus(s *vault.Snapshot) vaultStatus {
	status := vaultStatus{
		Version: 1, ChainID: s.Head.ChainID, Block: s.Head.Number, Time: s.Head.Time,
		Hook: s.Market.Pool.Key.Hooks, PERK: s.Market.Token.Address, IMD: s.Market.Money.Address,
		PoolID: s.Market.Pool.Key.ID(), GuardedTender: s.Guarded,

		Float: amount.JSON(s.Float.Value), PendingFees: amount.JSON(s.Pending.Value),
		LifetimeFloat: amount.JSON(s.LifetimeFloat.Value),
		Burned:        amount.JSON(s.Burned.Value), BurnDue: amount.JSON(s.BurnDue.Value),
		Tendered: amount.JSON(s.Tendered.Value), Circulating: amount.JSON(s.Circulating.Value),
		Supply: amount.JSON(s.Supply.Value), BurnedPERK: amount.JSON(s.BurnedPERK()),
		BookValue: amount.JSON(s.BookValue.Value), TenderValue: amount.JSON(s.TenderValue()), Price: amount.JSON(s.Price()),

		Asks: s.Asks, LastAsk: s.LastAsk, NextAsk: s.NextAsk(), AskBlockers: []string{}, Question: s.Question,
	}
	if multiple, defined := s.PriceToBook(); defined {
		status.PriceToBook = &multiple
	}
	for _, blocker := range s.AskBlockers(s.Head.Time) {
		status.AskBlockers = append(status.AskBlockers, blocker.Error())
	}
	return status
}

func printVault(out io.Writer, s *vault.Snapshot) error {
	perk, imd := s.Market.Token, s.Market.Money
	fmt.Fprintf(out, "Vault %s on chain %d\nBlock %d, %s\n\n", s.Market.Pool.Key.Hooks, s.Head.ChainID, s.Head.Number, text.DateTime(s.Head.Time))

	table := newTable(out)
	row := func(label, value string) { fmt.Fprintf(table, "%s\t%s\n", label, value) }
	sum := func(ledger vault.Ledger, asset swap.Asset) {
		row(ledger.Total.Label, asset.Exact(ledger.Total.Value))
		for _, entry := range ledger.Entries {
			row(map[bool]string{false: "  + ", true: "  - "}[entry.Out]+entry.Label, asset.Exact(entry.Value))
		}
	}
	sum(s.FloatLedger(nil), imd)
	row("Pending fees", imd.Exact(s.Pending.Value))
	row("Burned", imd.Exact(s.Burned.Value))
	row("Burn due", imd.Exact(s.BurnDue.Value))
	sum(s.SupplyLedger(), perk)
	row("Book value", imd.Exact(s.BookValue.Value)+" per PERK")
	row("A tender pays", imd.Exact(s.TenderValue())+" per PERK")
	row("Market price", imd.Exact(s.Price())+" per PERK")
	if multiple, defined := s.PriceToBook(); defined {
		row("Price to book", multiple)
	} else {
		row("Price to book", "none, since book value is zero")
	}
	if s.Guarded {
		row("Tender", "with a minimum payout and a deadline")
	} else {
		row("Tender", "without a minimum payout or a deadline")
	}

	row("Asks", s.AskRecord())
	blockers := s.AskBlockers(s.Head.Time)
	if len(blockers) == 0 {
		row("Next ask", "allowed now")
	}
	for _, blocker := range blockers {
		row("Ask blocked", blocker.Error())
	}
	return table.Flush()
}
