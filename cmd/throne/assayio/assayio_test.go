package assayio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/holiman/uint256"
	"golang.org/x/text/encoding/unicode"

	"throne/wasm/assay/finding"
	"throne/wasm/assay/market"
	"throne/wasm/assay/sweep"
	"throne/wasm/deployment"
)

const smallBoard = `{"version": 1, "blockNumber": "7", "findings": [{"id": "A-share-count", "severity": "low"}]}`

func TestReadBoard(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallBoard)
	for _, saved := range []string{smallBoard, "\ufeff" + smallBoard + "\r\n", utf16} {
		if b, err := ReadBoard(strings.NewReader(saved)); err != nil || b.BlockNumber != 7 || b.Findings[0].Severity != finding.Low {
			t.Errorf("%q: %+v, %v", saved, b, err)
		}
	}
	for saved, want := range map[string]string{
		" \n":                                "empty",
		"{\n" + smallBoard[1:30]:             "invalid JSON on line 2",
		`{"version": 2, "blockNumber": {}}`:  "has version 2",
		`{"version": 1, "blockNumber": "7"}`: "not a board",
		"{\n" + `"version": "1"}`:            "version on line 2 cannot be this string",
		`[]`:                                 "not a board",
		`{"version": 1, "blockNumber": "7", "findings": [null]}`: "not a board",
		strings.Replace(smallBoard, "low", "dire", 1):            "the severity dire is none of",
		strings.Repeat(" ", maxBoardSize+1):                      "limit of 16 MiB",
	} {
		if _, err := ReadBoard(strings.NewReader(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: %v, want %q", saved, err, want)
		}
	}
}

func TestSaveBoardFollowsALinkAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target.json"), filepath.Join(dir, "link.json")
	if os.WriteFile(target, nil, 0o600) != nil || os.Symlink(target, link) != nil {
		t.Fatal("cannot set up the files")
	}
	board := &sweep.Board{Version: 1, BlockNumber: 7, Findings: []*finding.Finding{}, Cohort: market.Cohort{Quorum: true}}
	if err := SaveBoard(link, board, false); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	info, _ := os.Stat(target)
	if _, err := LoadBoard(target); err != nil || len(entries) != 2 || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %d files, mode %v", err, len(entries), info.Mode())
	}
	if err := SaveBoard(dir, board, true); err == nil {
		t.Error("a folder was replaced")
	}
}

func TestParseMid(t *testing.T) {
	for fields, want := range map[string]string{
		`"bid":"774.12","ask":"774.15"`:            "77413500000",
		`"bid":"1.234","ask":"1.234000009"`:        "123400000",
		`"bid":"0","ask":"774.15"`:                 "no usable bid",
		`"bid":"-1","ask":"1e3"`:                   "no usable bid",
		`"bid":1,"ask":2`:                          "not the JSON expected",
		`"bid":"1","ask":"2","currency":"EUR"`:     "in EUR",
		`"bid":"1","ask":"2","isTradingHalt":true`: "halted",
		`"bid":"1","ask":"2","tokenSymbol":"QQQ"`:  "no quote",
	} {
		mid, err := parseMid([]byte(`{"quotes":[{"tokenSymbol":"SPY",`+fields+`}]}`), "SPY")
		if err == nil && mid.Dec() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %s, %v; want %s", fields, mid.Dec(), err, want)
		}
	}
}

func TestQuotesRetryOnceAndFollowNoRedirect(t *testing.T) {
	var asked atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case asked.Add(1) == 1:
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path == "/MOVED":
			http.Redirect(w, r, "/SPY", http.StatusFound)
		default:
			fmt.Fprint(w, `{"quotes":[{"tokenSymbol":"SPY","bid":"1","ask":"3"}]}`)
		}
	}))
	defer api.Close()
	quotes := Quotes(&deployment.File{Assay: &deployment.Assay{QuoteURL: strings.Replace(api.URL, "//", "//me:word@", 1)}})
	if q, err := quotes(t.Context(), "SPY"); err != nil || uint256.Int(q.MidUSD8) != *uint256.NewInt(2e8) || q.URL != api.URL+"/SPY" {
		t.Errorf("%+v, %v", q, err)
	}
	if _, err := quotes(t.Context(), "MOVED"); err == nil || !strings.Contains(err.Error(), "302") {
		t.Errorf("a redirect gave %v", err)
	}
	if Quotes(&deployment.File{Assay: new(deployment.Assay)}) != nil {
		t.Error("there is a quoter although the deployment names no API")
	}
}
