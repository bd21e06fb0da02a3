package deploy

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/deployment"
)

var communityContracts = []Contract{
	{"Profiles", "profiles"}, {"CoalitionFactory", "coalitionFactory"}, {"Coalition", "coalition"}, {"LaunchAndBuy", "launchAndBuy"},
}

// Community is the add-ons of a Throne that is deployed already: profiles, coalitions, and launch-and-buy.
func Community(launcher common.Address) Target {
	return Target{
		Name:      "community",
		Script:    "script/community/DeployCommunity.s.sol",
		Env:       map[string]string{"LAUNCHER": launcher.Hex()},
		Contracts: communityContracts,
		Conflict:  communityConflict,
		Record:    recordCommunity,
	}
}

// An addOn is a key of the deployment file, which is also the script's name for its address.
type addOn struct {
	key     string
	address *common.Address
}

func addOns(file *deployment.File) []addOn {
	return []addOn{{"coalitionFactory", &file.CoalitionFactory}, {"profiles", &file.Profiles}, {"launchAndBuy", &file.LaunchAndBuy}}
}

func communityConflict(file deployment.File, at Addresses) string {
	for _, a := range addOns(&file) {
		if file.HasThrone() && *a.address != (common.Address{}) && *a.address != at[a.key] {
			return "the deployment file already names another " + a.key + ", " + a.address.Hex()
		}
	}
	return ""
}

func recordCommunity(file *deployment.File, at Addresses) {
	for _, a := range addOns(file) {
		delete(file.CodeHashes, *a.address)
		*a.address = at[a.key]
	}
}
