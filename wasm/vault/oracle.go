package vault

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/text"
)

// maxOracleReply is the size, in bytes, past which a reply of the oracle's API is refused.
const maxOracleReply = 256 << 10

// A Fetcher gets a URL, and refuses a reply over limit bytes.
type Fetcher interface {
	Get(ctx context.Context, url string, limit int) (status int, body []byte, err error)
}

// An Answer is what the oracle's API reports of an ask. It is not on the chain, and no signature is checked.
type Answer struct {
	// URL is the last page of the API that was tried. It is set with an error too.
	URL string
	// Missing says why there is no Value: the oracle is still at work, or gave up.
	Missing string
	// Value is IMD, counted over the blocks from FromBlock to ToBlock.
	Value              uint256.Int
	FromBlock, ToBlock uint64
}

var errOtherRequest = errors.New("the oracle's API answered about another request")

// FetchAnswer follows an ask from its transaction to the oracle's report, at the API that
// deployment.json names and nowhere else.
func (v *Vault) FetchAnswer(ctx context.Context, f Fetcher, ask Ask) (a Answer, err error) {
	if v.OracleAPI == "" {
		return a, errors.New("deployment.json names no oracle API for this vault, so its answers cannot be shown")
	}
	a.URL = v.OracleAPI + "/intake/" + strconv.FormatUint(v.file.ChainID, 10) + "/" + ask.Transaction.Hex()
	var admitted admissions
	if err := getJSON(ctx, f, a.URL, &admitted); err != nil {
		return a, err
	}
	uuid, err := v.findRequest(&admitted, ask, &a)
	if uuid == "" {
		return a, err
	}

	a.URL = v.OracleAPI + "/oracle/requests/" + uuid
	var r report
	if err := getJSON(ctx, f, a.URL, &r); err != nil {
		return a, err
	}
	err = v.readReport(&r, uuid, &a)
	return a, err
}

// admissions is the API's record of the Intake requests in one transaction.
type admissions struct {
	ChainID         json.Number
	TransactionHash common.Hash
	Entries         []struct {
		RequestID     common.Hash
		Payer, Intake common.Address
		State, Reason string
		Admission     struct {
			Result struct{ Kind, RequestID string }
		}
	}
}

// findRequest returns the oracle's own id for an ask. Without one, it says why in the answer or the error.
func (v *Vault) findRequest(admitted *admissions, ask Ask, a *Answer) (uuid string, err error) {
	if !v.isChain(admitted.ChainID) || admitted.TransactionHash != ask.Transaction {
		return "", errOtherRequest
	}
	a.Missing = "The oracle has not taken up the question yet."
	for _, entry := range admitted.Entries {
		result := entry.Admission.Result
		switch {
		case entry.RequestID != ask.RequestID || entry.Payer != v.Hook || entry.Intake != intakeAddress:
		case entry.State == "refused" || entry.State == "failed":
			a.Missing = "The question was paid for but will get no answer: the Intake reports “" + text.Safe(cmp.Or(entry.Reason, entry.State), 200) + "”."
			return "", nil
		case result.Kind == "oracle":
			if _, ok := uuidWord(result.RequestID); !ok {
				return "", errors.New("the oracle's API gave a malformed request id")
			}
			return result.RequestID, nil
		}
	}
	return "", nil
}

type report struct {
	ID, Status  string
	ChainID     json.Number
	Attestation *struct {
		RequestID                   common.Hash
		ChainID, FromBlock, ToBlock json.Number
		AnswerType                  string
		Answer                      json.RawMessage
	}
}

func (v *Vault) readReport(r *report, uuid string, a *Answer) error {
	if !strings.EqualFold(r.ID, uuid) || !v.isChain(r.ChainID) {
		return errOtherRequest
	}
	if r.Status != "attested" {
		a.Missing = "There is no attested answer: the oracle reports “" + text.Safe(r.Status, 40) + "”."
		return nil
	}
	malformed := errors.New("the oracle's API sent a malformed attestation")
	attested := r.Attestation
	if attested == nil {
		return malformed
	}
	if word, _ := uuidWord(uuid); attested.RequestID != word || !v.isChain(attested.ChainID) {
		return errOtherRequest
	}
	value, ok := parseAnswer(strings.Trim(string(attested.Answer), `"`))
	from, fromErr := strconv.ParseUint(string(attested.FromBlock), 10, 64)
	to, toErr := strconv.ParseUint(string(attested.ToBlock), 10, 64)
	if !ok || attested.AnswerType != "uint256" || fromErr != nil || toErr != nil || from > to {
		return malformed
	}
	a.Missing, a.Value, a.FromBlock, a.ToBlock = "", value, from, to
	return nil
}

func (v *Vault) isChain(id json.Number) bool {
	return string(id) == strconv.FormatUint(v.file.ChainID, 10)
}

// uuidWord pads a UUID's 16 bytes to a word. Passing it also makes the UUID safe in a URL.
func uuidWord(uuid string) (word common.Hash, ok bool) {
	raw, err := hex.DecodeString(strings.ReplaceAll(uuid, "-", ""))
	copy(word[:], raw)
	return word, err == nil && len(raw) == 16 && len(uuid) == 36
}

// parseAnswer reads a decimal number or a word in hex.
func parseAnswer(s string) (value uint256.Int, ok bool) {
	if digits, isHex := strings.CutPrefix(s, "0x"); isHex {
		raw, err := hex.DecodeString(digits)
		return *value.SetBytes(raw), err == nil && len(raw) == 32
	}
	err := value.SetFromDecimal(s)
	return value, err == nil
}

func getJSON(ctx context.Context, f Fetcher, url string, into any) error {
	status, body, err := f.Get(ctx, url, maxOracleReply)
	switch {
	case err != nil:
		return errors.New("the oracle's API could not be read (" + err.Error() + ")")
	case status == 404:
		return errors.New("the oracle's API has no record of this ask yet")
	case status != 200:
		return errors.New("the oracle's API could not be read (HTTP " + strconv.Itoa(status) + ")")
	case json.Unmarshal(body, into) != nil:
		return errors.New("the oracle's API sent something other than the expected JSON")
	}
	return nil
}
