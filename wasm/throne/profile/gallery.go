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

// Along returns a reader whose first read also brings these tickers' faces up to date, and answers the calls that add
// puts in its batch, all in the same request. A picture that has been replaced since the last time takes another.
func (g *Gallery) Along(r chain.Reader, file *deployment.File, symbols []string, add func(*chain.Batch)) chain.Reader {
	if !file.HasProfiles() {
		symbols = nil
	}
	return &sitting{gallery: g, source: r, contract: profiles.At(file.Profiles), add: add, symbols: slices.Compact(slices.Sorted(slices.Values(symbols)))}
}

// A sitting is one reading of faces.
type sitting struct {
	gallery  *Gallery
	source   chain.Reader
	contract profiles.Contract
	add      func(*chain.Batch)
	symbols  []string
	faces    []Face // nil until the first read
}

func (s *sitting) Read(ctx context.Context, batch *chain.Batch) (chain.Head, error) {
	if s.faces != nil {
		return s.source.Read(ctx, batch)
	}
	s.add(batch)
	s.faces = make([]Face, len(s.symbols))
	versions, unseen := make([]profiles.Profile, len(s.symbols)), []int(nil)
	for i, symbol := range s.symbols {
		chain.Into(batch, &versions[i], s.contract.ProfileOfReign(throne.TickerID(symbol), amount.New(math.MaxUint64)))
		known := s.gallery.Face(symbol)
		if s.faces[i] = *known; known == &noFace {
			unseen = append(unseen, i)
		}
	}
	head, err := s.readWithPictures(ctx, batch, unseen)
	if err != nil {
		return head, err
	}

	var replaced []int
	for i := range s.faces {
		face := &s.faces[i]
		face.version, face.Summary = versions[i], strings.Join(Paragraphs(versions[i].Description), " ")
		if face.Links, _ = ReadLinks(versions[i].Links); face.pictureID != versions[i].ImageID {
			replaced = append(replaced, i)
		}
	}
	if len(replaced) != 0 {
		_, err = s.readWithPictures(ctx, &chain.Batch{}, replaced)
	}
	if err == nil {
		s.gallery.keep(s.symbols, s.faces)
	}
	return head, err
}

// readWithPictures reads a batch together with the pictures of the faces at those indexes.
func (s *sitting) readWithPictures(ctx context.Context, batch *chain.Batch, indexes []int) (chain.Head, error) {
	tickers := make([]common.Hash, len(indexes))
	for i, index := range indexes {
		tickers[i] = throne.TickerID(s.symbols[index])
	}
	groups := slices.Collect(slices.Chunk(tickers, picturesPerCall))
	pages := make([][]profiles.Picture, len(groups))
	for i, group := range groups {
		chain.Into(batch, &pages[i], s.contract.Pictures(group, true))
	}
	head, err := s.source.Read(ctx, batch)
	pictures := slices.Concat(pages...)
	for i, picture := range pictures[:min(len(pictures), len(indexes))] {
		s.faces[indexes[i]].Picture, s.faces[indexes[i]].pictureID = PictureURL(picture.Image), picture.ImageID
	}
	return head, err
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
