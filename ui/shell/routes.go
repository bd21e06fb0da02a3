package shell

import (
	"strings"

	"throne/ui/kit"
)

const calculatorSection = "preview"

// routes maps the word after "#/" to its page. rest is what follows that word and its "/" or "?".
// The site ships as two programs, each built with a tag that leaves out the other's routes_*.go.
var routes = map[string]func(rest string) kit.Page{}

// annexSections are those of the second program.
var annexSections []string

var tabs = []struct{ section, label string }{
	{"", "Thrones"}, {"launch", "Launch"}, {"a", "Portfolio"}, {calculatorSection, "Calculator"}, {"vault", "Vault"}, {"assay", "Assay"},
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
