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

// The calculator opens on an example, whose results must not stand beside other figures, so its controls wait for the
// program. Elsewhere public/gestures.js keeps what is done to them.
var disableControls = strings.NewReplacer("<button", "<button disabled", "<input", "<input disabled", "<textarea", "<textarea disabled")

func blankApp() *kit.App { return kit.NewApp(nil, &store.Memory{}) }

func prerenderPage(root *Root, section string) string {
	app := blankApp()
	app.Wire(root)
	root.Open("#/" + section)
	html := prerender(app, root)
	if root.section == calculatorSection {
		return disableControls.Replace(strings.ReplaceAll(html, ` disabled="disabled"`, ""))
	}
	return html
}

func prerender(app *kit.App, component vugu.Builder) string {
	return render.HTML(component, app.Wire)
}
