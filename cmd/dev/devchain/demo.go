package devchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// Spans of chain time, in seconds.
const (
	Hour = 60 * 60
	Day  = 24 * Hour

	historyLength = 90 * Day
)

// seeds fill the demo, one for each section.
var seeds = []seed{
	seedThrone,
	seedVault,
	seedAssay,
	seedAgents,
	seedMarket,
}

// A seed runs historyLength before the demo's present, with the clock pinned. It deploys its contracts, enters them
// in c.Deployment and puts what happens later on the timeline. It never moves the clock, which all seeds share.
type seed func(ctx context.Context, c *Chain, history *timeline) error

// A timeline holds the demo's past. Its events run in order of time, whichever seed added them.
type timeline struct {
	present uint64
	events  []event
}

type event struct {
	time uint64
	run  func() error
}

// ago schedules run for that many seconds before the present.
func (h *timeline) ago(seconds uint64, run func() error) {
	h.events = append(h.events, event{h.present - seconds, run})
}

// StartDemo runs a chain with the whole demo on it, whose clock goes on from present.
func StartDemo(ctx context.Context, present uint64, anvilFlags ...string) (*Chain, error) {
	return recipe{
		name: "demo", genesis: present - historyLength - Hour, present: present,
		play: func(c *Chain) error { return c.playHistory(ctx, present) },
	}.start(ctx, anvilFlags)
}

func (c *Chain) playHistory(ctx context.Context, present uint64) error {
	now := present - historyLength
	if err := errors.Join(c.PinTime(ctx), c.SkipTo(ctx, now)); err != nil {
		return err
	}
	history := timeline{present: present}
	for _, seed := range seeds {
		if err := seed(ctx, c, &history); err != nil {
			return err
		}
	}
	slices.SortStableFunc(history.events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	for _, event := range history.events {
		if event.time != now {
			now = event.time
			if err := c.SkipTo(ctx, now); err != nil {
				return err
			}
		}
		if err := event.run(); err != nil {
			return fmt.Errorf("%d hours before the present: %w", (present-now)/Hour, err)
		}
	}
	return nil
}
