package shell

import (
	"context"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

// silence is a browser in which nothing happens, with a node that never answers.
type silence struct{ kit.Host }

func (silence) URL() string         { return "https://throne.example/" }
func (silence) Hidden() bool        { return true }
func (silence) ReplaceRoute(string) {}

func (silence) Post(ctx context.Context, _ string, _ []byte) (int, []byte, error) {
	<-ctx.Done()
	return 0, nil, ctx.Err()
}

func appFor(file *deployment.File) *kit.App {
	app := kit.NewApp(silence{}, &store.Memory{})
	if file != nil {
		app.Deployment = *file
		app.Chain = chain.NewClient(chain.Config{ChainID: file.ChainID, URLs: []string{"https://rpc.example"}, Transport: silence{}})
		app.Session = wallet.NewSession(wallet.SessionConfig{Deployment: file, Store: app.Store, Timer: chain.SystemTimer{}})
		app.Flow = wallet.NewFlow(wallet.FlowConfig{Session: app.Session, Chain: app.Chain})
	}
	return app
}

func TestAnyLinkOpensAPageOnAnyDeployment(t *testing.T) {
	a := common.Address{1}
	deployments := map[string]*deployment.File{
		"broken": nil,
		"bare":   {ChainID: 1, PoolManager: a},
		"full": {
			ChainID: 1, PoolManager: a, Registry: a, Hook: a, Launcher: a, Lens: a,
			Vaults: []deployment.Vault{{Hook: a}}, Assay: &deployment.Assay{Factory: a},
		},
	}
	rests := []string{"", "/", "/GOLD", "/" + a.Hex(), "/" + common.Address{2}.Hex() + "/x", "/contract/0x12", "?utm=1", "/<img>%\xff"}
	for name, file := range deployments {
		for section := range routes {
			for _, rest := range rests {
				app, root := appFor(file), &Root{}
				app.Wire(root)
				app.Locked(func() {
					root.Open("#/" + section + rest)
					if html := render.HTML(root, app.Wire); !strings.Contains(html, "<h1") || strings.Contains(html, "<img>") {
						t.Errorf("#/%s%s on the %s deployment has no heading, or the link's markup", section, rest, name)
					}
					app.LeavePage()
				})
			}
		}
	}
}
