package bundle

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"throne/cmd/dev/toolchain"
)

// pageScripts are those of public/, each after those that it uses.
var pageScripts = []string{
	"shim", "safe", "walletconnect", "notice", "translation", "gestures", "jump", "stencil", "early", "dom", "scrub", "program", "save", "share",
	"photo", "loader",
}

// aheadScript sends the first read. It is a small file of its own, so that the read is under way while the page's script downloads.
func aheadScript(public string, firstReads []byte) ([]byte, error) {
	return script(map[string]string{"THRONE_FIRST_READS": string(firstReads)}, filepath.Join(public, "ahead.js"))
}

// pageScript joins the Go runtime's support script, which must match the compiler, with ours.
func pageScript(ctx context.Context, root string, constants map[string]string) ([]byte, error) {
	support, err := runtimeScripts(ctx)
	if err != nil {
		return nil, err
	}
	paths := []string{filepath.Join(support, "wasm_exec.js")}
	for _, name := range pageScripts {
		paths = append(paths, filepath.Join(root, "public", name+".js"))
	}
	if constants["throneKeccak"], err = keccak(ctx); err != nil {
		return nil, err
	}
	return script(constants, paths...)
}

// keccak returns an expression for the hash that public/stencil.js checksums addresses with.
func keccak(ctx context.Context) (string, error) {
	modules, err := toolchain.NodeModules(ctx, "cmd/dev/bundle")
	if err != nil {
		return "", err
	}
	result := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: `export { keccak_256 } from "@noble/hashes/sha3"`, ResolveDir: modules},
		Bundle: true, Format: api.FormatIIFE, GlobalName: "hashes",
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("bundling Keccak: %s", result.Errors[0].Text)
	}
	return "(() => {" + string(result.OutputFiles[0].Contents) + "return hashes})()", nil
}

// runtimeScripts returns the toolchain's folder of support scripts.
func runtimeScripts(ctx context.Context) (string, error) {
	goroot, err := toolchain.OutputAtRoot(ctx, nil, "go", "env", "GOROOT")
	return filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm"), err
}

// script minifies the files as one, after setting each constant on globalThis to its expression.
func script(constants map[string]string, paths ...string) ([]byte, error) {
	var header []string
	for name, value := range constants {
		header = append(header, "globalThis."+name+"="+value+";")
	}
	slices.Sort(header)
	return minify(api.LoaderJS, `"use strict";`+strings.Join(header, ""), paths)
}

// stylesheet joins public/css. The shared sheets come first so that a section can override them.
func stylesheet(public string) ([]byte, error) {
	all, err := filepath.Glob(filepath.Join(public, "css", "*.css"))
	if err != nil {
		return nil, err
	}
	paths := []string{filepath.Join(public, "css", "base.css"), filepath.Join(public, "css", "kit.css")}
	for _, path := range all {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return minifyCSS(paths...)
}

func minifyCSS(paths ...string) ([]byte, error) { return minify(api.LoaderCSS, "", paths) }

func minify(loader api.Loader, source string, paths []string) ([]byte, error) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		source += "\n" + string(content)
	}
	result := api.Transform(source, api.TransformOptions{
		Loader: loader, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("minifying public/: %s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{})[0])
	}
	return result.Code, nil
}
