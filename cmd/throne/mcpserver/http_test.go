package mcpserver

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"throne/internal/testkit"
)

// pipes is a listener in memory, on which synctest can pass time.
type pipes struct {
	dialled chan net.Conn
	open    context.Context
	close   func()
}

func (p pipes) Addr() net.Addr { return &net.UnixAddr{} }
func (p pipes) Close() error   { p.close(); return nil }

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.dialled:
		return conn, nil
	case <-p.open.Done():
		return nil, net.ErrClosed
	}
}

// serve runs a server until ctx ends. ended delivers its result.
func serve(ctx context.Context, t *testing.T) (p pipes, ended <-chan error) {
	p.dialled = make(chan net.Conn)
	p.open, p.close = context.WithCancel(context.Background())
	s, result := newTestServer(t), make(chan error, 1)
	var serving sync.WaitGroup
	serving.Go(func() { result <- s.Serve(ctx, p) })
	t.Cleanup(serving.Wait) // shutting down takes time, which stops when the test ends
	return p, result
}

// send posts a body of which the last bytes may be missing.
func (p pipes) send(t *testing.T, body string, missing int) net.Conn {
	client, server := net.Pipe()
	t.Cleanup(func() { client.Close() })
	p.dialled <- server
	testkit.Check(t, client.SetDeadline(time.Now().Add(time.Hour)))
	testkit.Must(fmt.Fprintf(client, "POST %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/json\r\n"+
		"Accept: application/json, text/event-stream\r\nContent-Length: %d\r\n\r\n%s", Path, len(body)+missing, body))(t)
	return client
}

func expectReply(t *testing.T, client net.Conn, status int, want string) {
	t.Helper()
	response := testkit.Must(http.ReadResponse(bufio.NewReader(client), nil))(t)
	if body, _ := io.ReadAll(response.Body); response.StatusCode != status || !strings.Contains(string(body), want) {
		t.Errorf("got %s: %.200s; want %d with %q", response.Status, body, status, want)
	}
}

func TestAHalfSentBodyIsGivenUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := serve(t.Context(), t)
		expectReply(t, p.send(t, ping, 1), http.StatusRequestTimeout, "within 10 s")
		expectReply(t, p.send(t, slowCall, 0), http.StatusOK, "Finished") // the call itself may take longer
	})
}

func TestAReplyThatIsNotReadIsGivenUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := serve(t.Context(), t)
		client := p.send(t, ping, 0)
		time.Sleep(10 * time.Minute)
		if reply, _ := io.ReadAll(client); len(reply) > 0 {
			t.Errorf("the server was still waiting to write %q", reply)
		}
	})
}

func TestEachMessageOfABatchCounts(t *testing.T) {
	batch := func(size int) string {
		var messages []string
		for id := range size {
			messages = append(messages, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`, id))
		}
		return "[" + strings.Join(messages, ",") + "]"
	}
	synctest.Test(t, func(t *testing.T) {
		p, _ := serve(t.Context(), t)
		expectReply(t, p.send(t, batch(1200), 0), http.StatusRequestEntityTooLarge, "at most 60 messages")
		time.Sleep(time.Minute)
		expectReply(t, p.send(t, batch(60), 0), http.StatusOK, `"id":59`)
		expectReply(t, p.send(t, ping, 0), http.StatusTooManyRequests, "60 requests a minute")
		time.Sleep(time.Minute)
		expectReply(t, p.send(t, ping, 0), http.StatusOK, pong)
		expectReply(t, p.send(t, batch(60), 0), http.StatusTooManyRequests, "60 requests a minute")
	})
}

func TestASignalLetsCallsFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, signal := context.WithCancel(t.Context())
		p, ended := serve(ctx, t)
		client := p.send(t, slowCall, 0)
		time.Sleep(time.Second)
		signal()
		synctest.Wait()
		if p.open.Err() == nil || len(ended) > 0 {
			t.Error("want no more connections accepted, and the server still at work")
		}
		expectReply(t, client, http.StatusOK, "Finished")
		testkit.Check(t, <-ended)
	})
}
