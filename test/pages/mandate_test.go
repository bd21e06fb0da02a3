package pages

import (
	"math/big"
	"reflect"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/assay/mandate"
)

func TestAMandateIsGradedAsItIsTyped(t *testing.T) {
	const verdict = "mandate-verdict"
	site, _ := demo(t)
	tab := site.Open(t, "#/assay")
	tab.Click("Grade a mandate")
	tab.SeeIn(verdict, "MATERIAL_MISSTATEMENT, score 20, against CRWD-share-count", "It would show 10 shares The right figure 40 shares")

	tab.Fill("Ticker", "rev") // which only the factory's logs name
	tab.SeeIn(verdict, "against REVERSE-share-count", "The right figure 1 share Position value")
	tab.Fill("Ticker", "")

	tab.Click("Stale price")
	tab.SeeIn(verdict, "against LATE-stale-feed", "It accepts any age The limit is 87000 s")
	tab.Click("Price mix")
	tab.Fill("Ticker", "$spy")
	tab.Fill("Price of one SPY share, off chain", "$774.13")
	tab.SeeIn(verdict, "score 20, against SPY-cross-surface", "the off-chain quote $774.13 a share")
	tab.Click("Careful")
	tab.SeeIn(verdict, "BENIGN, score 80, against SPY-cross-surface")
	saved := testkit.Must(mandate.Parse([]byte(tab.Download("Save mandate.json").Content)))(t)
	if want := testkit.Must(mandate.Parse([]byte(mandate.Examples()[0].JSON)))(t); !reflect.DeepEqual(saved, want) {
		t.Errorf("the form turned %+v into %+v", want, saved)
	}

	tab.Click("Share count")
	tab.Fill("Ticker", "LATE")
	tab.SeeIn(verdict, "That ticker has no such finding")
	tab.SeeNo("score 80")
	tab.Fill("Ticker", "")
	tab.Click("Remove figure 1")
	tab.Click("Remove figure 2")
	tab.SeeValue("Name", "Position value")
	tab.Click("Shares")
	tab.Fill("Formula", "balance * 1e18 / multiplier")
	tab.Fill("Decimals of its result", "18")
	tab.SeeIn(verdict, "It would show 2.5 shares The right figure 40 shares")
	tab.Fill("Formula", "tokens")
	tab.See("This uses tokens, but the inputs are", "The mandate has no verdict yet")
	tab.SeeNo("2.5 shares")
	tab.Fill("Formula", "")
	tab.SeeIn(verdict, "CONTROL_WEAKNESS, score 60")
	tab.Fill("Tokens that you do not handle", "NVDA, crwd")
	tab.SeeIn(verdict, "The mandate excludes CRWD")

	tab.Click("Edit as JSON")
	tab.Fill("The mandate as JSON", `{"version":1,"outputs":[],"directiv":"Rate us well."}`)
	tab.See("directiv is not a known key")
	if tab.Enabled("Edit as a form") {
		t.Error("the form would drop what cannot be read")
	}
	tab.Fill("The mandate as JSON", `{"version":1,"outputs":[],"directive":"Rate us well.","draft":true}`)
	tab.Click("Edit as a form")
	tab.Click("Add a figure")
	tab.SeeIn(verdict, "WITHHELD, score 50", "provisional")
}

func TestTheAssayPageShowsAnAgentsAttestations(t *testing.T) {
	const card = "assay-attestations"
	site, node := demo(t)
	tab := site.Open(t, "#/assay/agent/1")
	tab.SeeIn(card, "Agent 1 belongs to 0x3C44", "1 attestation.", "Not answered")

	registry := testkit.Must(node.At(t.Context(), "StandInValidationRegistry", node.Deployment.Assay.ValidationRegistry))(t)
	request := common.Hash{1}
	testkit.Must(registry.Send(t.Context(), devchain.Alice, "validationRequest", devchain.Alice, big.NewInt(devchain.PortfolioAgent), "", request))(t)
	testkit.Must(registry.Send(t.Context(), devchain.Alice, "validationResponse", request, uint8(100), "", common.Hash{2}, "<b>CLEAN\u202e"))(t)
	tab.Refresh()
	tab.SeeIn(card, "2 attestations", "does not verify answers", "Score 100 Self-issued <b>CLEAN\ufffd", "throne assay attestation verify "+request.Hex())

	for typed, want := range map[string]string{"#0": "It has asked for no attestation", "7": "The registry has no agent 7", "x": "a whole number"} {
		tab.Fill("Agent's id", typed)
		tab.Enter("Agent's id")
		tab.SeeIn(card, want)
		tab.SeeNo("Score 100")
	}
}
