package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

// serve runs assay serve until the test ends, and returns its URL.
func (d *assayDemo) serve(flags ...string) string {
	ctx, stop := context.WithCancel(d.Context())
	said, stderr := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		defer stderr.Close()
		run(ctx, append([]string{"assay", "serve", "--deployment", d.dir, "--listen", "0"}, flags...), nil, io.Discard, stderr)
	})
	d.Cleanup(func() { stop(); running.Wait() })
	line, _ := bufio.NewReader(said).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, said) }()
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "Serving checks at ")
	if !ok {
		d.Fatal(line)
	}
	return address
}

func getCheck(t *testing.T, url string, headers map[string]string) (status int, body string) {
	request := testkit.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil))(t)
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	response := testkit.Must(http.DefaultClient.Do(request))(t)
	defer response.Body.Close()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body))(t))
}

func TestChecksAreFreeUnlessAPayeeIsNamed(t *testing.T) {
	d := newAssayDemo(t)
	server, burn := d.serve(), devchain.BurnAddress.Hex()
	for path, want := range map[string]string{
		"/position?symbol=crwd&holder=" + burn:           `200 {"ok":true`,
		"/contract?address=" + devchain.PlainVault.Hex(): `200 {"ok":true`,
		"/position?symbol=NVDIA&holder=" + burn:          `404 {"errorClass":"UNKNOWN_SYMBOL"`,
		"/position?holder=" + burn:                       `400 {"errorClass":"BAD_INPUT"`,
		"/position?symbol=NVDA&holder=0x12":              `400 {"errorClass":"BAD_ADDRESS"`,
		"/":                                              `404 {"errorClass":"BAD_INPUT"`,
	} {
		if status, body := getCheck(t, server+path, nil); !strings.HasPrefix(fmt.Sprint(status, " ", body), want) {
			t.Errorf("%s: %d %.200s", path, status, body)
		}
	}

	paid := []string{"serve", "--pay-to", devchain.Erin.Hex(), "--facilitator", server}
	d.expect(1, paid[:3], "missing [facilitator]")
	d.expect(1, []string{"serve", "--position-price", "1"}, "a price needs --pay-to")
	d.expect(1, paid, "name the token to be paid in on chain 31337")
	d.expect(1, append(paid, "--pay-chain", "8453", "--contract-price", "0"), "--contract-price: a price must be above zero")
}

// market drives test/x402/market.mjs.
type market struct {
	*testing.T
	Token, Facilitator string

	asks    io.Writer
	answers *json.Decoder
}

type sale struct {
	Status, Earned int
	Body           string
	Headers        map[string]string
	Receipt        *struct{ Success bool }
}

// newMarket has a chain of its own, since a payment's times are real ones.
func newMarket(t *testing.T) *market {
	testkit.Must(toolchain.NodeModules(t.Context(), "test"))(t)
	node := devchain.ForTest(t)
	config := fmt.Sprintf(`{"rpc":%q,"chainId":%d,"operator":%q,"payee":%q}`, node.URL, node.Deployment.ChainID, devchain.Operator.Hex(), devchain.Erin.Hex())
	cmd := toolchain.Command(t.Context(), "../../test/x402", "node", "market.mjs", config)
	cmd.Stderr = os.Stderr
	m := &market{T: t, asks: testkit.Must(cmd.StdinPipe())(t), answers: json.NewDecoder(testkit.Must(cmd.StdoutPipe())(t))}
	testkit.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has stopped it
	testkit.Check(t, m.answers.Decode(m))
	return m
}

func (m *market) ask(verb, url string) (s sale) {
	testkit.Check(m, json.NewEncoder(m.asks).Encode(map[string]string{verb: url}))
	testkit.Check(m, m.answers.Decode(&s))
	return s
}

// buy wants a status, some text in the body, and the payee's earnings so far in millionths of a dollar.
func (m *market) buy(url string, status int, text string, earned int) sale {
	m.Helper()
	s := m.ask("buy", url)
	if s.Status != status || !strings.Contains(s.Body, text) || s.Earned != earned {
		m.Errorf("%s: %d, having earned %d: %.300s", url, s.Status, s.Earned, s.Body)
	}
	return s
}

func TestTheOfficialClientPaysThroughTheOfficialFacilitator(t *testing.T) {
	d, m := newAssayDemo(t), newMarket(t)
	var loseReceipt atomic.Bool
	forward := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(m.Facilitator))(t))
	facilitator := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/settle" && loseReceipt.Swap(false) {
			w = httptest.NewRecorder()
		}
		forward.ServeHTTP(w, r)
	}))
	defer facilitator.Close()
	server := d.serve("--pay-to", devchain.Erin.Hex(), "--facilitator", facilitator.URL, "--asset", m.Token, "--asset-name", "USD Coin", "--asset-version", "2")
	position := server + "/position?holder=" + devchain.Alice.Hex() + "&symbol="
	contract, figures := server+"/contract?address=", `"shareEquivalents":"12020615894249664036"`

	if status, body := getCheck(t, position+"SPY", nil); status != 402 || strings.Contains(body, "shareEquivalents") {
		t.Errorf("without a payment: %d %s", status, body)
	}
	if s := m.buy(position+"SPY", 200, figures, 10_000); s.Receipt == nil || !s.Receipt.Success {
		t.Errorf("the receipt is %+v", s.Receipt)
	}
	m.buy(position+"PAUSED", 200, `"confidence":"refuse"`, 10_000)
	m.buy(position+"NVDIA", 404, "did you mean NVDA?", 10_000)
	testkit.Check(t, d.chain.SetCode(t.Context(), devchain.Carol, []byte{0x5a, 0xf4}))
	testkit.Check(t, d.chain.Mine(t.Context(), 1))
	m.buy(contract+devchain.Carol.Hex(), 200, "PROXY_UNRESOLVED", 10_000)

	payment := m.ask("sign", position+"SPY").Headers
	if status, body := getCheck(t, contract+devchain.PlainVault.Hex(), payment); status != 402 || !strings.Contains(body, "value") {
		t.Errorf("a position's price for a contract check: %d %.300s", status, body)
	}
	statuses := make([]int, 4)
	var atOnce sync.WaitGroup
	for i := range statuses {
		atOnce.Go(func() { statuses[i], _ = getCheck(t, position+"SPY", payment) })
	}
	atOnce.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 402, 402, 402}) || m.ask("earned", "").Earned != 20_000 {
		t.Errorf("one payment, used four times at once: %v", statuses)
	}

	loseReceipt.Store(true)
	m.buy(position+"SPY", 200, figures, 30_000)
	m.buy(contract+devchain.PlainVault.Hex(), 200, "NOT_AWARE", 280_000)
	m.buy(contract+devchain.PlainVault.Hex(), 402, "insufficient_balance", 280_000)
	d.chain.Close()
	m.buy(position+"SPY", 503, "UPSTREAM_UNAVAILABLE", 280_000)
}
