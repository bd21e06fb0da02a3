package vault

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
)

const (
	testUUID  = "123e4567-e89b-12d3-a456-426614174000"
	testTx    = "0x1111111111111111111111111111111111111111111111111111111111111111"
	testID    = "0x2222222222222222222222222222222222222222222222222222222222222222"
	intakeURL = "https://api.imd.fun/intake/4663/" + testTx
	reportURL = "https://api.imd.fun/oracle/requests/" + testUUID

	intakeReply = `{"chainId":4663,"transactionHash":"` + testTx + `","entries":[{"requestId":"` + testID + `",
		"payer":"0x708babc63fd376d359eff785d58ae462b5bea0cc","intake":"0xa43e6F75ee006411F79Ac1C84120606C2330DE82",
		"state":"admitted","reason":null,"admission":{"result":{"kind":"oracle","requestId":"` + testUUID + `"}}}]}`
	reportReply = `{"id":"` + testUUID + `","chainId":4663,"answerType":"uint256","status":"attested","attestation":{
		"requestId":"0x123e4567e89b12d3a45642661417400000000000000000000000000000000000","chainId":"4663",
		"answerType":"uint256","answer":"255","fromBlock":10,"toBlock":"20"}}`
)

var testAsk = Ask{1, common.HexToHash(testID), common.HexToHash(testTx)}

// fetcherFunc stands in for the oracle's API, whose replies are known only from its documentation.
type fetcherFunc func(url string) (int, string, error)

func (f fetcherFunc) Get(_ context.Context, url string, _ int) (int, []byte, error) {
	status, body, err := f(url)
	return status, []byte(body), err
}

func TestFetchAnswer(t *testing.T) {
	v := liveVault(t)
	for _, c := range []struct{ old, new, want string }{
		{"", "", "255"},
		{`"255"`, `255`, "255"},
		{`"255"`, `"0x` + strings.Repeat("0", 62) + `ff"`, "255"},

		{`"state":"admitted","reason":null`, `"state":"refused","reason":"too vague"`, "no answer: the Intake reports “too vague”"},
		{`"admitted"`, `"failed"`, "no answer: the Intake reports “failed”"},
		{`"kind":"oracle"`, `"kind":"other"`, "not taken up"},
		{testID, testTx, "not taken up"},
		{"0x708b", "0x808b", "not taken up"},
		{"0xa43e", "0xb43e", "not taken up"},
		{`"attested"`, `"pending"`, "no attested answer: the oracle reports “pending”"},

		{testTx, testID, "another request"},
		{`"chainId":4663`, `"chainId":1`, "another request"},
		{`"chainId":"4663"`, `"chainId":"1"`, "another request"},
		{`"id":"123e`, `"id":"223e`, "another request"},
		{"0x123e", "0x223e", "another request"},
		{testUUID, "../../elsewhere", "malformed request id"},
		{`"attestation"`, `"other"`, "malformed attestation"},
		{`"255"`, `"-1"`, "malformed attestation"},
		{`"255"`, `""`, "malformed attestation"},
		{`"255"`, `null`, "malformed attestation"},
		{`"255"`, `"0xff"`, "malformed attestation"},
		{`"255"`, `"` + strings.Repeat("9", 80) + `"`, "malformed attestation"},
		{`"uint256"`, `"bool"`, "malformed attestation"},
		{`"fromBlock":10`, `"fromBlock":30`, "malformed attestation"},
		{`{"id"`, `<html>`, "other than the expected JSON"},
	} {
		answer, err := v.FetchAnswer(t.Context(), fetcherFunc(func(url string) (int, string, error) {
			reply, known := map[string]string{intakeURL: intakeReply, reportURL: reportReply}[url]
			if !known {
				t.Errorf("fetched %s", url)
			}
			return 200, strings.ReplaceAll(reply, c.old, c.new), nil
		}), testAsk)

		switch {
		case c.want == "255":
			if want := (Answer{reportURL, "", amount.New(255), 10, 20}); err != nil || answer != want {
				t.Errorf("with %s: %+v, %v", c.new, answer, err)
			}
		case err != nil:
			wantError(t, err, c.want)
		case !strings.Contains(answer.Missing, c.want):
			t.Errorf("with %s: %+v, want %q", c.new, answer, c.want)
		}
	}
}

func TestUnreadableAPIIsLinked(t *testing.T) {
	v := liveVault(t)
	for want, fetch := range map[string]fetcherFunc{
		"could not be read (offline)":  func(string) (int, string, error) { return 0, "", errors.New("offline") },
		"could not be read (HTTP 503)": func(string) (int, string, error) { return 503, "", nil },
		"no record of this ask":        func(string) (int, string, error) { return 404, "", nil },
	} {
		answer, err := v.FetchAnswer(t.Context(), fetch, testAsk)
		if wantError(t, err, want); answer.URL != intakeURL {
			t.Errorf("links to %q", answer.URL)
		}
	}

	v.OracleAPI = ""
	_, err := v.FetchAnswer(t.Context(), nil, testAsk)
	wantError(t, err, "names no oracle API")
}
