//go:build !main_program

package shell

import (
	"throne/ui/assay"
	"throne/ui/internal/profile"
	"throne/ui/kit"
	"throne/ui/throne/launch"
	"throne/ui/vault"
)

func init() {
	for section, open := range map[string]func(rest string) kit.Page{
		"launch": launch.New, "profile": profile.New, "vault": vault.New, "assay": assay.New,
	} {
		routes[section], annexSections = open, append(annexSections, section)
	}
}
