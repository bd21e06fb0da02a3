// Package bind holds the generated binding of a Chainlink price feed.
package bind

//go:generate go run throne/cmd/bindgen -only decimals,latestRoundData feed IPriceFeed
