package publish

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"html/template"
	"os"
	"path/filepath"

	"throne/internal/tickerlink"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

const (
	tickersPerRead = 50
	maxName        = 48
	pictureName    = "preview.png"
)

//go:embed preview.html
var previewHTML string

var previewPage = template.Must(template.New("").Parse(previewHTML))

// A ticker holds only what cannot change, since chat apps keep a preview for weeks.
type ticker struct{ Symbol, Name string }

func readTickers(ctx context.Context, r chain.Reader, file *deployment.File) (tickers []ticker, err error) {
	for {
		var batch chain.Batch
		var rows []lens.TickerRow
		chain.Into(&batch, &rows, lens.At(file.Lens).Tickers(amount.New(uint64(len(tickers))), amount.New(tickersPerRead), false))
		if _, err := r.Read(ctx, &batch); err != nil || len(rows) == 0 {
			return tickers, err
		}
		for i := range rows {
			// The symbol becomes a path, so a node's word for it is not enough.
			symbol, err := throne.ParseSymbol(rows[i].Info.Symbol)
			if err != nil {
				return nil, err
			}
			tickers = append(tickers, ticker{symbol, text.Safe(rows[i].Token.Name, maxName)})
		}
	}
}

func writePreviews(ctx context.Context, dir, siteURL string, tickers []ticker) error {
	painter, err := newPainter(filepath.Join(dir, pictureName))
	if err != nil {
		return err
	}
	for _, t := range tickers {
		folder := tickerlink.PreviewFolder(t.Symbol)
		var page bytes.Buffer
		picture, err := painter.paint("$" + t.Symbol)
		err = errors.Join(err, ctx.Err(), previewPage.Execute(&page, map[string]any{
			"Ticker": t, "Image": siteURL + folder + pictureName, "Route": template.URL("../../" + throne.Route(t.Symbol)),
		}))
		if err != nil {
			return err
		}
		folder = filepath.Join(dir, folder)
		err = errors.Join(
			os.MkdirAll(folder, 0o755),
			os.WriteFile(filepath.Join(folder, "index.html"), page.Bytes(), 0o644),
			os.WriteFile(filepath.Join(folder, pictureName), picture, 0o644))
		if err != nil {
			return err
		}
	}
	return nil
}
