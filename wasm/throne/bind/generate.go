// Package bind holds the generated bindings of the Throne's contracts.
package bind

//go:generate go run throne/cmd/bindgen registry ThroneRegistry
//go:generate go run throne/cmd/bindgen hook CrownHook
//go:generate go run throne/cmd/bindgen launcher ThroneLauncher
//go:generate go run throne/cmd/bindgen lens ThroneLens
