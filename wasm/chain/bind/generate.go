// Package bind holds the generated bindings that every section shares.
package bind

//go:generate go run throne/cmd/bindgen arbsys ./ArbSys.json
//go:generate go run throne/cmd/bindgen erc20 @openzeppelin/contracts/build/contracts/ERC20.json
//go:generate go run throne/cmd/bindgen multicall3 ./Multicall3.json
//go:generate go run throne/cmd/bindgen -only balanceOf erc6909 @uniswap/v4-core/out/IERC6909Claims.sol/IERC6909Claims.json
