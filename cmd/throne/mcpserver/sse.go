package mcpserver

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"throne/cmd/throne/internal/serving"
)

// A stream holds a connection and a session open, so it has limits of its own.
const (
	opensPerMinute   = 30
	streamsPerClient = 6
	maxStreams       = 200

	streamIdle     = 10 * time.Minute
	streamLifetime = 30 * time.Minute
	keepAlive      = 25 * time.Second // proxies drop a silent connection
)

// streams serves the GET that opens an SSE session.
type streams struct {
	protocol http.Handler
	limits   *serving.Limiter
	closing  context.Context

	mu    sync.Mutex
	open  map[netip.Prefix]int
	total int
}

func (s *streams) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// The protection lets every GET through as harmless, but this one would let a web page use up its visitor's streams.
	asWrite := *r
	asWrite.Method = http.MethodPost
	if err := http.NewCrossOriginProtection().Check(&asWrite); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	client := serving.ClientOf(r.RemoteAddr)
	if refused(w, s.limits.Admit(r.RemoteAddr, "new streams", 1, opensPerMinute)) || refused(w, s.enter(client)) {
		return
	}
	defer s.leave(client)

	var tending sync.WaitGroup
	defer tending.Wait()
	ctx, end := context.WithTimeout(r.Context(), streamLifetime)
	defer end()
	defer context.AfterFunc(s.closing, end)()
	out := &stream{ResponseWriter: w, idle: time.AfterFunc(streamIdle, end)}
	defer out.idle.Stop()
	tending.Go(func() { out.keepAlive(ctx) })
	s.protocol.ServeHTTP(out, r.WithContext(ctx))
}

func (s *streams) enter(client netip.Prefix) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.open[client] >= streamsPerClient:
		return &serving.LimitError{Limit: fmt.Sprint(streamsPerClient, " open streams for each client"), Seconds: 60}
	case s.total >= maxStreams:
		return &serving.LimitError{Limit: fmt.Sprint(maxStreams, " open streams in all"), Seconds: 60}
	case s.open == nil:
		s.open = map[netip.Prefix]int{}
	}
	s.open[client]++
	s.total++
	return nil
}

func (s *streams) leave(client netip.Prefix) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total--
	if s.open[client]--; s.open[client] == 0 {
		delete(s.open, client)
	}
}

// A stream is idle while the protocol, which writes an event at a time, has nothing to answer.
type stream struct {
	http.ResponseWriter
	idle *time.Timer

	mu    sync.Mutex
	begun bool
}

func (s *stream) Write(event []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle.Reset(streamIdle)
	sent := event
	if !s.begun {
		// The first event says where to POST. A relative URL still holds behind a proxy that strips a prefix.
		s.begun, sent = true, bytes.Replace(event, []byte(SSEPath+"?"), []byte("?"), 1)
	}
	return len(event), s.send(sent)
}

func (s *stream) send(data []byte) error {
	control := http.NewResponseController(s.ResponseWriter)
	_ = control.SetWriteDeadline(time.Now().Add(serving.TransferTimeout)) // a connection always takes one
	defer func() { _ = control.SetWriteDeadline(time.Now().Add(keepAlive + serving.TransferTimeout)) }()
	if _, err := s.ResponseWriter.Write(data); err != nil {
		return err
	}
	return control.Flush()
}

func (s *stream) keepAlive(ctx context.Context) {
	for ticks := time.Tick(keepAlive); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.mu.Lock()
			_ = s.send([]byte(": keep-alive\n\n")) // a failed write ends the request's context
			s.mu.Unlock()
		}
	}
}
