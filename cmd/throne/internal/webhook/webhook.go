// Package webhook posts a watcher's events to a chat service or a program.
package webhook

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"throne/cmd/throne/internal/outbound"
	"throne/wasm/throne/watch"
)

const (
	timeout = 15 * time.Second
	// longestPause bounds a Retry-After, since a challenge lasts only days.
	longestPause = time.Hour
)

// Hook is one URL. The URL is a secret, so errors name only its host. A Hook posts one event at a time.
type Hook struct {
	address, host string
	client        *http.Client
	textOnly      bool // Google Chat refuses a key that it does not know
}

// New checks an address.
func New(address string) (*Hook, error) {
	target := outbound.Parse(address)
	if target == nil {
		return nil, errors.New("the webhook must be an http:// or https:// URL")
	}
	return &Hook{
		address: address, host: target.Host, textOnly: target.Hostname() == "chat.googleapis.com",
		// A redirect would turn the POST into a GET, whose success would mean nothing.
		client: outbound.WithoutRedirects(timeout),
	}, nil
}

// Name tells this hook from others without giving its URL away.
func (h *Hook) Name() string {
	sum := sha256.Sum256([]byte(h.address))
	return fmt.Sprintf("webhook-%x", sum[:6])
}

// post returns, with an error, the time before which the hook asks not to be tried again, if it does.
func (h *Hook) post(ctx context.Context, event watch.Event) (notBefore time.Time, err error) {
	// Slack shows the key "text" and Discord "content".
	var message any = struct {
		watch.Event
		Content string `json:"content"`
	}{event, event.Text}
	if h.textOnly {
		message = map[string]string{"text": event.Text}
	}
	body, err := json.Marshal(message)
	if err != nil {
		return notBefore, err
	}
	response, err := outbound.PostJSON(ctx, h.client, h.address, body, nil)
	if err != nil {
		return notBefore, fmt.Errorf("the webhook at %s did not answer: %w", h.host, err)
	}
	defer response.Body.Close()

	status := response.StatusCode
	if status/100 == 2 {
		return notBefore, nil
	}
	if status == http.StatusBadRequest && !h.textOnly {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 4096))
		if h.textOnly = bytes.Contains(reason, []byte("Unknown name")); h.textOnly { // Google Chat, behind another host
			return h.post(ctx, event)
		}
	}
	return retryTime(response.Header.Get("Retry-After"), time.Now()), fmt.Errorf("the webhook at %s answered %d %s", h.host, status, http.StatusText(status))
}

// retryTime reads seconds, which Discord gives with a fraction, or a date.
func retryTime(header string, now time.Time) time.Time {
	var pause time.Duration
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		pause = time.Duration(min(seconds, longestPause.Seconds()) * float64(time.Second))
	} else if date, err := http.ParseTime(header); err == nil {
		pause = min(date.Sub(now), longestPause)
	}
	if pause <= 0 {
		return time.Time{}
	}
	return now.Add(pause)
}
