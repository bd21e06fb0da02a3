package pages

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/ui/throne/parts"
	"throne/wasm/throne"
	"throne/wasm/throne/profile"
)

// snapshot is a grainy photo that is far too large to store.
func snapshot(t *testing.T) pagetest.File {
	photo, grain := image.NewGray(image.Rect(0, 0, 900, 600)), rand.New(rand.NewPCG(1, 2))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(i%900/5 + grain.IntN(60))
	}
	var encoded bytes.Buffer
	testkit.Check(t, jpeg.Encode(&encoded, photo, nil))
	return pagetest.File{Name: "IMG_0001.jpg", Content: encoded.String()}
}

func storedTicker(t *testing.T, tab *pagetest.Tab, symbol string) *throne.Ticker {
	return testkit.Must(throne.ReadTicker(t.Context(), tab.App.Chain, &tab.App.Deployment, symbol, common.Address{}))(t)
}

func TestAHolderWritesAProfileAndItsEditorChangesIt(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/")
	tab.SeeIn("tickers", "Otters hold hands")
	tab.Visit("#/t/OTTER")
	tab.SeeIn("about", "Otters hold hands", "otter.example", "Nobody vets a profile")
	tab.Connect("Dave")
	tab.Click("Edit the profile")
	tab.SeeValue("Link 1", "https://otter.example/")
	tab.See("Nothing differs from the profile as it stands")

	tab.Choose("Choose a picture", pagetest.File{Name: "notes.txt", Content: "no picture"})
	tab.See("cannot read that file as a picture")
	tab.Choose("Choose a picture", snapshot(t))
	tab.Fill("Description", "<b>Rafts</b> of otters\r\n\r\nSecond line")
	tab.Fill("Link 2", "http://x.com/otter")
	tab.See("A link must start with https://")
	tab.Fill("Link 2", "x.com/otter")
	tab.SeeIn("profile-gas", "Publishing costs about")
	tab.SeeIn("profile-preview", "<b>Rafts</b> of otters", "x.com")
	tab.Click("Publish the profile")
	tab.See("public and permanent", "https://x.com/otter")
	tab.Send()
	tab.See("Nothing differs from the profile as it stands")

	first := storedTicker(t, tab, "OTTER").Profile
	picture := testkit.Must(profile.ReadImage(first.Image))(t)
	if first.Profile.Description != "<b>Rafts</b> of otters\nSecond line" || picture.Type != "image/jpeg" || picture.Width != picture.Height ||
		!slices.Equal(first.Profile.Links, []string{"https://otter.example/", "https://x.com/otter"}) {
		t.Errorf("stored %+v with %s", first.Profile, picture.Summary())
	}

	tab.Fill("New editor", devchain.Erin.Hex())
	tab.Click("Name this editor")
	tab.Send()
	tab.SeeIn("editor", "Your editor is")
	tab.Connect("Bob")
	tab.See("or its editor can publish this profile")
	tab.Connect("Erin")
	tab.SeeNo("or its editor can publish this profile")
	tab.Fill("Description", "Edited")
	tab.Click("Publish the profile")
	tab.See("Unchanged")
	tab.Send()
	if second := storedTicker(t, tab, "OTTER").Profile.Profile; second.Description != "Edited" || second.Writer != devchain.Erin || second.ImageID != first.Profile.ImageID {
		t.Errorf("the editor stored %+v", second)
	}

	tab.Visit("#/")
	tab.SeeIn("tickers", "Edited", "x.com")
	tab.App.Locked(func() {
		if parts.Gallery(tab.App).Face("OTTER").Picture != profile.PictureURL(first.Image) {
			t.Error("the directory kept the old picture")
		}
	})
}

func TestADethroneHandsOnTheProfileAndTheLogKeepsEachReigns(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/THRONE")
	tab.Connect("Alice")
	tab.SeeIn("about", "The first ticker")
	contracts, community := testkit.Must(node.Throne(t.Context()))(t), testkit.Must(node.Community(t.Context()))(t)
	hostile := []string{"https://bank.example@thief.example/", "https://b\u0430nk.example/"}
	testkit.Must(community.Profiles.Send(t.Context(), devchain.Deployer, "setProfile", devchain.Ticker("THRONE"), "Old words", hostile, []byte("<svg/>"), false))(t)
	tab.Refresh()
	tab.SeeIn("about", "Old words", "thief.example ↗", "1 link whose host is in doubt")
	tab.SeeNo("bank.example")

	id := testkit.Must(contracts.Challenge(t.Context(), devchain.Alice, "THRONE", devchain.Alice))(t)
	testkit.Must(contracts.Registry.Pay(t.Context(), devchain.Bob, devchain.Ether("0.1"), "stake", id, uint8(1)))(t)
	tab.Refresh()
	tab.Click("Make your case")
	tab.Fill("Your statement", "I will share the <fees>.")
	tab.Click("Post the statement")
	tab.Send()
	tab.SeeIn("statements", "I will share the <fees>.", "The challenger,")
	tab.Connect("Bob")
	tab.SeeIn("statements", "Make your case")
	testkit.Must(community.Profiles.Send(t.Context(), devchain.Bob, "postStatement", id, devchain.Bob, "Alice is fair."))(t)
	tab.Refresh()
	tab.SeeIn("statements", "Alice is fair.", "A backer,", "Change your statement")
	tab.Connect("Carol")
	tab.SeeNo("your statement")

	testkit.Must(contracts.Registry.Pay(t.Context(), devchain.Dave, devchain.Ether("0.01"), "stake", id, uint8(1)))(t)
	for _, noise := range []string{"First", "Second", "Third", "Fourth", "Fifth"} {
		testkit.Must(community.Profiles.Send(t.Context(), devchain.Dave, "postStatement", id, devchain.Dave, noise+" noise"))(t)
	}
	later := site.Open(t, "#/t/THRONE")
	later.SeeIn("statements", "I will share the <fees>.", "Fifth noise")
	later.SeeNo("Fourth noise")
	later.Click("Earlier statements")
	later.SeeIn("statements", "Alice is fair.")
	later.SeeNo("Earlier statements")

	testkit.Check(t, node.Skip(t.Context(), 4*devchain.Day))
	tab.Refresh()
	tab.SeeIn("about", "has been beaten, but can still change it")
	testkit.Must(contracts.Registry.Send(t.Context(), devchain.Bob, "finalize", id))(t)
	tab.Connect("Alice")
	tab.SeeIn("about", "From reign 1", "Its links are switched off", "Old words", "thief.example")
	tab.SeeNo("thief.example ↗")

	tab.Click("Write the profile")
	tab.SeeValue("Description", "Old words")
	tab.SeeValue("Link 1", "")
	tab.Fill("Description", "New words")
	tab.Click("Publish the profile")
	tab.Send()
	tab.Visit("#/t/THRONE")
	tab.SeeIn("about", "New words")
	tab.SeeNo("Old words")
	tab.Click("Profile in reign 1")
	tab.SeeIn("dynasty", "Old words", "in a reign that has ended")

	tab.Visit("#/t/CROWN")
	tab.Click("Profile in reign 3")
	tab.SeeIn("dynasty", "This holder wrote no profile")
}

func TestWithoutTheAddOnThereAreNoProfiles(t *testing.T) {
	site, node := demo(t)
	file := node.Deployment
	file.Profiles, site.Deployment = common.Address{}, &file
	tab := site.Open(t, "#/t/HIVE")
	tab.See("Dynasty")
	tab.SeeNo("Nobody vets")
	tab.Visit(profile.Route("HIVE"))
	tab.See("This deployment has no profiles")
}
