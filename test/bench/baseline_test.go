package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

// buildBaseline bundles baseline.mjs for production, and returns its files by path.
func buildBaseline(b *testing.B, file deployment.File) map[string][]byte {
	var abi []map[string]any
	testkit.Check(b, json.Unmarshal(testkit.Must(toolchain.LoadArtifact(b.Context(), "ThroneLens"))(b).ABI, &abi))
	abi = slices.DeleteFunc(abi, func(entry map[string]any) bool { return entry["name"] != "tickerPage" })
	settings := map[string]any{
		"chainId": file.ChainID, "chainName": file.ChainName, "rpcUrls": file.RPCURLs, "multicall3": file.Multicall3, "lens": file.Lens,
	}

	files := bundleForProduction(b, "baseline.mjs", map[string]any{"DEPLOYMENT": settings, "LENS_ABI": abi})
	// As Vite does, name the chunks that the entry imports, which spares them a round trip.
	var preloads []byte
	for _, chunk := range regexp.MustCompile(`chunk-\w+\.js`).FindAll(files["/app.js"], -1) {
		preloads = fmt.Appendf(preloads, "<link rel=modulepreload href=%s>", chunk)
	}
	files["/index.html"] = bytes.Replace(testkit.Must(os.ReadFile("baseline.html"))(b), []byte("</head>"), append(preloads, "</head>"...), 1)
	return files
}

// bundleForProduction returns /app.js and its chunks, with each constant defined as its JSON.
func bundleForProduction(b *testing.B, entry string, constants map[string]any) map[string][]byte {
	testkit.Must(toolchain.NodeModules(b.Context(), "test/bench"))(b)
	defined := map[string]string{"process.env.NODE_ENV": `"production"`}
	for name, value := range constants {
		defined[name] = string(testkit.Must(json.Marshal(value))(b))
	}
	result := api.Build(api.BuildOptions{
		EntryPointsAdvanced: []api.EntryPoint{{InputPath: entry, OutputPath: "app"}}, Outdir: "/",
		Bundle: true, Splitting: true, Format: api.FormatESModule, Define: defined,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		b.Fatal(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	files := map[string][]byte{}
	for _, output := range result.OutputFiles {
		files["/"+filepath.Base(output.Path)] = output.Contents
	}
	return files
}
