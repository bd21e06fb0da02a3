// Package assayio is what Assay needs outside a browser: off-chain quotes, board files and a cache on disk.
package assayio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/outbound"
	"throne/wasm/amount"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/sweep"
	"throne/wasm/deployment"
	"throne/wasm/text"
)

const (
	quoteTimeout  = 5 * time.Second
	quoteAttempts = 2
	quotesAtOnce  = 4
	maxQuoteSize  = 64 << 10
)

// A redirect would lead away from the one API that the deployment names.
var quoteClient = outbound.WithoutRedirects(quoteTimeout)

// Quotes returns a quoter for the API at the deployment's assay.quoteUrl, or nil if it names none.
func Quotes(file *deployment.File) sweep.Quoter {
	if file.Assay == nil || file.Assay.QuoteURL == "" {
		return nil
	}
	base, turns := file.Assay.QuoteURL, make(chan struct{}, quotesAtOnce)
	return func(ctx context.Context, symbol string) (*finding.Quote, error) {
		turns <- struct{}{}
		defer func() { <-turns }()
		address := base + "/" + url.PathEscape(symbol)
		body, err := fetch(ctx, address)
		for attempt := 1; err != nil && attempt < quoteAttempts; attempt++ {
			body, err = fetch(ctx, address)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot fetch the quote: %w", err)
		}
		mid, err := parseMid(body, symbol)
		if err != nil {
			return nil, err
		}
		return &finding.Quote{URL: public(address), MidUSD8: amount.JSON(mid), FetchedAt: time.Now().UTC().Format(time.RFC3339)}, nil
	}
}

// public leaves out a URL's user and password, since boards are published.
func public(address string) string {
	parsed, _ := url.Parse(address) // it has just been fetched
	parsed.User = nil
	return parsed.String()
}

func fetch(ctx context.Context, address string) ([]byte, error) {
	response, err := outbound.Get(ctx, quoteClient, address)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the API answered %d", response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxQuoteSize))
}

// parseMid returns the middle of the bid and the ask for one share.
func parseMid(body []byte, symbol string) (mid uint256.Int, err error) {
	var reply struct {
		Quotes []struct {
			TokenSymbol, Bid, Ask, Currency string
			IsTradingHalt                   bool
		}
	}
	if json.Unmarshal(body, &reply) != nil {
		return mid, errors.New("the quote API's reply is not the JSON expected")
	}
	for _, q := range reply.Quotes {
		bid, ask := dollars(q.Bid), dollars(q.Ask)
		switch {
		case !strings.EqualFold(q.TokenSymbol, symbol):
			continue
		case q.Currency != "" && q.Currency != "USD":
			return mid, errors.New("the quote is in " + text.Safe(q.Currency, 12) + ", not USD")
		case q.IsTradingHalt:
			return mid, errors.New("trading is halted, so the quote is not current")
		case bid == 0 || ask == 0:
			return mid, errors.New("the quote has no usable bid and ask")
		}
		return amount.New((bid + ask) / 2), nil
	}
	return mid, errors.New("the quote API has no quote for it")
}

// dollars reads a machine's decimal string to 8 places, or returns zero.
func dollars(decimal string) uint64 {
	whole, fraction, _ := strings.Cut(decimal, ".")
	usd8, err := strconv.ParseUint(whole+(fraction + "00000000")[:rules.USDDecimals], 10, 63)
	if err != nil {
		return 0
	}
	return usd8
}
