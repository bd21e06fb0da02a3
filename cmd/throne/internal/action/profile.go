package action

import (
	"context"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/throne"
	"throne/wasm/throne/profile"
	"throne/wasm/wallet"
)

var (
	descriptionParam = Param{"description", "TEXT", "the new description; an empty one removes it", Optional}
	linkParam        = Param{"link", "URL", "a link, up to 4 in all, in place of the old ones; an empty one removes them", List}
	pictureParam     = Param{"picture", "FILE", "a PNG, JPEG or WebP picture of at most 8,192 bytes and 512 pixels a side", Picture}
	noPictureParam   = Param{"no-picture", "", "remove the picture", Switch}
	statementParam   = Param{"text", "TEXT", "the statement; an empty one withdraws the last", Positional}
	editorParam      = Param{"editor", "ADDRESS", "the editor's address, or none to remove it", Positional}
)

var profileActions = []Action{
	{
		"profile set", "Publish a ticker's profile as its holder or editor, keeping the parts that are not given",
		[]string{"GOLD --description 'Gold for all.' --link gold.example --picture logo.png"},
		[]Param{tickerParam, descriptionParam, linkParam, pictureParam, noPictureParam}, setProfile,
	},
	{
		"profile statement", "Post a statement on a ticker's live challenge", []string{"GOLD 'We will share the fees.'"},
		[]Param{tickerParam, statementParam}, postStatement,
	},
	{"profile editor", "Let another wallet write profiles and statements for the sender", []string{"0x…"}, []Param{editorParam}, setEditor},
}

func (r *Request) profiles() profile.Actions { return profile.Actions(r.throne()) }

func setProfile(ctx context.Context, r *Request) ([]wallet.Intent, error) {
	t, err := r.ticker(ctx)
	if err != nil {
		return nil, err
	}
	draft := profile.DraftOf(t)
	if r.given(descriptionParam) {
		draft.Description = r.text(descriptionParam)
	}
	if r.given(linkParam) {
		draft.Links = r.Values[linkParam.Name]
	}
	switch {
	case r.given(pictureParam) && r.given(noPictureParam):
		return nil, fmt.Errorf("give only one of %s and %s", r.Label(pictureParam), r.Label(noPictureParam))
	case r.given(noPictureParam):
		draft.Image = nil
	case r.given(pictureParam):
		draft.Image = []byte(r.text(pictureParam))
		if _, err := profile.ReadImage(draft.Image); err != nil {
			return nil, r.blame(pictureParam, fmt.Errorf("%w; the site's page %s fits any photo", err, profile.Route(t.Info.Symbol)))
		}
	}
	return one(r.profiles().Set(t.Info.Symbol, draft))
}

func postStatement(_ context.Context, r *Request) ([]wallet.Intent, error) {
	symbol, err := throne.ParseSymbol(r.text(tickerParam))
	if err != nil {
		return nil, err
	}
	return one(r.profiles().Post(symbol, r.text(statementParam)))
}

func setEditor(_ context.Context, r *Request) (_ []wallet.Intent, err error) {
	var editor common.Address
	if !strings.EqualFold(r.text(editorParam), "none") {
		if editor, err = r.address(editorParam); err != nil {
			return nil, err
		}
	}
	return one(r.profiles().SetEditor(editor))
}
