// Package profile reads and writes what a throne's holder says of its token, and what challengers say of themselves.
//
// The contract vets nothing but sizes. Show a stored text through [Paragraphs], links through [ReadLinks], and a picture
// through [ReadImage] or [PictureURL].
package profile

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/profiles"
)

// The contract's limits. Sizes are in bytes.
const (
	MaxText  = 1000
	MaxLinks = 4
	maxLink  = 200
	maxImage = 8192
)

// maxSide is the most pixels along either side of a picture that is shown.
const maxSide = 512

// Permanent is the risk of writing a profile or a statement.
const Permanent = "This is public and permanent. A new version can replace it on the page, but nobody can erase it."

// ErrNotDeployed is the answer on a chain without the add-on.
var ErrNotDeployed = errors.New("this deployment has no profiles: deployment.json names no profiles contract")

// Route is the page on which a ticker's profile is written.
func Route(symbol string) string { return "#/profile/" + symbol }

// A Draft is the whole of a version that is to be written.
type Draft struct {
	Description string
	// Links that are blank are left out.
	Links []string
	// Image is empty for no picture.
	Image []byte
}

// DraftOf returns the ticker's profile as a start for the next version. It leaves out the links of an earlier reign,
// which lead wherever the dethroned holder likes.
func DraftOf(t *throne.Ticker) Draft {
	latest := &t.Profile.Profile
	d := Draft{Description: strings.Join(Paragraphs(latest.Description), "\n")}
	if image, err := ReadImage(t.Profile.Image); err == nil {
		d.Image = image.Data
	}
	if links, _ := ReadLinks(latest.Links); !Inherited(latest, t.Info.ReignCount) {
		for _, link := range links {
			d.Links = append(d.Links, link.URL)
		}
	}
	return d
}

// Parse returns the draft as it is stored, or why it cannot be.
func (d Draft) Parse() (stored Draft, err error) {
	if stored.Description, err = ParseText(d.Description); err != nil {
		return Draft{}, err
	}
	for i, typed := range d.Links {
		if strings.TrimSpace(typed) == "" {
			continue
		}
		link, err := ParseLink(typed)
		if err != nil {
			return Draft{}, fmt.Errorf("link %d: %w", i+1, err)
		}
		stored.Links = append(stored.Links, link)
	}
	if len(stored.Links) > MaxLinks {
		return Draft{}, fmt.Errorf("a profile has at most %d links: leave some out", MaxLinks)
	}
	if stored.Image = d.Image; len(d.Image) != 0 {
		_, err = ReadImage(d.Image)
	}
	return stored, err
}

// Inherited reports whether a version was written before the reign in progress, of which there have been reignCount.
func Inherited(version *profiles.Profile, reignCount uint64) bool {
	return version.Exists && version.Reign+1 < reignCount
}

// CanWrite reports whether an account is the ticker's holder or the holder's editor.
func CanWrite(t *throne.Ticker, account common.Address) bool {
	return account != common.Address{} && (account == t.Info.Holder || account == t.Profile.HolderEditor)
}

// A Version is a profile with its picture.
type Version struct {
	profiles.Profile
	Image []byte
}

// ReadReign returns the last version that was written during a reign, by its index. It does not exist if there was none.
func ReadReign(ctx context.Context, client *chain.Client, file *deployment.File, ticker common.Hash, reign uint64) (v Version, err error) {
	contract := profiles.At(file.Profiles)
	if v.Profile, err = chain.Get(ctx, client, contract.ProfileOfReign(ticker, amount.New(reign))); err != nil || v.Reign != reign {
		return Version{}, err
	}
	if v.ImageID != (common.Address{}) {
		v.Image, err = chain.Get(ctx, client, contract.ImageAt(ticker, amount.New(v.Index)))
	}
	return v, err
}

func readTicker(ctx context.Context, r chain.Reader, file *deployment.File, symbol string, viewer common.Address) (*throne.Ticker, error) {
	if !file.HasProfiles() {
		return nil, ErrNotDeployed
	}
	t, err := throne.ReadTicker(ctx, r, file, symbol, viewer)
	if err != nil {
		return nil, err
	}
	return t, t.MustExist(symbol)
}
