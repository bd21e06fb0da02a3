package chain

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"throne/internal/testkit"
)

var someHead = Head{ChainID: 4663, Number: 1000, Time: 5000}

func TestFailoverGoesToTheNextURLThenTheWalletAndComesBack(t *testing.T) {
	asked, healthy := "", "w"
	c, timer := newTestClient(func(_ context.Context, url string) (int, string, error) {
		if asked += url; !strings.Contains(healthy, url) {
			return 0, "", errFetch
		}
		return headReply(someHead)
	}, "a", "b", "a")
	c.SetWallet(providerFunc(func() (string, error) {
		asked += "w"
		return headResult(someHead), nil
	}))
	want := func(order string) {
		t.Helper()
		asked = ""
		if head, err := readHead(t, c); err != nil || head != someHead || asked != order {
			t.Errorf("asked %q for %+v (%v), want %q", asked, head, err, order)
		}
	}
	want("abw")
	want("w")
	healthy = "abw"
	timer.Skip(maxBackoff)
	want("ab") // the block has not changed meanwhile, so b is asked whether a is frozen
	want("a")
}

func TestARefusalGoesToTheNextEndpointOnce(t *testing.T) {
	for message, kind := range map[string]Kind{"internal error": Refused, "Unauthorized: the API key has expired": Refused, "missing trie node": Pruned} {
		asked, healthy := "", "b"
		c, _ := newTestClient(func(_ context.Context, url string) (int, string, error) {
			if asked += url; url == healthy {
				return headReply(someHead)
			}
			return 200, `{"id":1,"error":{"code":-32000,"message":"` + message + `"}}`, nil
		}, "a", "b")
		if _, err := readHead(t, c); err != nil || asked != "ab" {
			t.Errorf("%s: asked %q, %v", message, asked, err)
		}
		asked, healthy = "", ""
		if _, err := readHead(t, c); KindOf(err) != kind || asked != "ab" {
			t.Errorf("%s from both: asked %q, %v", message, asked, err)
		}
	}
}

func TestSlowEndpointsDoNotStarveTheLastOne(t *testing.T) {
	var timer *testkit.Timer
	c, timer := newTestClient(func(_ context.Context, url string) (int, string, error) {
		if url == "d" {
			return headReply(someHead)
		}
		timer.Skip(10 * time.Second)
		return 0, "", errFetch
	}, "a", "b", "c", "d")
	if _, err := readHead(t, c); err != nil {
		t.Error(err)
	}
}

func TestTheErrorNamesThePreferredHostAndNoKey(t *testing.T) {
	c, timer := newTestClient(func(context.Context, string) (int, string, error) { return 0, "", errFetch }, "https://me:secret@a.example/secret?secret")
	c.SetWallet(providerFunc(func() (string, error) { return headResult(Head{ChainID: 1}), nil }))
	start := timer.Now()
	_, err := readHead(t, c)
	if want := "the RPC at a.example cannot be reached: you may be offline, or it may be limiting requests"; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
	if waited := timer.Now().Sub(start); waited > patience {
		t.Errorf("gave up after %v", waited)
	}

	c.SetURLs(nil)
	if _, err := readHead(t, c); err == nil || err.Error() != "the wallet's RPC serves another chain (chain 1, not 4663): use an RPC for this one" {
		t.Errorf("got %v", err)
	}
	c.SetWallet(nil)
	if _, err := readHead(t, c); !errors.Is(err, errNoEndpoint) {
		t.Errorf("got %v", err)
	}
}

func TestAHungRequestTimesOutButACancelledOneIsNoFault(t *testing.T) {
	c, _ := newTestClient(func(ctx context.Context, _ string) (int, string, error) {
		<-ctx.Done()
		return 0, "", ctx.Err()
	}, "a")
	c.config.Timeout = time.Millisecond
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.Read(ctx, &Batch{}); !errors.Is(err, context.Canceled) || c.nodes[0].backoff != 0 {
		t.Errorf("got %v and a back-off of %v", err, c.nodes[0].backoff)
	}
	if _, err := readHead(t, c); KindOf(err) != TimedOut {
		t.Errorf("got %v", err)
	}
}

