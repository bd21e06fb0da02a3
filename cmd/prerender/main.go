// Command prerender prints, as JSON, what the site shows and asks for before its program has started.
package main

import (
	"encoding/json"
	"log"
	"os"

	"throne/ui/shell"
)

func main() {
	output := map[string]any{"Views": shell.Prerender(), "FirstReads": firstReads()}
	if err := json.NewEncoder(os.Stdout).Encode(output); err != nil {
		log.Fatal(err)
	}
}
