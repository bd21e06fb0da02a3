// Package bind holds the generated bindings of the Throne's contracts.
package bind

//go:generate go run throne/cmd/bindgen registry contracts/out/ThroneRegistry.sol/ThroneRegistry.json
//go:generate go run throne/cmd/bindgen hook contracts/out/CrownHook.sol/CrownHook.json
//go:generate go run throne/cmd/bindgen launcher contracts/out/ThroneLauncher.sol/ThroneLauncher.json
//go:generate go run throne/cmd/bindgen lens contracts/out/ThroneLens.sol/ThroneLens.json
