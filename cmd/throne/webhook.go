package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"time"

	"throne/wasm/throne/watch"
)

const (
	// webhookVariable keeps a webhook's URL, which is a secret, off the command line. Errors name only its host.
	webhookVariable = "THRONE_WEBHOOK"
	webhookTimeout  = 15 * time.Second
)

// newWebhook returns the function that posts an event. Without an address it does nothing.
func newWebhook(address string) (func(context.Context, watch.Event) error, error) {
	if address = cmp.Or(address, os.Getenv(webhookVariable)); address == "" {
		return func(context.Context, watch.Event) error { return nil }, nil
	}
	target, err := url.Parse(address)
	if err != nil || target.Host == "" || target.Scheme != "http" && target.Scheme != "https" {
		return nil, errors.New("the webhook must be an http:// or https:// URL")
	}
	// A redirect would turn the POST into a GET, whose success would mean nothing.
	client := &http.Client{Timeout: webhookTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

	return func(ctx context.Context, event watch.Event) error {
		// Slack shows the key "text" and Discord "content".
		body, err := json.Marshal(struct {
			watch.Event
			Content string `json:"content"`
		}{event, event.Text})
		if err != nil {
			return err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := client.Do(request)
		if err != nil {
			return fmt.Errorf("the webhook at %s did not answer: %w", target.Host, errors.Unwrap(err))
		}
		defer response.Body.Close()
		if response.StatusCode/100 != 2 {
			return fmt.Errorf("the webhook at %s answered %s", target.Host, response.Status)
		}
		return nil
	}, nil
}
