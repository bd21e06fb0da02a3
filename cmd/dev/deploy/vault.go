package deploy

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/deployment"
	"throne/wasm/vault/bind/hook"
)

// Vault is a new PERK, its vault and their pool against imd. The distributor receives a tenth of the supply.
// The vault goes first in the file, so the site opens on it; those already listed stay.
func Vault(imd, distributor common.Address) Target {
	return Target{
		Name:      "vault",
		Script:    "script/vault/DeployVault.s.sol",
		Env:       map[string]string{"IMD": imd.Hex(), "DISTRIBUTOR": distributor.Hex()},
		Contracts: []Contract{{"PerkLauncher", "launcher"}, {"PerkToken", "perk"}, {"PerkVaultHook", "hook"}},
		Conflict: func(file deployment.File, at Addresses) string {
			for _, v := range file.Vaults {
				if v.IMD == imd && v.Launcher != (common.Address{}) && vaultIndex(&file, at) < 0 {
					return "the deployment file already names another vault of ours, " + v.Hook.Hex()
				}
			}
			return ""
		},
		Record: func(file *deployment.File, at Addresses) {
			if vaultIndex(file, at) >= 0 {
				return
			}
			vault := deployment.Vault{Hook: at["hook"], PERK: at["perk"], IMD: imd, Launcher: at["launcher"]}
			if i := slices.IndexFunc(file.Vaults, func(v deployment.Vault) bool { return v.IMD == imd }); i >= 0 {
				vault.OracleAPI = file.Vaults[i].OracleAPI
			}
			file.Vaults = slices.Insert(file.Vaults, 0, vault)
		},
		complete: func(ctx context.Context, n node, file *deployment.File, at Addresses) (err error) {
			if vault := &file.Vaults[vaultIndex(file, at)]; vault.DeployBlock == 0 {
				vault.DeployBlock, err = n.launchBlock(ctx, vault.Hook)
			}
			return err
		},
	}
}

func vaultIndex(file *deployment.File, at Addresses) int {
	return slices.IndexFunc(file.Vaults, func(v deployment.Vault) bool { return v.Hook == at["hook"] })
}

// launchBlock looks back in growing steps: the launch is seconds old unless this run resumes an earlier one.
func (n node) launchBlock(ctx context.Context, vault common.Address) (uint64, error) {
	const widestSpan = 10_000_000
	var head hexutil.Uint64
	if err := n.call(ctx, &head, "eth_blockNumber"); err != nil {
		return 0, err
	}
	for end, span := head+1, hexutil.Uint64(10); end > 0; span = min(4*span, widestSpan) {
		from := end - min(span, end)
		var logs []struct{ BlockNumber hexutil.Uint64 }
		filter := map[string]any{"address": vault, "topics": []common.Hash{hook.PoolBoundTopic}, "fromBlock": from, "toBlock": end - 1}
		if err := n.call(ctx, &logs, "eth_getLogs", filter); err != nil {
			return 0, err
		}
		if len(logs) > 0 {
			return uint64(logs[0].BlockNumber), nil
		}
		end = from
	}
	return 0, errors.New("the node has no log of the vault's launch; run the command again")
}
