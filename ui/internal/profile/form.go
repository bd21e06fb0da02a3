package profile

import (
	"context"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/throne/profile"
	"throne/wasm/wallet"
)

const (
	photoField    = "photo"
	maxPhotoBytes = 40 << 20
)

var linkExamples = [profile.MaxLinks]string{"example.com", "x.com/yourname", "t.me/yourgroup", "discord.gg/invite"}

// A darkroom is a kit.Host that can redraw the photo chosen in a file input.
type darkroom interface {
	OpenPhoto(ctx context.Context, inputID string, limit int) (profile.Encoder, error)
}

// Form writes the next version of a profile, and prices it as it is typed.
type Form struct {
	kit.Wired
	kit.Form[formFields]
	Ticker *throne.Ticker

	stored   formFields // the profile as it stands
	draft    profile.Draft
	preview  profiles.Profile
	linkErrs [profile.MaxLinks]error
	fitting  kit.Task

	// message is the call that would publish the draft, and err why there is none.
	message chain.Message
	err     error
	priced  string // the data of the message that gas belongs to
	gas     chain.Simulation
	pricing kit.Task
}

type formFields struct {
	image, description string
	links              [profile.MaxLinks]string
}

// Compute runs before each render.
func (c *Form) Compute() {
	c.followChain()
	c.draft = profile.Draft{Description: c.Fields.description, Links: c.Fields.links[:], Image: []byte(c.Fields.image)}
	c.preview.Links = nil
	c.preview.Description, _ = profile.ParseText(c.Fields.description)
	for i, typed := range c.Fields.links {
		var link string
		if link, c.linkErrs[i] = profile.ParseLink(typed); c.linkErrs[i] == nil {
			c.preview.Links = append(c.preview.Links, link)
		}
	}
	// The holder stands in for the sender, so that the price shows before a wallet is connected.
	if c.message, c.err = profile.Message(&c.App.Deployment, c.Ticker, c.Ticker.Info.Holder, c.draft); string(c.message.Data) != c.priced {
		c.price()
	}
}

// followChain starts the form from the latest version, but never overwrites what has been typed.
func (c *Form) followChain() {
	latest := profile.DraftOf(c.Ticker)
	stored := formFields{image: string(latest.Image), description: latest.Description}
	copy(stored.links[:], latest.Links)
	if stored == c.stored {
		return
	}
	typed := c.Fields
	if c.Prefill(stored); typed != c.stored {
		c.Fields = typed
	}
	c.stored = stored
}

func (c *Form) price() {
	c.pricing.Stop()
	if c.priced = string(c.message.Data); c.err != nil {
		return
	}
	message := c.message
	c.pricing.StartAfterTyping(c, func(ctx context.Context) (func(), error) {
		gas, err := c.App.Chain.Simulate(ctx, message)
		return func() { c.gas = gas }, err
	})
}

func (c *Form) cost() string {
	fee, err := amount.Mul(amount.New(c.gas.Gas), c.gas.GasPrice)
	switch {
	case c.err != nil:
		return "Publishing costs only gas, most of it for the picture. The amount shows here as you write."
	case c.pricing.Running():
		return "Working out the gas…"
	case c.pricing.Err != nil || err != nil:
		return "The gas could not be worked out. " + kit.Sentence(errors.Join(c.pricing.Err, err))
	}
	return "Publishing costs about " + amount.ShortETH(fee) + " at today's gas price (" + amount.Short(amount.New(c.gas.Gas), 0) + " gas)."
}

// linksShown keeps one blank field after the last that is filled.
func (c *Form) linksShown() int {
	shown := 1
	for i, typed := range c.Fields.links {
		if strings.TrimSpace(typed) != "" {
			shown = i + 2
		}
	}
	return min(shown, profile.MaxLinks)
}

func (c *Form) fit() {
	c.fitting.Start(c, func(ctx context.Context) (func(), error) {
		host, able := c.App.Host.(darkroom)
		if !able {
			return nil, errors.New("this browser cannot redraw a picture")
		}
		encoder, err := host.OpenPhoto(ctx, photoField, maxPhotoBytes)
		if err != nil {
			return nil, err
		}
		image, err := profile.Fit(encoder)
		return func() { c.Fields.image = string(image.Data) }, err
	})
}

func (c *Form) removePicture() {
	c.fitting.Stop()
	c.Fields.image = ""
}

func (c *Form) pictureHint() string {
	switch image, err := profile.ReadImage(c.draft.Image); {
	case c.fitting.Running():
		return "Scaling the picture…"
	case c.fitting.Err != nil:
		return kit.Sentence(c.fitting.Err)
	case err == nil:
		return image.Summary() + "."
	}
	return "Any photo or logo. Its middle square is scaled down on this device, and where it was taken is left out."
}

// stranger is why the connected account cannot publish, if it cannot.
func (c *Form) stranger() error {
	if viewer, _ := c.App.Viewer(); viewer == (common.Address{}) || profile.CanWrite(c.Ticker, viewer) {
		return nil
	}
	return errors.New("only the holder, " + amount.ShortAddress(c.Ticker.Info.Holder) + ", or its editor can publish this profile")
}

func (c *Form) blocked() error {
	switch {
	case c.stranger() != nil:
		return errors.New("connect the holder's wallet or its editor's")
	case c.fitting.Running():
		return errors.New("the picture is not ready yet")
	}
	return c.err
}

func (c *Form) publish() wallet.Intent {
	fields := c.Fields // the draft's links point into the form
	return actions(c.App).Set(c.Ticker.Info.Symbol, profile.Draft{Description: fields.description, Links: fields.links[:], Image: c.draft.Image})
}
