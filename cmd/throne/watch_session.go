package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"
	"time"

	"throne/cmd/throne/internal/watchfile"
	"throne/cmd/throne/internal/webhook"
	"throne/internal/tickerlink"
	"throne/wasm/text"
	"throne/wasm/throne/watch"
)

// watchSession prints events as they come. Those for a webhook wait in the state file, so that it delays only itself.
type watchSession struct {
	watcher watch.Watcher
	symbols []string // nil for every ticker
	stored  *watchfile.File

	out    io.Writer
	asJSON bool
	notes  *log.Logger
	site   string // empty if it is not known

	hook   *webhook.Hook // nil without one
	queued chan struct{}
}

func (s *watchSession) deliver(_ context.Context, e watch.Event) (err error) {
	e.URL = s.site + tickerlink.Link{Symbol: e.Symbol, Challenge: e.Challenge}.Route()
	if s.site != "" {
		e.Text += " " + e.URL // chat services show nothing else
	}
	if s.asJSON {
		err = json.NewEncoder(s.out).Encode(e)
	} else {
		_, err = fmt.Fprintf(s.out, "%s  %s\n", text.DateTime(e.Time), e.Text)
	}
	if err == nil && s.hook != nil {
		s.stored.Queue(e)
		select {
		case s.queued <- struct{}{}:
		default:
		}
	}
	return err
}

func (s *watchSession) catchUp(ctx context.Context) error {
	if s.symbols == nil {
		return s.watcher.CatchUpAll(ctx)
	}
	return s.watcher.CatchUp(ctx, s.symbols)
}

func (s *watchSession) poll(ctx context.Context) error {
	if s.symbols == nil {
		return s.watcher.PollAll(ctx)
	}
	return s.watcher.Poll(ctx, s.symbols)
}

func (s *watchSession) once(ctx context.Context) error {
	err := s.catchUp(ctx)
	s.warnIfStuck(false)
	if s.hook != nil {
		err = errors.Join(err, s.hook.Drain(ctx, s.stored))
	}
	return err
}

// keepWatching outlasts every failure but a ticker that does not exist.
func (s *watchSession) keepWatching(ctx context.Context, interval time.Duration) error {
	watched := "all tickers"
	if s.symbols != nil {
		watched = text.Count(len(s.symbols), "ticker")
	}
	s.notes.Printf("Watching %s every %s. Ctrl-C stops.", watched, interval)
	if s.site == "" {
		s.notes.Print("For a link in each alert, pass --site with the site's address.")
	}
	ctx, stop := context.WithCancel(ctx)
	var relay sync.WaitGroup
	defer relay.Wait()
	defer stop()
	if s.hook != nil {
		relay.Go(func() { s.keepPosting(ctx, interval) })
	}
	for stuck := false; ; {
		err := s.poll(ctx)
		if _, unknown := errors.AsType[*watch.UnknownError](err); unknown {
			return err
		}
		stuck = s.warnIfStuck(stuck)
		if !s.rest(ctx, err, interval, nil) {
			return nil
		}
	}
}

func (s *watchSession) keepPosting(ctx context.Context, interval time.Duration) {
	for {
		err, wake := s.hook.Drain(ctx, s.stored), s.queued
		if err != nil {
			wake = nil
		}
		if !s.rest(ctx, err, interval, wake) {
			return
		}
	}
}

// rest notes a failure, if there was one, and reports whether to go on after waiting.
func (s *watchSession) rest(ctx context.Context, failure error, interval time.Duration, wake <-chan struct{}) bool {
	if failure != nil && ctx.Err() == nil {
		s.notes.Printf("throne: %v; trying again in %s", failure, interval)
	}
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(interval):
	}
	return ctx.Err() == nil
}

func (s *watchSession) warnIfStuck(warned bool) (stuck bool) {
	warning := stuckWarning(s.watcher.Chain, s.watcher.Deployment)
	if warning != "" && !warned {
		s.notes.Print("throne: ", warning)
	}
	return warning != ""
}
