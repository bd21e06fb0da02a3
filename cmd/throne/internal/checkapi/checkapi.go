// Package checkapi serves Assay's position and contract checks over plain HTTP, free or for an x402 payment.
package checkapi

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/serving"
	"throne/cmd/throne/internal/x402"
	"throne/wasm/assay"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/position"
	"throne/wasm/deployment"
)

const (
	checkTimeout = 90 * time.Second // well inside a payment's life
	// MaxExchange is the longest that a request is served for.
	MaxExchange = 2*checkTimeout + x402.MaxSale + 2*serving.TransferTimeout

	requestsPerMinute  = 60
	contractsPerMinute = 10
)

// API answers for one deployment.
type API struct {
	Assay *assay.Service
	File  *deployment.File
	Log   *slog.Logger

	// Seller is nil if the checks are free.
	Seller                       *x402.Seller
	PositionPrice, ContractPrice uint256.Int
	// Origin is where buyers reach the server, if that is not http:// and the request's host.
	Origin string

	limits serving.Limiter
}

// A check is what a valid request asks for. It says whether its answer is worth paying for.
type check struct {
	description string
	price       uint256.Int
	run         func(context.Context) (answer any, billable bool, err error)
}

// ServeHTTP implements http.Handler.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(MaxExchange)) // a connection always takes one
	answer, err := a.answer(w, r)
	if err != nil {
		a.fail(w, err)
		return
	}
	reply(w, http.StatusOK, answer)
}

// answer finds fault with a request before it asks for payment, so that nobody signs for one that cannot succeed.
func (a *API) answer(w http.ResponseWriter, r *http.Request) (any, error) {
	if err := a.limits.Admit(r.RemoteAddr, "requests", 1, requestsPerMinute); err != nil {
		return nil, err
	}
	read := map[string]func(*http.Request) (check, error){"/position": a.position, "/contract": a.contract}[r.URL.Path]
	switch {
	case read == nil:
		return nil, &failure{http.StatusNotFound, badInput, "the checks are /position?symbol=…&holder=… and /contract?address=…", false}
	case r.Method != http.MethodGet: // HEAD would pay for nothing
		w.Header().Set("Allow", http.MethodGet)
		return nil, &failure{http.StatusMethodNotAllowed, badInput, "use GET", false}
	}
	c, err := read(r)
	if err != nil {
		return nil, err
	}
	work := func() (any, bool, error) {
		ctx, cancel := context.WithTimeout(r.Context(), checkTimeout)
		defer cancel()
		return c.run(ctx)
	}
	if a.Seller == nil {
		answer, _, err := work()
		return answer, err
	}
	url := cmp.Or(a.Origin, "http://"+r.Host) + r.URL.RequestURI()
	return a.Seller.Sell(w.Header(), r, x402.Offer{URL: url, Description: c.description, Price: c.price}, work)
}

type envelope struct {
	OK         bool   `json:"ok"`
	Disclaimer string `json:"disclaimer"`
}

var answered = envelope{true, assay.Notice}

func (a *API) position(r *http.Request) (check, error) {
	owner, err := a.File.ParseAddress(r.URL.Query().Get("holder"))
	if err != nil {
		return check{}, &failure{http.StatusBadRequest, badAddress, "holder: " + err.Error(), false}
	}
	ctx, cancel := context.WithTimeout(r.Context(), checkTimeout)
	defer cancel()
	symbol := r.URL.Query().Get("symbol")
	if _, err := a.Assay.Find(ctx, symbol); err != nil {
		return check{}, symbolFailure(err)
	}
	return check{"The shares and the value behind a Stock Token balance", a.PositionPrice, func(ctx context.Context) (any, bool, error) {
		p, err := a.Assay.Position(ctx, symbol, owner)
		if err != nil {
			return nil, false, err
		}
		return struct {
			envelope
			*position.Position
		}{answered, p}, p.Confidence != position.Refuse, nil
	}}, nil
}

func (a *API) contract(r *http.Request) (check, error) {
	address, err := a.File.ParseAddress(r.URL.Query().Get("address"))
	if err != nil {
		return check{}, &failure{http.StatusBadRequest, badAddress, "address: " + err.Error(), false}
	}
	return check{"Whether a contract takes the multiplier into account, and what it holds", a.ContractPrice, func(ctx context.Context) (any, bool, error) {
		if err := a.limits.Admit(r.RemoteAddr, "contract checks", 1, contractsPerMinute); err != nil {
			return nil, false, err
		}
		a.Assay.Discover(ctx)
		report, err := a.Assay.CheckContract(ctx, address)
		if err != nil {
			return nil, false, err
		}
		return struct {
			envelope
			*holder.Report
		}{answered, report}, report.Conclusive && len(report.Incomplete) == 0, nil
	}}, nil
}
