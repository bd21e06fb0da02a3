package deployment

import "github.com/ethereum/go-ethereum/common"

// Vault is one PERK vault. Only Hook is required, and the rest is checked against what the hook reports.
type Vault struct {
	Hook common.Address `json:"hook"`
	// Without the tokens, each reading of the vault takes a second request to find them.
	PERK common.Address `json:"perk,omitzero"`
	IMD  common.Address `json:"imd,omitzero"`
	// Launcher is the PerkLauncher that holds the liquidity and earns its fees. A vault from elsewhere has none.
	Launcher common.Address `json:"launcher,omitzero"`
	// TickSpacing is the pool's. Zero means 60.
	TickSpacing int32  `json:"tickSpacing,omitempty"`
	DeployBlock uint64 `json:"deployBlock,omitempty"` // where log scans start
	// OracleAPI is the only place that is asked for the oracle's answers. It has no trailing slash.
	OracleAPI string `json:"oracleApi,omitempty"`
}

func parseVaults(list field) []Vault {
	const maxTickSpacing = 32767
	var vaults []Vault
	for _, vault := range list.list() {
		spacing := vault.key("tickSpacing")
		if spacing.integer() > maxTickSpacing {
			spacing.fail("must be at most 32767")
		}
		vaults = append(vaults, Vault{
			Hook:        vault.key("hook").required().address(),
			PERK:        vault.key("perk").address(),
			IMD:         vault.key("imd").address(),
			Launcher:    vault.key("launcher").address(),
			TickSpacing: int32(spacing.integer()),
			DeployBlock: vault.key("deployBlock").integer(),
			OracleAPI:   vault.key("oracleApi").baseURL(),
		})
	}
	return vaults
}
