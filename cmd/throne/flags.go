package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"throne/wasm/deployment"
)

const (
	deploymentVariable = "THRONE_DEPLOYMENT"
	deploymentName     = "deployment.json"
	downloadTimeout    = 30 * time.Second
)

// pageOfSite ends the path of a site's front page, of its manual, and of the link that Share gives for a ticker.
var pageOfSite = regexp.MustCompile(`(/t/[A-Z0-9]+)?(/|/index\.html|/manual\.html)$`)

// deploymentFlag adds --deployment to cmd and returns the function that loads what it names.
func deploymentFlag(cmd *cobra.Command) func() (deployment.File, error) {
	source := cmd.Flags().String("deployment", "", "`FILE_OR_URL` of a deployment.json, or of the site that serves one (default $"+deploymentVariable+")")
	return func() (deployment.File, error) {
		return untilInterrupted(cmd.Context(), func() (deployment.File, error) { // the file may be a pipe
			return loadDeployment(cmd.Context(), cmp.Or(*source, os.Getenv(deploymentVariable)))
		})
	}
}

// jsonFlag adds --json to cmd.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON instead of text")
}

func loadDeployment(ctx context.Context, source string) (deployment.File, error) {
	source = strings.TrimSpace(source)
	if source == "" {
		return deployment.File{}, errors.New("pass --deployment FILE_OR_URL, or set " + deploymentVariable)
	}
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	body, err := openDeployment(ctx, source)
	if err != nil {
		return deployment.File{}, fmt.Errorf("cannot read the deployment: %w", err)
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, deployment.MaxSize+1))
	if err != nil {
		return deployment.File{}, fmt.Errorf("cannot read the deployment: %w", err)
	}
	return deployment.Parse(data)
}

// deploymentURL returns where a source's deployment.json is served, or nil if the source is on disk.
func deploymentURL(source string) *url.URL {
	address, err := url.Parse(strings.TrimSpace(source))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return nil
	}
	// People paste the address of the page that they are looking at.
	address.Path = pageOfSite.ReplaceAllString(address.Path, "/")
	if path.Ext(address.Path) != ".json" {
		address = address.JoinPath(deploymentName)
	}
	address.Fragment = ""
	return address
}

func openDeployment(ctx context.Context, source string) (io.ReadCloser, error) {
	address := deploymentURL(source)
	if address == nil {
		if info, err := os.Stat(source); err == nil && info.IsDir() {
			source = filepath.Join(source, deploymentName)
		}
		return os.Open(source)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("%s answered %s", address.Redacted(), response.Status)
	}
	return response.Body, nil
}
