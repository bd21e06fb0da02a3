package main

import (
	"go/token"
	gotypes "go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// names is a scope in which identifiers must differ.
type names map[string]bool

// claim returns name, numbered if it is taken.
func (n names) claim(name string) string {
	unique := name
	for i := 2; n[unique]; i++ {
		unique = name + strconv.Itoa(i)
	}
	n[unique] = true
	return unique
}

var trailingID = regexp.MustCompile(`Id(s?)([A-Z0-9]|$)`)

// exported turns a Solidity name into a Go one: MIN_REIGN into MinReign, poolId into PoolID.
func exported(name string) string {
	var b strings.Builder
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '$' }) {
		if name == strings.ToUpper(name) {
			word = strings.ToLower(word)
		}
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if b.Len() > 0 && !token.IsExported(b.String()) {
		return "N" + b.String()
	}
	return trailingID.ReplaceAllString(b.String(), "ID$1$2")
}

// parameter turns a Solidity name into one that hides nothing the generated code uses.
func parameter(name string) string {
	name = exported(name)
	if name == "" {
		return "arg"
	}
	lead := 1
	if strings.HasPrefix(name, "ID") {
		lead = 2
	}
	name = strings.ToLower(name[:lead]) + name[lead:]
	if token.IsKeyword(name) || gotypes.Universe.Lookup(name) != nil || slices.Contains([]string{"abi", "common", "uint256", "c"}, name) {
		return name + "Arg"
	}
	return name
}
