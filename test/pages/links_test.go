package pages

import (
	"testing"

	"throne/cmd/dev/devchain"
)

func TestLinksSurviveChatApps(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/")
	alice := devchain.Alice.Hex()
	for link, want := range map[string]string{
		"#/preview?side=reigning&challenger=7&v=1": "Stake 7 ETH",
		"#/t/CROWN":     "Crown Jewels",
		"#/a/" + alice:  "Thrones and fees",
		"#/a":           "Paste an address",
		"#/launch/M00N": "Launch $M00N",
		"#/vault/" + node.Deployment.Vaults[0].Hook.Hex(): "The weekly ask",
		"#/assay/" + alice + "/CRWD":                      "CRWD held by",
	} {
		for _, ending := range []string{"!", "/", "*", "%20", ").", "%E2%80%8B", "_~", "?utm_source=chat"} {
			tab.Visit("#/nowhere")
			tab.Visit(link + ending)
			tab.See(want)
		}
	}
}
