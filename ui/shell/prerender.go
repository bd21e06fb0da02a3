package shell

import (
	"strings"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/store"
)

// Prerendered is the HTML that shows before the program has started.
type Prerendered struct {
	Home, Standalone string
	Routes           map[string]string // by the word after "#/"
}

// Prerender draws every page in its loading state. It knows no deployment, so one build serves any chain.
func Prerender() Prerendered {
	all := Prerendered{Home: prerender(&Root{}, ""), Standalone: prerender(&Root{Standalone: true}, ""), Routes: map[string]string{}}
	for section := range routes {
		if section != "" {
			all.Routes[section] = prerender(&Root{}, section)
		}
	}
	return all
}

// What is typed before the program starts would be lost, so controls are off until then.
var disableControls = strings.NewReplacer("<button", "<button disabled", "<input", "<input disabled", "<textarea", "<textarea disabled")

func prerender(root *Root, section string) string {
	app := kit.NewApp(nil, &store.Memory{})
	app.Wire(root)
	root.Open("#/" + section)
	return disableControls.Replace(strings.ReplaceAll(render.HTML(root, app.Wire), ` disabled="disabled"`, ""))
}
