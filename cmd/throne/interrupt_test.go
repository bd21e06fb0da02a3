package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// silentInput is a terminal at which someone presses Ctrl-C instead of typing.
type silentInput struct {
	interrupt func()
	closed    <-chan struct{}
}

func (in silentInput) Read([]byte) (int, error) {
	in.interrupt()
	<-in.closed
	return 0, io.EOF
}

func TestTheFirstInterruptEndsACommandThatWaitsForInput(t *testing.T) {
	node := httptest.NewServer(http.NotFoundHandler())
	defer node.Close()
	file := `{"version": 1, "chainId": 31337, "rpcUrls": ["` + node.URL + `"], "poolManager": "0x4444000000000000000000000000000000000001",
		"assay": {"factory": "0x4444000000000000000000000000000000000002"}}`
	t.Setenv("THRONE_CACHE", t.TempDir())
	for _, args := range []string{"preview --stakes -", "assay verify - --deployment " + pledgeFile(t, file)} {
		ctx, interrupt := context.WithCancel(t.Context())
		var stdout, stderr strings.Builder
		code := run(ctx, strings.Fields(args), silentInput{interrupt, t.Context().Done()}, &stdout, &stderr)
		if code != 1 || stderr.String() != "throne: interrupted\n" {
			t.Errorf("%s: exit %d, %q", args, code, &stderr)
		}
	}
}
