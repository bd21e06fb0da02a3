package shell

import (
	"strings"

	"throne/ui/assay"
	"throne/ui/kit"
	"throne/ui/throne/calculator"
	"throne/ui/throne/directory"
	"throne/ui/throne/launch"
	"throne/ui/throne/portfolio"
	"throne/ui/throne/ticker"
	"throne/ui/vault"
)

const calculatorSection = "preview"

// routes maps the word after "#/" to its page. rest is what follows that word and its "/" or "?".
var routes = map[string]func(rest string) kit.Page{
	"":                directory.New,
	"t":               ticker.New,
	"a":               portfolio.New,
	"launch":          launch.New,
	calculatorSection: calculator.New,
	"vault":           vault.New,
	"assay":           assay.New,
}

var tabs = []struct{ section, label string }{
	{"", "Thrones"}, {calculatorSection, "Preview"}, {"launch", "Launch"}, {"a", "Portfolio"}, {"vault", "Vault"}, {"assay", "Assay"},
}

func splitRoute(route string) (section, rest string) {
	section = strings.TrimPrefix(strings.TrimPrefix(route, "#"), "/")
	if end := strings.IndexAny(section, "/?"); end >= 0 {
		section, rest = section[:end], section[end+1:]
	}
	return strings.ToLower(section), rest
}

func pageFor(section, rest string) kit.Page {
	if open := routes[section]; open != nil {
		return open(rest)
	}
	return &NotFound{}
}
