// Package deploy runs the Foundry deployment scripts, on a real chain and on the demo's alike.
package deploy

import (
	"context"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/deployment"
)

// A Target is one script with its settings. The script reads POOL_MANAGER and the Env, returns its addresses
// by name, and is idempotent: the addresses follow from the settings, and it sends only what is missing.
type Target struct {
	Name      string
	Script    string            // relative to contracts/
	Env       map[string]string // the script's settings
	Contracts []Contract
	// Conflict says why these addresses would displace others in the file, or returns "". It may be nil.
	Conflict func(file deployment.File, at Addresses) string
	// Record enters the addresses in the file.
	Record func(file *deployment.File, at Addresses)
	// complete adds what only the chain can tell, after Record. It may be nil.
	complete func(ctx context.Context, n node, file *deployment.File, at Addresses) error
}

// A Contract is one of a target's contracts.
type Contract struct {
	Artifact string
	Return   string // the script's name for its address; empty for one that users create later
}

// Addresses holds what a script returned, by name.
type Addresses map[string]common.Address

// Throne is the registry, the hook, the launcher and the lens, with the add-ons of Community.
func Throne(minReign uint32) Target {
	return Target{
		Name:   "throne",
		Script: "script/throne/Deploy.s.sol",
		Env:    map[string]string{"DEMO": "false", "MIN_REIGN": strconv.FormatUint(uint64(minReign), 10)},
		Contracts: append([]Contract{
			{"ThroneGenesis", "genesis"}, {"ThroneRegistry", "registry"}, {"CrownHook", "hook"},
			{"ThroneLauncher", "launcher"}, {"ThroneLens", "lens"}, {"ThroneToken", ""},
		}, communityContracts...),
		Conflict: func(file deployment.File, at Addresses) string {
			if file.HasThrone() && file.Registry != at["registry"] {
				return "the deployment file already names another registry, " + file.Registry.Hex()
			}
			return communityConflict(file, at)
		},
		Record: func(file *deployment.File, at Addresses) {
			for _, old := range []common.Address{file.Registry, file.Hook, file.Launcher, file.Lens} {
				delete(file.CodeHashes, old)
			}
			file.Registry, file.Hook, file.Launcher, file.Lens = at["registry"], at["hook"], at["launcher"], at["lens"]
			recordCommunity(file, at)
		},
	}
}

// ThroneDemo is Throne with MIN_REIGN 0 and the launch of THRONE, held by the paying wallet,
// in the transaction that creates the registry.
func ThroneDemo(payer common.Address) Target {
	target := Throne(0)
	target.Env["DEMO"], target.Env["BENEFICIARY"] = "true", payer.Hex()
	return target
}
