// Package bind holds the generated bindings of the vault's contracts.
package bind

//go:generate go run throne/cmd/bindgen -only ask,burn,redeemPendingFees,tender,perk,imd,factory,poolManager,boundPool,BODY,floatBalance,pendingFloat,totalFloat,burnDue,deferredBurn,totalBurned,totalTendered,circulatingSupply,bookValuePerPerk,lastAsk,totalAsked,events,errors hook PerkVaultHook
//go:generate go run throne/cmd/bindgen -only collectFees,FeesCollected launcher PerkLauncher
//go:generate go run throne/cmd/bindgen -only priceOf intake IIntake
//go:generate go run throne/cmd/bindgen -only errors perk PerkToken
//go:generate go run throne/cmd/bindgen -only Swap poolmanager @uniswap/v4-core/out/PoolManager.sol/PoolManager.json
