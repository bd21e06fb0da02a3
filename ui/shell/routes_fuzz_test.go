package shell

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/render"
	"throne/wasm/deployment"
)

// FuzzRoute checks that any link opens a page with a heading, and that nothing in it becomes markup.
func FuzzRoute(f *testing.F) {
	a := common.Address{1}
	for section := range routes {
		f.Add(section + "/robinhood:" + a.Hex() + "/<marquee>?q=1")
	}
	file := &deployment.File{
		ChainID: 4663, PoolManager: a, Registry: a, Hook: a, Launcher: a, Lens: a,
		Vaults: []deployment.Vault{{Hook: a}}, Assay: &deployment.Assay{Factory: a},
	}
	f.Fuzz(func(t *testing.T, link string) {
		app, root := appFor(file), &Root{}
		app.Wire(root)
		app.Locked(func() {
			defer app.LeavePage()
			root.Open("#/" + link)
			if html := render.HTML(root, app.Wire); !strings.Contains(html, "<h1") || strings.Contains(html, "<marquee") {
				t.Errorf("%q has no heading, or the link's markup", link)
			}
		})
	})
}
