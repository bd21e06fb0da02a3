package deploy

import "throne/wasm/deployment"

// Guard is Assay's guard, which other contracts call. The site does not need it.
func Guard() Target {
	return Target{
		Name:      "guard",
		Script:    "script/assay/DeployGuard.s.sol",
		Contracts: []Contract{{"AssayGuard", "guard"}},
		Record: func(file *deployment.File, at Addresses) {
			if file.Assay != nil {
				file.Assay.Guard = at["guard"]
			}
		},
	}
}
