package shell

import (
	"throne/ui/kit"
	"throne/ui/throne/directory"
	"throne/ui/throne/portfolio"
	"throne/ui/throne/ticker"
)

func init() {
	routes[""] = func(string) kit.Page { return &directory.Page{} }
	routes["t"] = ticker.NewPage
	routes["a"] = portfolio.NewPage
}
