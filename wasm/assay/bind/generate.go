// Package bind holds the generated bindings of the contracts that Assay reads.
package bind

//go:generate go run throne/cmd/bindgen access contracts/out/IStockToken.sol/IAccessRegistry.json
//go:generate go run throne/cmd/bindgen factory contracts/out/IStockToken.sol/IStockFactory.json
//go:generate go run throne/cmd/bindgen feed contracts/out/IStockToken.sol/IPriceFeed.json
//go:generate go run throne/cmd/bindgen guard contracts/out/IAssayGuard.sol/IAssayGuard.json
//go:generate go run throne/cmd/bindgen stock contracts/out/IStockToken.sol/IStockToken.json
