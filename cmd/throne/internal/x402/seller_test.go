package x402

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
)

// These tests script the facilitator, for the failures that the real one in test/x402 will not produce on demand.
const (
	valid   = `/verify {"isValid":true}`
	settled = `/settle {"success":true,"transaction":"0x01"}`
	lost    = `/settle Bad Gateway`
	used    = `/settle {"success":false,"errorReason":"invalid_exact_evm_transaction_failed"}`
)

type shop struct {
	*Seller
	worked int
}

// newShop's facilitator wants exactly the calls in the script, and gives each its reply.
func newShop(t *testing.T, script ...string) *shop {
	facilitator := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var sent struct {
			PaymentRequirements requirements
			PaymentPayload      struct{ Accepted requirements }
		}
		if json.NewDecoder(r.Body).Decode(&sent) != nil || sent.PaymentRequirements.Amount[0] != 10_000 || sent.PaymentPayload.Accepted != sent.PaymentRequirements {
			t.Errorf("the facilitator was not given our terms: %+v", sent)
		}
		reply, expected := "", false
		if len(script) > 0 {
			reply, expected = strings.CutPrefix(script[0], r.URL.Path+" ")
			script = script[1:]
		}
		if !expected {
			t.Errorf("%s was not expected", r.URL.Path)
		}
		fmt.Fprint(w, reply)
	}))
	t.Cleanup(func() {
		if facilitator.Close(); len(script) > 0 {
			t.Errorf("the facilitator was never asked %q", script)
		}
	})
	return &shop{Seller: &Seller{Facilitator: facilitator.URL + "/", Asset: Dollars[8453], Log: slog.New(slog.DiscardHandler)}}
}

// signed claims to have accepted a lower price.
var signed = encode(map[string]any{"x402Version": 2, "accepted": map[string]string{"amount": "1"},
	"payload": payment{[]byte{1}, authorization{From: common.Address{1}, Nonce: common.Hash{2}}}})

type purchase struct {
	header, url string
	ctx         context.Context
	work        Work
}

// buy returns the answer or the error, as text.
func (s *shop) buy(p purchase) string {
	request := httptest.NewRequestWithContext(cmp.Or(p.ctx, context.Background()), http.MethodGet, "/", nil)
	request.Header.Set(signatureHeader, cmp.Or(p.header, signed))
	reply := http.Header{}
	answer, err := s.Sell(reply, request, Offer{URL: p.url, Price: amount.New(10_000)}, func() (any, bool, error) {
		if s.worked++; p.work != nil {
			return p.work()
		}
		return "figures", true, nil
	})
	if _, demanded := errors.AsType[*DemandError](err); demanded != (reply.Get(requiredHeader) != "") || err != nil && answer != nil {
		return fmt.Sprint("inconsistent: ", answer, err, reply)
	}
	return fmt.Sprint(cmp.Or[any](answer, err))
}

func (s *shop) want(t *testing.T, p purchase, want string) {
	t.Helper()
	if got := s.buy(p); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachOutcomeOfASale(t *testing.T) {
	for name, c := range map[string]struct {
		script        []string
		first, second string
	}{
		"settled":              {[]string{valid, settled}, "figures", "this payment has been used"},
		"sent but unconfirmed": {[]string{valid, `/settle {"success":false,"errorReason":"settlement_pending"}`}, "figures", "this payment has been used"},
		"invalid":              {[]string{`/verify {"isValid":false,"invalidReason":"poor"}`, valid, settled}, "the payment is refused: poor", "figures"},
		"unchecked":            {[]string{`/verify {}`, valid, settled}, ErrUnchecked.Error(), "figures"},
		"spent elsewhere":      {[]string{valid, used, `/verify {"isValid":false}`}, "the payment failed", "the payment is refused"},
		"one receipt lost":     {[]string{valid, lost, used}, "figures", "this payment has been used"},
		"both receipts lost":   {[]string{valid, lost, lost, used}, ErrUnsettled.Error(), "figures"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, c.script...)
			s.want(t, purchase{}, c.first)
			s.want(t, purchase{}, c.second)
			if s.worked != 1 {
				t.Errorf("it worked %d times", s.worked)
			}
		})
	}
}

func TestAPaymentInDoubtBuysOnlyItsOwnAnswer(t *testing.T) {
	s := newShop(t, valid, lost, lost, settled)
	s.want(t, purchase{url: "/a"}, ErrUnsettled.Error())
	s.want(t, purchase{url: "/b"}, "this payment has been used")
	s.want(t, purchase{url: "/a"}, "figures")
	s.want(t, purchase{url: "/a"}, "this payment has been used")
}

func TestNothingIsSettledWithoutAnAnswerToDeliver(t *testing.T) {
	s := newShop(t, valid, valid, valid, valid, settled)
	s.want(t, purchase{work: func() (any, bool, error) { return nil, true, errors.New("the node is down") }}, "the node is down")
	s.want(t, purchase{work: func() (any, bool, error) { return "refused", false, nil }}, "refused")
	ctx, hangUp := context.WithCancel(t.Context())
	s.want(t, purchase{ctx: ctx, work: func() (any, bool, error) { hangUp(); return "figures", true, nil }}, "context canceled")
	s.want(t, purchase{work: func() (any, bool, error) {
		s.want(t, purchase{}, "this payment has been used") // while the first use is under way
		return "figures", true, nil
	}}, "figures")
}

func TestAHeaderThatIsNoPaymentReachesNoFacilitator(t *testing.T) {
	s := newShop(t)
	s.want(t, purchase{header: "{}"}, "the PAYMENT-SIGNATURE header is not")
	s.want(t, purchase{header: encode(map[string]any{"x402Version": 2, "payload": map[string]string{"signature": "0x01"}})}, "the PAYMENT-SIGNATURE header is not")
	s.want(t, purchase{header: encode(map[string]any{"x402Version": 1, "payload": payment{[]byte{1}, authorization{From: common.Address{1}}}})}, "only version 2")
}
