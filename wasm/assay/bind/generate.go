// Package bind holds the generated bindings of the contracts that Assay reads.
package bind

//go:generate go run throne/cmd/bindgen access IAccessRegistry
//go:generate go run throne/cmd/bindgen factory IStockFactory
//go:generate go run throne/cmd/bindgen feed IPriceFeed
//go:generate go run throne/cmd/bindgen guard IAssayGuard
//go:generate go run throne/cmd/bindgen stock IStockToken
