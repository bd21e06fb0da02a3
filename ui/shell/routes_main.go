//go:build !annex_program

package shell

import (
	"throne/ui/internal/help"
	"throne/ui/throne/calculator"
	"throne/ui/throne/directory"
	"throne/ui/throne/portfolio"
	"throne/ui/throne/ticker"
)

func init() {
	routes[""] = directory.New
	routes["t"] = ticker.New
	routes["a"] = portfolio.New
	routes["help"] = help.New
	routes[calculatorSection] = calculator.New
}
