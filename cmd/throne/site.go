package main

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/outbound"
)

const siteVariable = "THRONE_SITE"

// siteFlag adds --site to a command that has --deployment. Its function returns what goes before a route in a link,
// or "" if that is not known.
func siteFlag(cmd *cobra.Command) func() (string, error) {
	typed := cmd.Flags().String("site", "", "`URL` of the site that links lead to (default $"+siteVariable+", or --deployment if that is a URL)")
	return func() (string, error) {
		named := cmp.Or(*typed, os.Getenv(siteVariable))
		site := siteOf(cmp.Or(named, cmd.Flag("deployment").Value.String(), os.Getenv(deploymentVariable)))
		if named != "" && site == "" {
			return "", errors.New("--site must be an http:// or https:// URL")
		}
		return site, nil
	}
}

// siteOf leaves out a password and a query, since a link is posted for others to see.
func siteOf(address string) string {
	page := outbound.Parse(strings.TrimSpace(address))
	if page == nil {
		return ""
	}
	folder, name := path.Split(page.Path)
	if name != "index.html" && path.Ext(name) != ".json" {
		folder = page.Path
	}
	return (&url.URL{Scheme: page.Scheme, Host: page.Host, Path: strings.TrimSuffix(folder, "/") + "/"}).String()
}
