package x402

import (
	"encoding/base64"
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/amount"
)

const version = 2

// The protocol's headers, each of which holds JSON in base64.
const (
	requiredHeader  = "Payment-Required"
	signatureHeader = "Payment-Signature"
	receiptHeader   = "Payment-Response"
)

// requirements is a price, and how to pay it.
type requirements struct {
	Scheme            string      `json:"scheme"`
	Network           string      `json:"network"`
	Amount            amount.JSON `json:"amount"`
	Asset             string      `json:"asset"`
	PayTo             string      `json:"payTo"`
	MaxTimeoutSeconds int         `json:"maxTimeoutSeconds"`
	Extra             domain      `json:"extra"`
}

type domain struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type resource struct {
	URL         string `json:"url"`
	Description string `json:"description"`
	MimeType    string `json:"mimeType"`
}

type demand struct {
	Version  int            `json:"x402Version"`
	Error    string         `json:"error"`
	Resource resource       `json:"resource"`
	Accepts  []requirements `json:"accepts"`
}

// A payment is a signed EIP-3009 transfer. The facilitator gets it as written from here, not as it came, so the nonce
// that it settles is the one that was locked.
type payment struct {
	Signature     hexutil.Bytes `json:"signature"`
	Authorization authorization `json:"authorization"`
}

type authorization struct {
	From        common.Address `json:"from"`
	To          common.Address `json:"to"`
	Value       amount.JSON    `json:"value"`
	ValidAfter  amount.JSON    `json:"validAfter"`
	ValidBefore amount.JSON    `json:"validBefore"`
	Nonce       common.Hash    `json:"nonce"`
}

func readPayment(header string) (payment, error) {
	var sent struct {
		Version int `json:"x402Version"`
		Payload payment
	}
	data, err := base64.StdEncoding.DecodeString(header)
	switch {
	case header == "":
		return payment{}, errors.New("the PAYMENT-SIGNATURE header is required")
	case err != nil || json.Unmarshal(data, &sent) != nil || len(sent.Payload.Signature) == 0 || sent.Payload.Authorization.From == common.Address{}:
		return payment{}, errors.New("the PAYMENT-SIGNATURE header is not an EIP-3009 payment, as JSON in base64")
	case sent.Version != version:
		return payment{}, errors.New("only version 2 of x402 is accepted")
	}
	return sent.Payload, nil
}

func encode(header any) string {
	data, _ := json.Marshal(header) // all are plain data
	return base64.StdEncoding.EncodeToString(data)
}
