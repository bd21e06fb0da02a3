// Package bind holds the generated bindings of the vault's contracts.
package bind

//go:generate go run throne/cmd/bindgen -only ask,burn,redeemPendingFees,tender,perk,imd,poolManager,boundPool,BODY,floatBalance,pendingFloat,totalFloat,burnDue,deferredBurn,totalBurned,totalTendered,circulatingSupply,bookValuePerPerk,lastAsk,totalAsked,events,errors hook contracts/out/PerkVaultHook.sol/PerkVaultHook.json
//go:generate go run throne/cmd/bindgen -only priceOf intake contracts/out/IIntake.sol/IIntake.json
//go:generate go run throne/cmd/bindgen -only errors perk contracts/out/PerkToken.sol/PerkToken.json
//go:generate go run throne/cmd/bindgen -only Swap poolmanager contracts/node_modules/@uniswap/v4-core/out/PoolManager.sol/PoolManager.json
