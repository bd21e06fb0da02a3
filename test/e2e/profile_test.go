package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/throne/profile"
)

const whereTaken = "51.5007N 0.1246W"

// phonePhoto is 12 grainy megapixels. As stored, its left half is red and its right half blue; its Exif data says that
// the phone was upright, so that red is the top.
func phonePhoto(t *testing.T) []byte {
	photo, grain := image.NewRGBA(image.Rect(0, 0, 4032, 3024)), rand.New(rand.NewPCG(1, 2))
	for i := range len(photo.Pix) / 4 {
		x, y := i%4032, i/4032
		dim, bright := uint8((x/37*y/41)%50+grain.IntN(30)), uint8(190+grain.IntN(60))
		if photo.SetRGBA(x, y, color.RGBA{bright, dim, dim, 255}); x >= 2016 {
			photo.SetRGBA(x, y, color.RGBA{dim, dim, bright, 255})
		}
	}
	var encoded bytes.Buffer
	testkit.Check(t, jpeg.Encode(&encoded, photo, nil))
	const orientation6 = "\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" + orientation6 + whereTaken
	return slices.Concat(encoded.Bytes()[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), encoded.Bytes()[2:])
}

func (b *tab) choosePicture(name string, content []byte) {
	path := filepath.Join(b.t.TempDir(), name)
	testkit.Check(b.t, os.WriteFile(path, content, 0o600))
	testkit.Check(b.t, testkit.Must(b.page.Element("#photo"))(b.t).SetFiles([]string{path}))
}

func TestAPhonePhotoBecomesTheTokensPicture(t *testing.T) {
	site := demoSite(t)
	tab := site.open(profile.Route("OTTER"))
	tab.resize(phone)
	tab.connect("Dave")
	tab.see("Nothing differs")
	tab.choosePicture("notes.jpg", []byte("no picture"))
	tab.see("cannot read that file as a picture")
	tab.choosePicture("logo.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v1H0z"/></svg>`))
	tab.see("256 × 256 PNG")
	tab.choosePicture("IMG_0001.jpg", phonePhoto(t))
	tab.see("WEBP")
	tab.seeIn("#profile-gas", "Publishing costs about")
	tab.screenshot("profile-form")
	tab.click("Publish the profile")
	tab.confirm()

	community := testkit.Must(site.chain.Community(t.Context()))(t)
	stored := testkit.Must(devchain.Read[[]byte](t.Context(), community.Profiles, "imageAt", devchain.Ticker("OTTER"), big.NewInt(1)))(t)
	picture := testkit.Must(profile.ReadImage(stored))(t)
	if picture.Width != picture.Height || picture.Width < 128 || bytes.Contains(stored, []byte(whereTaken)) {
		t.Errorf("stored a picture of %s", picture.Summary())
	}
	tab.visit("#/t/OTTER")
	tab.waitFor("the picture, upright", `side => {
		const img = document.querySelector(".mark img");
		if (img?.naturalWidth !== side) return false;
		const pen = new OffscreenCanvas(2, 2).getContext("2d");
		pen.drawImage(img, 0, 0, 2, 2);
		const [topRight, bottomLeft] = [pen.getImageData(1, 0, 1, 1).data, pen.getImageData(0, 1, 1, 1).data];
		return topRight[0] > 2 * topRight[2] && bottomLeft[2] > 2 * bottomLeft[0];
	}`, picture.Width)
}
