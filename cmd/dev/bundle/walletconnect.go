package bundle

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"throne/cmd/dev/toolchain"
)

// WalletConnectProject is the npm project of the script that only WalletConnect's users download.
const WalletConnectProject = "public/walletconnect"

const walletConnectLicences = "walletconnect-licences.txt"

var packageFolder = regexp.MustCompile(`^.*node_modules/(@[^/]+/)?[^/]+`)

// walletConnect returns that script, and the licences of the packages in it. They are installed only if it has to be built.
func walletConnect(ctx context.Context) (script, licences []byte, err error) {
	const result = "script.js"
	key, err := toolchain.Digest(WalletConnectProject+"/*.mjs", WalletConnectProject+"/package-lock.json", "cmd/dev/bundle/walletconnect.go", "go.mod")
	if err != nil {
		return nil, nil, err
	}
	dir, err := toolchain.Cached("walletconnect", key, func(dir string) error {
		modules, err := toolchain.NodeModules(ctx, WalletConnectProject)
		if err != nil {
			return err
		}
		built := api.Build(api.BuildOptions{
			AbsWorkingDir: filepath.Dir(modules), EntryPoints: []string{"client.mjs"}, Outfile: filepath.Join(dir, result), Write: true,
			Bundle: true, Format: api.FormatIIFE, GlobalName: "throneWalletConnectClient",
			// Go's support script gives the page a process, by which the client would take it for Node.js.
			Define:           map[string]string{"global": "globalThis", "process": "undefined"},
			MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Metafile: true,
			Banner: map[string]string{"js": "/*! Licences: " + walletConnectLicences + " */"},
		})
		if len(built.Errors) > 0 {
			return fmt.Errorf("bundling %s: %s", WalletConnectProject, api.FormatMessages(built.Errors, api.FormatMessagesOptions{})[0])
		}
		licences, err := licencesOf(filepath.Dir(modules), built.Metafile)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, walletConnectLicences), licences, 0o644)
	})
	if err != nil {
		return nil, nil, err
	}
	if script, err = os.ReadFile(filepath.Join(dir, result)); err == nil {
		licences, err = os.ReadFile(filepath.Join(dir, walletConnectLicences))
	}
	return script, licences, err
}

// licencesOf names each npm package that esbuild read, with its licence files.
func licencesOf(project, metafile string) (text []byte, err error) {
	var meta struct{ Inputs map[string]any }
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return nil, err
	}
	folders := map[string]bool{}
	for input := range meta.Inputs {
		if match := packageFolder.FindString(input); match != "" && !strings.HasPrefix(input, "(disabled)") {
			folders[filepath.Join(project, match)] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		var pkg struct{ Name, Version, License string }
		manifest, err := os.ReadFile(filepath.Join(folder, "package.json"))
		if err == nil {
			err = json.Unmarshal(manifest, &pkg)
		}
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "== %s %s (%s)\n\n", pkg.Name, pkg.Version, pkg.License)
		files, _ := filepath.Glob(filepath.Join(folder, "[Ll][Ii][Cc][Ee][Nn]*")) // the pattern is valid
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "%s\n", content)
		}
	}
	return text, nil
}
