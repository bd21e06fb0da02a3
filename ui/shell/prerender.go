package shell

import (
	"strings"

	"github.com/vugu/vugu"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/store"
)

// Prerendered is the HTML that shows before the program has started.
type Prerendered struct {
	Home, Standalone string
	Routes           map[string]string // by the word after "#/"
	Banners          map[string]string // for the loader to add where they apply, so that nothing moves later
	Annex            []string          // the routes that the second program shows
}

// Prerender draws every page in its loading state. It knows no deployment, so one build serves any chain.
func Prerender() Prerendered {
	all := Prerendered{
		Home: prerenderPage(&Root{}, ""), Standalone: prerenderPage(&Root{Standalone: true}, ""), Routes: map[string]string{},
		Annex:   annexSections,
		Banners: map[string]string{"gateway": prerender(blankApp(), &GatewayWarning{}), "demo": prerender(blankApp(), &DemoBar{})},
	}
	for section := range routes {
		if section != "" {
			all.Routes[section] = prerenderPage(&Root{}, section)
		}
	}
	return all
}

// What is typed before the program starts would be lost, so controls are off until then.
var disableControls = strings.NewReplacer("<button", "<button disabled", "<input", "<input disabled", "<textarea", "<textarea disabled")

func blankApp() *kit.App { return kit.NewApp(nil, &store.Memory{}) }

func prerenderPage(root *Root, section string) string {
	app := blankApp()
	app.Wire(root)
	root.Open("#/" + section)
	return prerender(app, root)
}

func prerender(app *kit.App, component vugu.Builder) string {
	return disableControls.Replace(strings.ReplaceAll(render.HTML(component, app.Wire), ` disabled="disabled"`, ""))
}
