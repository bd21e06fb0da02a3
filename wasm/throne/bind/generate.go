// Package bind holds the generated bindings of the Throne's contracts and of its add-ons.
package bind

//go:generate go run throne/cmd/bindgen registry ThroneRegistry
//go:generate go run throne/cmd/bindgen hook CrownHook
//go:generate go run throne/cmd/bindgen launcher ThroneLauncher
//go:generate go run throne/cmd/bindgen lens ThroneLens
//go:generate go run throne/cmd/bindgen factory CoalitionFactory
//go:generate go run throne/cmd/bindgen clone Coalition
//go:generate go run throne/cmd/bindgen profiles Profiles
//go:generate go run throne/cmd/bindgen launchbuy LaunchAndBuy
