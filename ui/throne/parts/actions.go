package parts

import (
	"throne/ui/kit"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/census"
)

// Actions plans transactions on the app's chain.
func Actions(app *kit.App) throne.Actions {
	return throne.Actions{Chain: app.Chain, Deployment: &app.Deployment}
}

// UnitOf is the unit in which an asset is shown.
func UnitOf(asset swap.Asset) kit.Unit {
	return kit.Unit{Symbol: asset.Symbol, Decimals: asset.Decimals}
}

// Census holds the tokens that this tab has read.
func Census(app *kit.App) *census.Census { return kit.Kept[census.Census](app) }