func TestAFloorThatNoNodeReachesLapses(t *testing.T) {
	c, timer := newTestClient(func(context.Context, string) (int, string, error) { return headReply(someHead) }, "a")
	c.Require(1 << 60)
	timer.Skip(time.Hour) // only time spent below the floor counts
	if _, err := readHead(t, c); KindOf(err) != Lagging {
		t.Fatalf("got %v", err)
	}
	timer.Skip(floorLapse)
	if _, err := readHead(t, c); err != nil {
		t.Error(err)
	}
}

func TestRepliesThatAnswerNothing(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		want   Kind
	}{
		{200, ``, Malformed},
		{200, `[]`, Malformed},
		{200, `null`, Malformed},
		{200, `{"id":1}`, Malformed},
		{200, `{"id":1,"result":7}`, Malformed},
		{200, `{"id":2,"result":` + headResult(someHead) + `}`, Malformed},
		{200, `[{"id":1,"result":` + headResult(someHead) + `},{"id":1,"result":"0x"}]`, Malformed},
		{200, `<html>Sign in to this network</html>`, Malformed},
		{200, `{"id":1,"error":{"code":429,"message":"Your app has exceeded its compute units per second capacity"}}`, Throttled},
		{429, `{"code":-32007,"message":"50/second request limit reached"}`, Throttled},
		{429, `slow down`, Throttled},
		{408, ``, TimedOut},
		{401, `{"error":{"code":-32600,"message":"Must be authenticated!"}}`, Unavailable},
		{503, `{"id":1,"error":{"code":-32000,"message":"no backend"}}`, Unavailable},
		{200, `{"id":1,"error":{"code":-32601,"message":"the method does not exist"}}`, Unsupported},
	} {
		client, _ := newTestClient(func(context.Context, string) (int, string, error) { return c.status, c.body, nil }, "a")
		if _, err := readHead(t, client); KindOf(err) != c.want {
			t.Errorf("%d %.60s: got %v", c.status, c.body, err)
		}
	}
}

func TestPartialReceiptsAreNotReverts(t *testing.T) {
	const hash = `"transactionHash":"0x0100000000000000000000000000000000000000000000000000000000000000"`
	for body, valid := range map[string]bool{
		`{` + hash + `,"blockNumber":"0x1","status":"0x0","logs":[]}`:   true,
		`{` + hash + `,"blockNumber":"0x1","logs":[]}`:                  false,
		`{` + hash + `,"blockNumber":null,"status":"0x1","logs":[]}`:    false,
		`{` + hash + `,"blockNumber":"0x1","status":"0x1"}`:             false,
		`{` + hash + `,"blockNumber":"0x1","status":"0x1","logs":[{}]}`: false,
		`{"blockNumber":"0x1","status":"0x1","logs":[]}`:                false,
	} {
		r := receiptJSON{want: [32]byte{1}}
		if err := r.UnmarshalJSON([]byte(body)); (err == nil) != valid {
			t.Errorf("%s gave %v", body, err)
		}
	}
}

func FuzzReply(f *testing.F) {
	_, good, _ := headReply(someHead)
	f.Add(200, good)
	f.Add(500, `[{"id":1,"error":{"code":-32603,"message":"{\"data\":\"0x08c379a0\"}","data":{"cause":"Reverted 0x90bfb865"}}}]`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		c, _ := newTestClient(func(context.Context, string) (int, string, error) { return status, body, nil }, "a")
		head, err := readHead(t, c)
		if err == nil && head.ChainID != 4663 || err != nil && (KindOf(err) == 0 || len(err.Error()) > 1000) {
			t.Errorf("got %+v, %v", head, err)
		}
	})
}

func TestALateAnswerToAnEarlierRequestDoesNotEndAnOutage(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	e := &endpoint{url: "https://rpc.example", allowance: new(allowance)}
	e.note(&Error{Kind: Unreachable}, at(2), at(3))
	if e.note(nil, at(1), at(4)); e.lastFailure() == nil {
		t.Error("a request from before the outage ended it")
	}
	if e.note(nil, at(5), at(6)); e.lastFailure() != nil {
		t.Errorf("a request after the outage left %v", e.lastFailure())
	}
}
