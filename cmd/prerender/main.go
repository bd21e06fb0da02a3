// Command prerender prints, as JSON, the HTML that the bundler puts into index.html.
package main

import (
	"encoding/json"
	"log"
	"os"

	"throne/ui/shell"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(shell.Prerender()); err != nil {
		log.Fatal(err)
	}
}
