package share

import (
	"bytes"
	"context"
	"strings"

	"throne/internal/tickerlink"
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
)

const maxPreviewPage = 16 << 10

// device is a kit.Host that can turn the <svg> with the id cardID into a picture named name.
type device interface {
	CanShare() bool
	Share(ctx context.Context, message, url, cardID, name string) error
	SavePicture(ctx context.Context, cardID, name string) error
}

// Sheet shows the card and the link, and hands them to the device.
type Sheet struct {
	kit.Wired
	kit.Form[suggestion]
	Ticker *throne.Ticker
	Now    uint64

	link             tickerlink.Link
	amountErr        error
	hasPreview       bool
	looking, sending kit.Task
}

type suggestion struct {
	choice int // none, the challenger, the holder
	amount string
}

// Init looks for the ticker's preview page, which exists only if the ticker is older than the build.
func (c *Sheet) Init() {
	symbol := c.Ticker.Info.Symbol
	address := tickerlink.Link{Symbol: symbol}.PreviewURL(c.App.Host.URL())
	c.looking.Start(c, func(ctx context.Context) (func(), error) {
		// Some hosts answer any path with the site itself.
		_, page, err := c.App.Host.Get(ctx, address, maxPreviewPage)
		return func() { c.hasPreview = bytes.Contains(page, []byte(throne.Route(symbol)+`"`)) }, err
	})
}

// Compute runs before each render.
func (c *Sheet) Compute() {
	c.link, c.amountErr = tickerlink.Link{Symbol: c.Ticker.Info.Symbol}, nil
	phase := c.Ticker.Phase(c.Now)
	if phase.Contested() {
		c.link.Challenge = c.Ticker.Info.LatestChallengeID
	}
	if phase.Stage != throne.Staking || c.Fields.choice == 0 {
		return
	}
	c.link.Suggests, c.link.Side = true, [...]settle.Side{settle.Challenger, settle.Reigning}[c.Fields.choice-1]
	if strings.TrimSpace(c.Fields.amount) == "" {
		return
	}
	wei, err := amount.ParseETH(c.Fields.amount)
	if c.amountErr = err; err == nil {
		c.link.Stake = amount.Exact(wei, amount.ETHDecimals)
	}
}

func (c *Sheet) url() string {
	if c.hasPreview {
		return c.link.PreviewURL(c.App.Host.URL())
	}
	return c.link.URL(c.App.Host.URL())
}

func (c *Sheet) device() device {
	host, _ := c.App.Host.(device)
	return host
}

func (c *Sheet) send() {
	host, url, name := c.device(), c.url(), c.pictureName()
	message := kit.Pick(c.link.Challenge == 0, "Whoever holds the throne of $"+c.link.Symbol+" earns its trading fees.", "The throne of $"+c.link.Symbol+" is under challenge.")
	c.sending.Start(c, func(ctx context.Context) (func(), error) { return nil, host.Share(ctx, message, url, cardID, name) })
}

func (c *Sheet) save() {
	host, name := c.device(), c.pictureName()
	c.sending.Start(c, func(ctx context.Context) (func(), error) { return nil, host.SavePicture(ctx, cardID, name) })
}

func (c *Sheet) pictureName() string { return "throne-" + c.link.Symbol + ".png" }
