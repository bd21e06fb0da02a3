package e2e

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/publish"
	"throne/internal/testkit"
)

// shareSheet stands in for a phone's, which Chromium on Linux lacks.
const shareSheet = `navigator.canShare = () => true
	navigator.share = async (data) => { window.shared = [data.text, data.files[0].name, data.files[0].type].join(" | ") }`

func TestAChallengeIsSharedWithItsCardAndOpensFromItsPreview(t *testing.T) {
	node, dir := devchain.DemoForTest(t), t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS(siteDir)))
	file := filepath.Join(t.TempDir(), "mine.json")
	testkit.Check(t, os.WriteFile(file, testkit.Must(node.Deployment.Encode())(t), 0o644))
	s := hostSite(t, bundle.Handler(dir))
	target := testkit.Must(publish.NewTarget(file, s.url))(t)
	testkit.Must(target.Apply(t.Context(), httprpc.NewClient(target.Deployment), dir))(t)

	b := s.open("#/t/CROWN", shareSheet)
	if image := b.eval(`() => document.querySelector("[property='og:image']").content`).Str(); image != s.url+"preview.png" {
		t.Errorf("the site's preview is %s", image)
	}
	b.click("Share")
	b.click("Suggest a stake")
	b.clickIn("dialog[open]", "Challenger")
	b.fill("Amount to suggest", "0.07")
	b.seeIn("#share-link", s.url+"t/CROWN/?challenge=", "&side=challenger&stake=0.07")
	link := b.text("#share-link")

	b.click("Share…")
	b.waitFor("the share sheet", `() => window.shared !== undefined`)
	if shared := b.eval(`() => window.shared`).Str(); !strings.HasSuffix(shared, "under challenge. "+link+" | throne-CROWN.png | image/png") {
		t.Errorf("shared %s", shared)
	}
	_, content := b.download("Save the card")
	card := testkit.Must(png.Decode(bytes.NewReader(content)))(t)
	challengersBar := color.RGBA{0xb9, 0xa4, 0xff, 0xff}
	if card.Bounds().Dx() != 1200 || color.RGBAModel.Convert(card.At(92, 432)) != challengersBar {
		t.Errorf("the card is %v, and its bar starts %v", card.Bounds(), card.At(92, 432))
	}

	b.load(link)
	b.see("Your link suggests 0.07 ETH")

	testkit.Check(t, node.Skip(t.Context(), 4*devchain.Day))
	b.connect("Newcomer")
	b.clickIn("#contest", "Finalize")
	b.confirm()
	b.resize(phone)
	b.seeIn("#arrival", "The challenge in your link", "Back to the losers")
	if left := b.eval(`() => document.querySelector("#arrival dt").getBoundingClientRect().left`).Num(); left < 0 {
		t.Errorf("the result starts %v px off a phone's screen", -left)
	}
}
