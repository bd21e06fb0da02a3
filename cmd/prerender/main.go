// Command prerender prints, as JSON, what the site shows and asks for before its program has started.
package main

import (
	"encoding/json"
	"log"
	"os"
	"runtime/debug"

	"throne/ui/shell"
	"throne/wasm/deployment"
)

func main() {
	debug.SetGCPercent(400) // hundreds of pages are rendered and dropped
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	requests, stencils := map[string][]string{}, map[string]string{}
	for name, page := range earlyPages {
		cut, err := page.cut()
		if err != nil {
			return err
		}
		code, err := json.Marshal(cut)
		if err != nil {
			return err
		}
		requests[name], stencils[name] = firstRequests(page.route), string(code)
	}
	reads := map[string]any{"version": deployment.Version, "multicall3": deployment.CanonicalMulticall3, "requests": requests}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{"Views": shell.Prerender(), "FirstReads": reads, "Stencils": stencils})
}
