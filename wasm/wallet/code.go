package wallet

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// checkCode compares the plan's contracts with the deployment, and finds what kind of account sends.
func checkCode(ctx context.Context, client *chain.Client, file *deployment.File, review *Review) error {
	runs := cmp.Or(review.CloneOf, review.To) // whose code the call runs
	accounts := append([]common.Address{review.From, review.To, runs}, review.Contracts...)
	hashes, err := client.CodeHashes(ctx, review.block, accounts...)
	if err != nil {
		return err
	}
	listed := file.CodeHashes
	for i := 1; i < len(accounts); i++ {
		switch want, ok := listed[accounts[i]]; {
		case hashes[i] == common.Hash{}:
			return errors.New("there is no contract at " + accounts[i].Hex() + ", so nothing was sent: check the RPC and this site's address")
		case ok && hashes[i] != want:
			return errors.New("the code at " + accounts[i].Hex() + " is not the code that deployment.json lists, so nothing was sent: check the RPC and this site's address")
		}
	}
	if runs != review.To && hashes[1] != cloneHash(runs) {
		return errors.New("the code at " + review.To.Hex() + " is not a clone of " + runs.Hex() + ", so nothing was sent: check the RPC and this site's address")
	}
	_, review.Verified = listed[runs]
	if hashes[0] != (common.Hash{}) {
		review.contractAccount, err = client.IsContract(ctx, review.From)
	}
	return err
}

// cloneHash is the code hash of every ERC-1167 clone of a contract.
func cloneHash(implementation common.Address) common.Hash {
	return abi.Keccak(slices.Concat(
		[]byte("\x36\x3d\x3d\x37\x3d\x3d\x3d\x36\x3d\x73"), implementation[:],
		[]byte("\x5a\xf4\x3d\x82\x80\x3e\x90\x3d\x91\x60\x2b\x57\xfd\x5b\xf3")))
}
