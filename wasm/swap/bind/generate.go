// Package bind holds the generated bindings of Uniswap's contracts.
package bind

//go:generate go run throne/cmd/bindgen -only allowance,approve,Approval,AllowanceExpired,InsufficientAllowance permit2 @uniswap/v4-periphery/foundry-out/IAllowanceTransfer.sol/IAllowanceTransfer.default.json
//go:generate go run throne/cmd/bindgen -only extsload(bytes32[]),Swap,errors poolmanager @uniswap/v4-core/out/PoolManager.sol/PoolManager.json
//go:generate go run throne/cmd/bindgen -only quoteExactInputSingle,quoteExactOutputSingle,NotEnoughLiquidity quoter @uniswap/v4-periphery/foundry-out/V4Quoter.sol/V4Quoter.json
//go:generate go run throne/cmd/bindgen -only execute(bytes,bytes[],uint256),errors router @uniswap/universal-router/artifacts/contracts/UniversalRouter.sol/UniversalRouter.json
