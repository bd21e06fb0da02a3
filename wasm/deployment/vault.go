package deployment

import "github.com/ethereum/go-ethereum/common"

// Vault is one PERK vault. Its tokens and pool are read from the hook.
type Vault struct {
	Hook        common.Address `json:"hook"`
	DeployBlock uint64         `json:"deployBlock,omitempty"` // where log scans start
	// GuardedTender is set where the hook has the tender with a minimum payout and a deadline.
	GuardedTender bool `json:"guardedTender,omitempty"`
}

func parseVaults(list field) []Vault {
	var vaults []Vault
	for _, vault := range list.list() {
		vaults = append(vaults, Vault{
			Hook:          vault.key("hook").required().address(),
			DeployBlock:   vault.key("deployBlock").integer(),
			GuardedTender: vault.key("guardedTender").boolean(),
		})
	}
	return vaults
}
