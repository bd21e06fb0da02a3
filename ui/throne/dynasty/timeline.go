package dynasty

import (
	"cmp"
	"strconv"

	"throne/ui/kit"
	"throne/wasm/text"
	"throne/wasm/throne"
)

// Positions are thousandths of the width.
const (
	fullWidth = 1000
	minBand   = 12 // so that a reign of minutes still shows
	minLabel  = 50
)

// Timeline draws reigns to scale, with the challenges that did not end them marked above.
type Timeline struct {
	Eras []throne.Era // newest first, at least one
	Now  uint64

	start, end   uint64
	bands, marks []shape
}

type shape struct {
	class, label string
	from, width  uint64
}

// Compute runs before each render.
func (c *Timeline) Compute() {
	c.start, c.end = c.Eras[len(c.Eras)-1].Reign.From, cmp.Or(c.Eras[0].Reign.To, c.Now)
	c.bands, c.marks = nil, nil
	for i := range c.Eras {
		era := &c.Eras[i]
		from := min(c.place(era.Reign.From), fullWidth-minBand)
		band := shape{class: "reign", from: from, width: max(c.place(cmp.Or(era.Reign.To, c.Now)), from+minBand) - from}
		if len(c.Eras) == 1 {
			band.from, band.width = 0, fullWidth
		}
		if era.Reign.To == 0 {
			band.class = "reign current"
		}
		if number := reignNumber(era); band.width >= minLabel*uint64(len(number)) {
			band.label = number
		}
		c.bands = append([]shape{band}, c.bands...) // oldest first, so that a short new reign lies on top

		for j := range era.Challenges {
			if info := &era.Challenges[j].Info; info.Status != throne.StatusWon {
				live := info.Status == throne.StatusLive
				c.marks = append(c.marks, shape{class: kit.Pick(live, "live", "failed"), label: kit.Pick(live, "▼", "✕"), from: c.place(info.OpenedAt)})
			}
		}
	}
}

func (c *Timeline) place(time uint64) uint64 {
	if c.end <= c.start {
		return 0
	}
	return (min(max(time, c.start), c.end) - c.start) * fullWidth / (c.end - c.start)
}

func (c *Timeline) summary() string {
	return text.Count(len(c.Eras), "reign") + " drawn to scale, from " + text.Date(c.start) + ". The list below has each in words."
}

func reignNumber(era *throne.Era) string { return strconv.FormatUint(era.Index+1, 10) }

func percent(thousandths uint64) string {
	return strconv.FormatUint(thousandths/10, 10) + "." + strconv.FormatUint(thousandths%10, 10) + "%"
}
