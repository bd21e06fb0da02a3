package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/sending"
	"throne/cmd/throne/internal/unsigned"
	"throne/internal/disk"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// transactionOutput is what becomes of a prepared transaction: it is printed, saved for a Safe, or sent.
type transactionOutput struct {
	cmd       *cobra.Command
	keys      *signerChoice
	send, yes bool
	safePath  string
	patience  time.Duration
}

// transactionFlags adds the flags of every command that prepares a transaction.
func transactionFlags(cmd *cobra.Command) *transactionOutput {
	o, flags := &transactionOutput{cmd: cmd, keys: signerFlags(cmd)}, cmd.Flags()
	flags.StringVar(&o.safePath, "safe", "", "also write the calls to this `FILE`, for Safe's Transaction Builder")
	flags.BoolVar(&o.send, "send", false, "sign and send it, with --account, --keystore or --signer, and wait for the receipt")
	flags.BoolVarP(&o.yes, "yes", "y", false, "with --send, do not ask first")
	flags.DurationVar(&o.patience, "timeout", 2*time.Minute, "with --send, how long to wait for each receipt")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case o.send && o.safePath != "":
			return errors.New("a Safe's owners send its file: give only one of --safe and --send")
		case !o.send && (o.yes || o.keys.chosen()):
			return errors.New("nothing is signed without --send: add it, or leave out --yes and the signer")
		case o.send:
			return o.keys.check()
		}
		return nil
	}
	return o
}

func (o *transactionOutput) deliver(client *chain.Client, tx *unsigned.Transaction, asJSON bool) error {
	if o.send {
		return o.signAndSend(client, tx, asJSON)
	}
	if o.safePath != "" {
		if err := disk.Write(o.safePath, tx.SafeFile(time.Now())); err != nil {
			return fmt.Errorf("--safe: %w", err)
		}
	}
	if asJSON {
		return printJSON(o.cmd, tx)
	}
	out := o.cmd.OutOrStdout()
	if err := printTable(out, tx); err != nil {
		return err
	}
	if o.safePath != "" {
		fmt.Fprintf(out, "\nNothing was sent. In the Safe's app, drop %s on the Transaction Builder.\n", o.safePath)
		return nil
	}
	fmt.Fprint(out, "\nNothing was sent. To send it, add --send and a signer, or add your RPC and your signer to:\n\n")
	tx.WriteCommands(out)
	return nil
}

// signAndSend keeps standard output for the JSON, if that was asked for. It is printed once anything has been mined.
func (o *transactionOutput) signAndSend(client *chain.Client, tx *unsigned.Transaction, asJSON bool) error {
	ctx, out := o.cmd.Context(), o.cmd.OutOrStdout()
	if asJSON {
		out = o.cmd.ErrOrStderr()
	}
	key, err := o.keys.open(tx.From)
	if err != nil {
		return err
	}
	if err := printTable(out, tx); err != nil {
		return err
	}
	fmt.Fprintln(out)
	if !o.yes {
		if err = o.confirm(len(tx.Calls)); err == nil {
			err = tx.Recheck(ctx)
		}
		if err != nil {
			return fmt.Errorf("nothing was sent: %w", err)
		}
	}

	steps := tx.Steps()
	courier := sending.Courier{Chain: client, Signer: key, Patience: o.patience, Sent: func(step int, hash common.Hash) {
		o.cmd.PrintErrf("%s: sending %s\n", steps[step].Title, hash)
	}}
	receipts, err := courier.Send(ctx, steps)
	for _, receipt := range receipts {
		fmt.Fprintf(out, "%s Transaction %s is in block %d.\n", receipt.Result, receipt.Hash, receipt.Block)
	}
	if asJSON && len(receipts) > 0 {
		err = errors.Join(err, printJSON(o.cmd, struct {
			*unsigned.Transaction
			Receipts []sending.Receipt `json:"receipts"`
		}{tx, receipts}))
	}
	return err
}

func (o *transactionOutput) confirm(calls int) error {
	o.cmd.PrintErrf("Send %s? [y/N] ", text.Count(calls, "transaction"))
	answer, err := untilInterrupted(o.cmd.Context(), func() (string, error) {
		return bufio.NewReader(io.LimitReader(o.cmd.InOrStdin(), 64)).ReadString('\n')
	})
	switch answer = strings.ToLower(strings.TrimSpace(answer)); {
	case answer == "y" || answer == "yes":
		return nil
	case answer == "" && errors.Is(err, io.EOF):
		o.cmd.PrintErrln()
		return errors.New("nobody answered; a script must pass --yes")
	case err != nil && !errors.Is(err, io.EOF):
		return err
	}
	return errors.New("you did not answer yes")
}
