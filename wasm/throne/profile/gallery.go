package profile

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/profiles"
)

const (
	picturesPerCall = 50 // the contract's limit
	// maxFaces bounds a gallery at about 6 MB.
	maxFaces = 500
)

// A Face is what a list shows of a ticker's latest profile. All of it is safe to show.
type Face struct {
	// Picture is the source for an img, or "".
	Picture string
	// Summary is the description as one line.
	Summary string
	Links   []Link

	version   profiles.Profile
	pictureID common.Address
}

// Inherited reports whether the face is from before the reign in progress, of which there have been reignCount.
func (f *Face) Inherited(reignCount uint64) bool { return Inherited(&f.version, reignCount) }

// A Gallery holds the faces of the tickers that have been listed, so that each picture is read once.
// The zero value is empty. It is safe for concurrent use.
type Gallery struct {
	mu    sync.Mutex
	faces map[string]*Face
}

var noFace Face

// Face is a ticker's, by its symbol. It is blank if the ticker has no profile or has not been read.
func (g *Gallery) Face(symbol string) *Face {
	g.mu.Lock()
	defer g.mu.Unlock()
	if face := g.faces[symbol]; face != nil {
		return face
	}
	return &noFace
}

// Read brings these tickers' faces up to date, in the request that reads batch.
// A picture that has been replaced since the last time takes another.
func (g *Gallery) Read(ctx context.Context, r chain.Reader, file *deployment.File, batch *chain.Batch, symbols []string) error {
	if !file.HasProfiles() {
		symbols = nil
	}
	symbols = slices.Compact(slices.Sorted(slices.Values(symbols)))
	contract, versions := profiles.At(file.Profiles), make([]profiles.Profile, len(symbols))
	faces, unseen := make([]Face, len(symbols)), []int(nil)
	for i, symbol := range symbols {
		chain.Into(batch, &versions[i], contract.ProfileOfReign(throne.TickerID(symbol), amount.New(math.MaxUint64)))
		known := g.Face(symbol)
		if faces[i] = *known; known == &noFace {
			unseen = append(unseen, i)
		}
	}
	if err := readPictures(ctx, r, contract, batch, symbols, faces, unseen); err != nil {
		return err
	}

	var replaced []int
	for i := range faces {
		face := &faces[i]
		face.version, face.Summary = versions[i], strings.Join(Paragraphs(versions[i].Description), " ")
		if face.Links, _ = ReadLinks(versions[i].Links); face.pictureID != versions[i].ImageID {
			replaced = append(replaced, i)
		}
	}
	if err := readPictures(ctx, r, contract, &chain.Batch{}, symbols, faces, replaced); err != nil {
		return err
	}
	g.keep(symbols, faces)
	return nil
}

// readPictures reads a batch, unless it is empty, together with the pictures of the faces at those indexes.
func readPictures(ctx context.Context, r chain.Reader, contract profiles.Contract, batch *chain.Batch, symbols []string, faces []Face, indexes []int) error {
	tickers := make([]common.Hash, len(indexes))
	for i, index := range indexes {
		tickers[i] = throne.TickerID(symbols[index])
	}
	groups := slices.Collect(slices.Chunk(tickers, picturesPerCall))
	pages := make([][]profiles.Picture, len(groups))
	for i, group := range groups {
		chain.Into(batch, &pages[i], contract.Pictures(group, true))
	}
	if batch.Len() == 0 {
		return nil
	}
	if _, err := r.Read(ctx, batch); err != nil {
		return err
	}
	pictures := slices.Concat(pages...)
	for i, picture := range pictures[:min(len(pictures), len(indexes))] {
		faces[indexes[i]].Picture, faces[indexes[i]].pictureID = PictureURL(picture.Image), picture.ImageID
	}
	return nil
}

func (g *Gallery) keep(symbols []string, faces []Face) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.faces == nil || len(g.faces) > maxFaces {
		g.faces = map[string]*Face{}
	}
	for i, symbol := range symbols {
		g.faces[symbol] = &faces[i]
	}
}
