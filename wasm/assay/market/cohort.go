package market

// Cohort is the state of all equity feeds at one block. Feeds that are stale together point to a
// closure that no calendar knows; a feed that is stale alone points to an incident.
type Cohort struct {
	Size   int  `json:"size"`
	Read   int  `json:"read"`
	Failed int  `json:"failed"`
	Stale  int  `json:"stale"`
	Quorum bool `json:"quorum"` // at least 80% were read
	// Calendar is the Closure at the block's time.
	Calendar string `json:"calendar"`
	Closed   bool   `json:"marketClosed"`
}

// Judge decides whether the market is closed. The calendar needs no quorum: a weekend is a weekend
// however few feeds answer.
func Judge(unix uint64, size, read, stale int) Cohort {
	c := Cohort{Size: size, Read: read, Failed: size - read, Stale: stale, Calendar: Closure(unix)}
	c.Quorum = size > 0 && 5*read >= 4*size
	c.Closed = c.Calendar != "" || c.Quorum && read >= 3 && 10*stale >= 9*read
	return c
}

// Describe says whether the market is closed, and how that is known.
func (c Cohort) Describe() string {
	switch {
	case c.Calendar != "":
		return "The market is closed (" + c.Calendar + ")"
	case c.Closed:
		return "The market looks closed, since nearly all feeds are stale"
	}
	return "The market is open"
}
