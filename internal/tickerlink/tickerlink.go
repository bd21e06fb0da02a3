// Package tickerlink reads and writes links to a ticker's page, such as "#/t/GOLD?challenge=12&side=challenger&stake=0.1".
//
// A link can suggest a side and an amount. It has no way to name an address.
package tickerlink

import (
	"errors"
	"strconv"
	"strings"

	"throne/internal/linkquery"
	"throne/internal/weburl"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
)

// A Link leads to a ticker.
type Link struct {
	Symbol string
	// Challenge is the id of the challenge that the link is about, or zero.
	Challenge uint64
	// Suggests says that Side and Stake are to be filled in.
	Suggests bool
	Side     settle.Side
	// Stake is in ETH, as written, so that the form can say what is wrong with it. It may be blank.
	Stake string
	// Launched greets the holder of a new token with what to do next.
	Launched bool
}

// Route is the link within the site.
func (l Link) Route() string { return throne.Route(l.Symbol) + l.query() }

// URL is the link's full address, given that of any page of the site.
func (l Link) URL(page string) string {
	site := weburl.Split(page)
	site.Query, site.Fragment = "", l.Route()
	return site.String()
}

// PreviewURL is like URL, but leads by way of the page that chat apps take a preview from.
func (l Link) PreviewURL(page string) string {
	site := weburl.Split(page)
	site.Path = site.Path[:strings.LastIndexByte(site.Path, '/')+1] + PreviewFolder(l.Symbol)
	site.Query, site.Fragment = l.query(), ""
	return site.String()
}

// PreviewFolder holds a ticker's preview, if the build wrote one.
func PreviewFolder(symbol string) string { return "t/" + symbol + "/" }

func (l Link) query() string {
	var pairs []string
	if l.Challenge != 0 {
		pairs = append(pairs, "challenge="+strconv.FormatUint(l.Challenge, 10))
	}
	if l.Suggests {
		pairs = append(pairs, "side="+l.Side.String())
	}
	if l.Suggests && l.Stake != "" {
		pairs = append(pairs, "stake="+l.Stake)
	}
	if l.Launched {
		pairs = append(pairs, "launched=1")
	}
	if pairs == nil {
		return ""
	}
	return "?" + strings.Join(pairs, "&")
}

// Read takes the decoded query of a ticker's route. With an error, the link is to the ticker alone.
func Read(symbol, query string) (Link, error) {
	l := Link{Symbol: symbol}
	if err := l.read(query); err != nil {
		return Link{Symbol: symbol}, err
	}
	return l, nil
}

func (l *Link) read(query string) error {
	values, err := linkquery.Read(query, "challenge", "side", "stake", "launched") // version 1 is written without its number
	if err != nil {
		return err
	}
	if id, given := values["challenge"]; given {
		if l.Challenge, err = strconv.ParseUint(id, 10, 64); err != nil || l.Challenge == 0 {
			return errors.New("“" + text.Safe(id, 24) + "” in this link is not the number of a challenge")
		}
	}
	if side, given := values["side"]; given {
		if l.Side, err = settle.ParseSide(side); err != nil {
			return errors.New("in this link, " + err.Error())
		}
		l.Suggests = true
	}
	l.Stake = values["stake"]
	_, l.Launched = values["launched"]
	if l.Stake != "" && !l.Suggests {
		return errors.New("this link suggests an amount but no side")
	}
	return nil
}

// Applies reports whether the link's suggestion is meant for the challenge with that id.
func (l Link) Applies(id uint64) bool { return l.Suggests && (l.Challenge == 0 || l.Challenge == id) }
