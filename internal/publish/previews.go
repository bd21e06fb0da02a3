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
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/census"
)

const (
	maxName     = 48
	pictureName = "preview.png"
)

//go:embed preview.html
var previewHTML string

var previewPage = template.Must(template.New("").Parse(previewHTML))

// A ticker holds only what cannot change, since chat apps keep a preview for weeks.
type ticker struct{ Symbol, Name string }

func readTickers(ctx context.Context, r chain.Reader, file *deployment.File) ([]ticker, error) {
	tokens, _, err := new(census.Census).Read(ctx, r, file, nil)
	if err != nil {
		return nil, err
	}
	tickers := make([]ticker, len(tokens))
	for i := range tokens {
		// The symbol becomes a path, so a node's word for it is not enough.
		symbol, err := throne.ParseSymbol(tokens[i].Symbol)
		if err != nil {
			return nil, err
		}
		tickers[i] = ticker{symbol, text.Safe(tokens[i].Name, maxName)}
	}
	return tickers, nil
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
