// Package grade is the page at #/assay/mandate, where an integrator declares what it computes and sees the verdict.
package grade

import (
	"strings"

	"throne/ui/kit"
	"throne/wasm/assay/mandate"
)

// Page grades the mandate as it is typed.
type Page struct {
	kit.Wired
	kit.Form[fields]

	file    string // the mandate as JSON
	mandate *mandate.Mandate
	fault   error
	saveErr error
}

type fields struct {
	sheet
	// While the JSON is on show it is the mandate, and the sheet is behind. shown is what its box opened with.
	asJSON      bool
	json, shown string
}

// New opens the page.
func New() kit.Page { return new(Page) }

// Title implements kit.Page.
func (c *Page) Title() string { return "Grade a mandate" }

// Init starts from the example that shows the most.
func (c *Page) Init() {
	c.startFrom(mandate.Examples()[1])
	c.Prefill(c.Fields)
}

// Compute reads the mandate.
func (c *Page) Compute() {
	c.file, c.mandate, c.fault = c.Fields.json, nil, nil
	if !c.Fields.asJSON {
		c.file, c.fault = c.Fields.write()
	}
	if c.fault == nil {
		c.mandate, c.fault = mandate.Parse([]byte(c.file))
	}
}

func (c *Page) startFrom(example mandate.Example) {
	m, _ := mandate.Parse([]byte(example.JSON)) // its package tests that
	c.Fields = fields{sheet: sheetOf(m)}
}

// switchView carries the mandate over. It is off while that cannot be read, or something would be lost.
func (c *Page) switchView() {
	c.Fields = fields{sheet: sheetOf(c.mandate), asJSON: !c.Fields.asJSON, json: c.file, shown: c.file}
}

func (c *Page) save() {
	c.saveErr = c.App.Host.Download("mandate.json", "application/json", []byte(c.file))
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
