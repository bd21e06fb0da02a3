// Package x402 sells answers over HTTP by version 2 of x402, for exact EIP-3009 payments. It holds no key: a
// facilitator checks each payment and sends it. It works first and charges afterwards, so nobody pays for a failure.
package x402

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
)

// MaxSale is the longest that the facilitator can add to a request.
const MaxSale = (1 + settleAttempts) * facilitatorTimeout

const (
	maxTimeout     = 180 * time.Second
	settleAttempts = 2
)

// Asset is a token that takes EIP-3009 transfers.
type Asset struct {
	ChainID       uint64
	Address       common.Address
	Name, Version string // of its EIP-712 domain
}

// Dollars are the tokens that need no description, by chain. Each has 6 decimals.
var Dollars = map[uint64]Asset{
	8453: {8453, common.HexToAddress("0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913"), "USD Coin", "2"},
	4663: {4663, common.HexToAddress("0x5fc5360D0400a0Fd4f2af552ADD042D716F1d168"), "Global Dollar", "1"},
}

// Seller takes payments for one payee. It is safe for concurrent use, but two processes do not know each other's sales.
type Seller struct {
	Facilitator string // its base URL
	PayTo       common.Address
	Asset       Asset
	Log         *slog.Logger

	ledger ledger
}

// Offer is one thing for sale.
type Offer struct {
	URL, Description string
	Price            uint256.Int // in the asset's base units
}

// Work makes an answer, and says whether it is worth its price.
type Work func() (answer any, billable bool, err error)

// DemandError means that the buyer must pay, or pay otherwise. Its status is 402.
type DemandError struct{ demand demand }

func (e *DemandError) Error() string { return e.demand.Error }

// What can go wrong with a sale, other than the payment.
var (
	ErrUnchecked = errors.New("the facilitator could not check the payment, so nothing was charged")
	ErrUnsettled = errors.New("the facilitator did not say whether it took the payment; send this request again with the same payment, and do not sign another")
)

// Sell returns the answer of work once the request has paid for it, or free if it is not billable. It sets the
// protocol's headers on the reply.
func (s *Seller) Sell(reply http.Header, request *http.Request, offer Offer, work Work) (any, error) {
	o := &order{resource: resource{offer.URL, offer.Description, "application/json"}, terms: requirements{
		Scheme: "exact", Network: "eip155:" + strconv.FormatUint(s.Asset.ChainID, 10), Amount: amount.JSON(offer.Price),
		Asset: s.Asset.Address.Hex(), PayTo: s.PayTo.Hex(), MaxTimeoutSeconds: int(maxTimeout.Seconds()), Extra: domain{s.Asset.Name, s.Asset.Version},
	}}
	answer, err := s.sell(request.Context(), reply, request.Header.Get(signatureHeader), o, work)
	if asked, ok := errors.AsType[*DemandError](err); ok {
		reply.Set(requiredHeader, encode(asked.demand))
	}
	return answer, err
}

func (o *order) ask(reason string) error {
	return &DemandError{demand{version, text.Safe(reason, 200), o.resource, []requirements{o.terms}}}
}

func (s *Seller) sell(ctx context.Context, reply http.Header, header string, o *order, work Work) (answer any, err error) {
	if o.payment, err = readPayment(header); err != nil {
		return nil, o.ask(err.Error())
	}
	key := nonce{o.Authorization.From, o.Authorization.Nonce}
	owed, locked := s.ledger.begin(key, header, o.resource.URL)
	switch {
	case !locked:
		return nil, o.ask("this payment has been used")
	case owed != nil:
		return s.charge(ctx, reply, key, owed, true)
	}
	answer, billable, err := s.deliverable(ctx, o, work)
	if err != nil || !billable {
		s.ledger.release(key)
		return answer, err
	}
	return s.charge(ctx, reply, key, &debt{header, o, answer}, false)
}

func (s *Seller) deliverable(ctx context.Context, o *order, work Work) (answer any, billable bool, err error) {
	switch v, err := s.verify(ctx, o); {
	case err != nil:
		s.Log.Warn("cannot verify a payment", "error", err)
		return nil, false, ErrUnchecked
	case !*v.IsValid:
		return nil, false, o.ask("the payment is refused: " + v.InvalidReason)
	}
	answer, billable, err = work()
	if ctx.Err() != nil { // the buyer has gone
		return nil, false, ctx.Err()
	}
	return answer, billable, err
}

// charge settles a payment. After an attempt without a result, a failure may only mean that this attempt went through,
// and facilitators do not say so reliably. The buyer gets the benefit of that doubt.
func (s *Seller) charge(ctx context.Context, reply http.Header, key nonce, d *debt, inDoubt bool) (any, error) {
	for range settleAttempts {
		r, err := s.settle(context.WithoutCancel(ctx), d.order)
		if err != nil {
			s.Log.Warn("cannot settle a payment", "payer", key.payer, "nonce", key.value, "error", err)
			inDoubt = true
			continue
		}
		if r.sent() || !inDoubt {
			reply.Set(receiptHeader, encode(r))
		}
		if !r.sent() && !inDoubt {
			s.ledger.release(key)
			return nil, d.order.ask("the payment failed: " + r.ErrorReason)
		}
		s.Log.Info("sold", "payer", key.payer, "nonce", key.value, "transaction", r.Transaction, "confirmed", *r.Success)
		if ctx.Err() != nil { // the buyer went while it was being settled
			s.ledger.owe(key, d)
		}
		return d.answer, nil
	}
	s.ledger.owe(key, d)
	return nil, ErrUnsettled
}
