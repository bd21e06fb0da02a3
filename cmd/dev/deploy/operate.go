package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
	"throne/wasm/amount"
	"throne/wasm/deployment"
)

// An Operation is a job with the checks and records that a real chain calls for.
type Operation struct {
	Job
	Network deployment.File // the chain that is meant, and what already stands on it
	Out     string          // where the deployment file goes
	Records string          // a folder for the journal and for Sourcify's inputs
	Send    bool            // false is a dry run, which signs and writes nothing
	Replace bool            // go on although that gives up an earlier deployment
	Log     io.Writer
}

// Run checks the chain, simulates the script and, if asked to, sends what is missing and writes the records.
func (o Operation) Run(ctx context.Context) error {
	node, err := dial(ctx, o.RPCURL)
	if err != nil {
		return err
	}
	defer node.close()
	if err := o.checkChain(ctx, node); err != nil {
		return err
	}
	toolchain.Progress("Mining the addresses and simulating")
	plan, err := o.runScript(ctx, o.Network.PoolManager, nil)
	if err != nil {
		return err
	}
	if err := o.checkConflicts(ctx, node, plan.at); err != nil {
		return err
	}
	funded, err := o.describe(ctx, node, plan)
	switch {
	case err != nil:
		return err
	case !o.Send:
		fmt.Fprintln(o.Log, "\nThis was a dry run: nothing was sent or written. Add --broadcast to deploy.")
		return nil
	case !funded:
		return fmt.Errorf("%s cannot pay for this; fund it and run the same command again", o.Sender)
	}
	return o.send(ctx, plan)
}

func (o Operation) checkChain(ctx context.Context, node node) error {
	var id hexutil.Uint64
	if err := node.call(ctx, &id, "eth_chainId"); err != nil {
		return err
	}
	if uint64(id) != o.Network.ChainID {
		return fmt.Errorf("the RPC node is on chain %d, but the deployment file is for chain %d", id, o.Network.ChainID)
	}
	_, err := node.requireCode(ctx, "PoolManager", o.Network.PoolManager)
	return err
}

// checkConflicts keeps a change of code or settings from quietly deploying a second set of contracts.
func (o Operation) checkConflicts(ctx context.Context, node node, at Addresses) error {
	if o.Replace {
		return nil
	}
	conflict, err := o.journal().conflict(ctx, node, at)
	if conflict == "" && o.Conflict != nil {
		conflict = o.Conflict(o.Network, at)
	}
	if err == nil && conflict != "" {
		err = errors.New(conflict + "; use the same code and settings as then, or pass --replace to deploy anew")
	}
	return err
}

// describe prints the plan and reports whether the sender can pay for it.
func (o Operation) describe(ctx context.Context, node node, plan scriptResult) (funded bool, err error) {
	var balance hexutil.U256
	if err := node.call(ctx, &balance, "eth_getBalance", o.Sender, "latest"); err != nil {
		return false, err
	}
	wei := uint256.Int(balance)
	fmt.Fprintf(o.Log, "\nChain %d, paid by %s, which holds %s\n", o.Network.ChainID, o.Sender, amount.ShortETH(wei))
	for _, name := range slices.Sorted(maps.Keys(o.Env)) {
		fmt.Fprintf(o.Log, "  %-16s %s\n", name, o.Env[name])
	}
	fmt.Fprintln(o.Log)
	for _, contract := range o.Contracts {
		address, planned := plan.at[contract.Return]
		if !planned {
			continue
		}
		code, err := node.code(ctx, address)
		if err != nil {
			return false, err
		}
		state := "to deploy"
		if len(code) > 0 {
			state = "already there"
		}
		fmt.Fprintf(o.Log, "  %-16s %s  %s\n", contract.Artifact, address, state)
	}
	if plan.gas == 0 {
		fmt.Fprintln(o.Log, "\nNothing is left to send. What is there keeps the settings that it was deployed with.")
		return true, nil
	}
	cost, err := amount.Point.ParseETH(plan.costETH)
	if err != nil {
		return false, fmt.Errorf("forge's estimate of the cost: %w", err)
	}
	fmt.Fprintf(o.Log, "\nAllow %d gas, about %s, and a margin for the chain's data fee.\n", plan.gas, amount.ShortETH(cost))
	return !wei.Lt(&cost), nil
}

func (o Operation) send(ctx context.Context, plan scriptResult) error {
	if err := o.journal().begin(plan.at); err != nil {
		return err
	}
	if plan.gas > 0 {
		toolchain.Progress("Sending; the wallet may ask for its password or a confirmation")
	}
	file := o.Network
	at, err := o.Broadcast(ctx, &file)
	if err != nil {
		return fmt.Errorf("%w\nThe same command sends whatever is still missing", err)
	}
	encoded, err := file.Encode()
	if err != nil {
		return err
	}
	if err := disk.Write(o.Out, encoded); err != nil {
		return err
	}

	sourcify := filepath.Join(o.Records, "sourcify")
	if err := o.writeVerifications(ctx, sourcify, at); err != nil {
		return err
	}
	fmt.Fprintf(o.Log, "\nDeployed. Wrote %s, and Sourcify's inputs to %s\n", o.Out, sourcify)
	return os.Remove(string(o.journal()))
}

func (o Operation) journal() journal {
	return journal(filepath.Join(o.Records, o.Name+".unfinished.json"))
}
