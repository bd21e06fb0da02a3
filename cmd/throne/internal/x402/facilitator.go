package x402

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"throne/cmd/throne/internal/outbound"
)

const (
	facilitatorTimeout = 45 * time.Second
	maxReply           = 64 << 10
)

// An order is a payment with the terms that it must meet. They are ours, whatever the buyer says it accepted.
type order struct {
	payment
	terms    requirements
	resource resource
}

type verdict struct {
	IsValid       *bool
	InvalidReason string
}

type receipt struct {
	Success     *bool  `json:"success"`
	ErrorReason string `json:"errorReason,omitempty"`
	Transaction string `json:"transaction"`
	Network     string `json:"network"`
	Payer       string `json:"payer,omitempty"`
}

// sent reports whether the buyer's money has left, or is on its way.
func (r *receipt) sent() bool { return *r.Success || r.ErrorReason == "settlement_pending" }

func (s *Seller) verify(ctx context.Context, o *order) (v verdict, err error) {
	err = s.post(ctx, "/verify", o, &v, func() bool { return v.IsValid != nil })
	return v, err
}

func (s *Seller) settle(ctx context.Context, o *order) (r receipt, err error) {
	err = s.post(ctx, "/settle", o, &r, func() bool { return r.Success != nil })
	return r, err
}

// post goes by the reply's body, since facilitators differ in the status of a refusal.
func (s *Seller) post(ctx context.Context, path string, o *order, reply any, understood func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, facilitatorTimeout)
	defer cancel()
	body, _ := json.Marshal(map[string]any{
		"x402Version": version, "paymentRequirements": o.terms,
		"paymentPayload": map[string]any{"x402Version": version, "resource": o.resource, "accepted": o.terms, "payload": o.payment},
	})
	response, err := outbound.PostJSON(ctx, http.DefaultClient, strings.TrimRight(s.Facilitator, "/")+path, body, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if json.NewDecoder(io.LimitReader(response.Body, maxReply)).Decode(reply) != nil || !understood() {
		return fmt.Errorf("%s answered %d with no result", path, response.StatusCode)
	}
	return nil
}
