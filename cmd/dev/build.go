package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/toolchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/publish"
	"throne/wasm/text"
)

func init() {
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Write the static site to dist/ and the CLI to bin/throne",
		Args:  cobra.NoArgs,
	}
	site := addSiteFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := site.writeDist(cmd.Context()); err != nil {
			return err
		}
		if err := buildCLI(cmd.Context()); err != nil {
			return err
		}
		fmt.Println("Wrote dist/ and bin/throne")
		return nil
	}
	root.AddCommand(cmd)
}

// siteFlags say where the site will be published.
type siteFlags struct{ deployment, url string }

func addSiteFlags(cmd *cobra.Command) *siteFlags {
	f := &siteFlags{}
	cmd.Flags().StringVar(&f.deployment, "deployment", "", "the deployment file to publish (default: public/deployment.json)")
	cmd.Flags().StringVar(&f.url, "site-url", "", "the site's public address; reads the chain, and gives each ticker a preview for chat apps")
	return f
}

func (f *siteFlags) writeDist(ctx context.Context) error {
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	target, err := publish.NewTarget(cmp.Or(callerPath(f.deployment), filepath.Join(dir, "public", "deployment.json")), f.url)
	if err != nil {
		return err
	}
	if err := buildSite(ctx, bundle.Build, "dist"); err != nil {
		return err
	}
	previews, err := target.Apply(ctx, httprpc.NewClient(target.Deployment), filepath.Join(dir, "dist"))
	if err == nil && f.url != "" {
		toolchain.Progress("Wrote previews for %s", text.Count(previews, "ticker"))
	}
	return err
}

// buildSite writes the site to a folder, which is absolute or relative to the root.
func buildSite(ctx context.Context, build func(ctx context.Context, root, out string) error, out string) error {
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	if !filepath.IsAbs(out) {
		out = filepath.Join(dir, out)
	}
	toolchain.Progress("Building the site")
	return build(ctx, dir, out)
}

func buildCLI(ctx context.Context) error {
	toolchain.Progress("Building the CLI")
	return toolchain.RunAtRoot(ctx, nil, "go", "build", "-o", filepath.Join("bin", "throne"), "./cmd/throne")
}
