package profile

import "throne/wasm/throne"

// A Mark is the coat of arms of a ticker without a picture: a field, an ordinary across it, and an initial.
// It follows from the symbol alone, so it never changes.
type Mark struct {
	// Field and Ordinary are colours. Ivory text can be read on both.
	Field, Ordinary string
	// Path outlines the ordinary, as SVG in a square of 24.
	Path    string
	Initial string
}

var tinctures = [...][2]string{
	{"#3b2187", "#5d3fc0"}, {"#7c1530", "#ad2a48"}, {"#0d4a50", "#17747a"}, {"#173a78", "#2a5cb0"},
	{"#1b4d2e", "#2f7746"}, {"#6b4508", "#93670f"}, {"#5c1a5e", "#8d3189"}, {"#7d2c10", "#ad4a1c"},
	{"#252b3d", "#4a5573"}, {"#0f4262", "#1a6c96"}, {"#464a12", "#6b701f"}, {"#741748", "#a82f6d"},
}

var ordinaries = [...]string{
	"M12 0h12v24H12z",                            // per pale
	"M0 24L24 0v24z",                             // per bend sinister
	"M0 0h12v24h12V12H0z",                        // quarterly
	"M0 0l24 24V0L0 24z",                         // per saltire
	"M0 17L12 5l12 12v7h-2L12 14 2 24H0z",        // chevron
	"M0 0h6l18 18v6h-6L0 6z",                     // bend
	"M12 0l12 12-12 12L0 12z",                    // lozenge
	"M0 0h24L12 26z",                             // pile
	"M0 0l24 24V12H0zM12 0v24H0L24 0z",           // gyronny
	"M0 14q3-3 6 0t6 0 6 0 6 0v10H0z",            // per fess wavy
	"M12 2.5a9.5 9.5 0 100 19 9.5 9.5 0 000-19z", // roundel
	"M0 24V13l4 4 4-4 4 4 4-4 4 4 4-4v11z",       // per fess dancetty
	"M4.8 0h4.8v24H4.8zM14.4 0h4.8v24h-4.8z",     // paly
	"M0 24V7h4v3h4V7h8v3h4V7h4v17z",              // embattled
}

// MarkOf returns the mark of a symbol.
func MarkOf(symbol string) Mark {
	id := throne.TickerID(symbol)
	colours := tinctures[int(id[0])%len(tinctures)]
	return Mark{Field: colours[0], Ordinary: colours[1], Path: ordinaries[int(id[1])%len(ordinaries)], Initial: symbol[:min(len(symbol), 1)]}
}
