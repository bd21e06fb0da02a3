package calculator

import (
	"throne/ui/kit"
	"throne/wasm/store"
	"throne/wasm/throne/pledge"
)

const (
	pledgesKey     = "pledges"
	pledgesVersion = 1
	// maxStoredPledges keeps a list from crowding pending transactions out of storage.
	maxStoredPledges = 128 << 10
)

// pledgeWork is the one list. It outlasts the page, and also a reload if it could be stored.
type pledgeWork struct {
	pledgeSource

	list *pledge.List
	err  error
	// unstored is set while a reload would lose it.
	unstored bool
	restored bool
}

// pledgeSource is what the visitor gave. An open file stands in for what was typed until it is closed.
type pledgeSource struct {
	Typed    string `json:"typed"`
	FileName string `json:"fileName,omitempty"`
	File     []byte `json:"file,omitempty"`
}

func keptPledges(app *kit.App) *pledgeWork {
	w := kit.Kept[pledgeWork](app)
	if !w.restored && store.Load(app.Cache(), pledgesKey, pledgesVersion, &w.pledgeSource) == nil && w.FileName != "" {
		w.list, w.err = pledge.Read(w.File)
	}
	w.restored = true
	return w
}

// set replaces the source. What cannot be stored also removes its predecessor, which must not come back in its place.
func (w *pledgeWork) set(app *kit.App, source pledgeSource) {
	w.pledgeSource = source
	size := len(source.Typed) + len(source.File)
	stored := size > 0 && size <= maxStoredPledges && !app.SharedOrigin() && store.Save(app.Store, pledgesKey, pledgesVersion, source) == nil
	if w.unstored = !stored && size > 0; !stored {
		_ = app.Store.Delete(pledgesKey) // without storage there is none
	}
}
