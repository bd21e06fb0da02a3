package checkapi

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"throne/cmd/throne/internal/serving"
	"throne/cmd/throne/internal/x402"
	"throne/wasm/assay/catalog"
	"throne/wasm/chain"
)

// The classes of failure.
const (
	badInput        = "BAD_INPUT"
	badAddress      = "BAD_ADDRESS"
	unknownSymbol   = "UNKNOWN_SYMBOL"
	paymentRequired = "PAYMENT_REQUIRED"
	rateLimited     = "RATE_LIMITED"
	unavailable     = "UPSTREAM_UNAVAILABLE"
	internal        = "INTERNAL"
)

type failure struct {
	status         int
	class, message string
	retryable      bool
}

func (f *failure) Error() string { return f.message }

func symbolFailure(err error) *failure {
	if unknown, ok := errors.AsType[*catalog.UnknownError](err); ok {
		return &failure{http.StatusNotFound, unknownSymbol, err.Error(), unknown.Gap != ""}
	}
	return &failure{http.StatusBadRequest, badInput, "symbol: " + err.Error(), false}
}

func (a *API) fail(w http.ResponseWriter, err error) {
	f, known := errors.AsType[*failure](err)
	_, demanded := errors.AsType[*x402.DemandError](err)
	switch {
	case known:
	case demanded:
		f = &failure{http.StatusPaymentRequired, paymentRequired, err.Error(), false}
	case serving.SetRetryAfter(w, err):
		f = &failure{http.StatusTooManyRequests, rateLimited, err.Error(), true}
	case chain.KindOf(err) != 0, errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled),
		errors.Is(err, x402.ErrUnchecked), errors.Is(err, x402.ErrUnsettled):
		f = &failure{http.StatusServiceUnavailable, unavailable, err.Error(), true}
	default:
		a.Log.Error("a check failed", "error", err)
		f = &failure{http.StatusInternalServerError, internal, "the check failed; the server's log says why", false}
	}
	reply(w, f.status, map[string]any{"ok": false, "errorClass": f.class, "message": f.message, "retryable": f.retryable})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store") // or a cache would hand a paid answer to others
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}
