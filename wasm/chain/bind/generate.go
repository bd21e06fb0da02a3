// Package bind holds the generated bindings that every section shares.
package bind

//go:generate go run throne/cmd/bindgen arbsys ./ArbSys.json
//go:generate go run throne/cmd/bindgen erc20 @openzeppelin/contracts/build/contracts/ERC20.json
//go:generate go run throne/cmd/bindgen multicall3 ./Multicall3.json
