// Package mcp_test drives the built CLI's MCP server with the official TypeScript client.
package mcp_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"throne/cmd/dev/toolchain"
	"throne/cmd/throne/assayio"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

type object = map[string]any

// A call wants, at each dotted path into its reply, that value. A wanted "~text" need only be contained.
type call struct {
	Name      string `json:"name"`
	Arguments object `json:"arguments,omitempty"`
	want      object
}

type server struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
}

type listedTool struct {
	Name        string
	Annotations struct{ ReadOnlyHint bool }
}

func newServer(t *testing.T, file deployment.File) server {
	t.Helper()
	_, err := toolchain.NodeModules(t.Context(), "test")
	testkit.Check(t, err)
	binary := filepath.Join(".cache", "bin", "throne-mcp-test") // a lasting path spares the link
	testkit.Check(t, toolchain.RunAtRoot(t.Context(), nil, "go", "build", "-o", binary, "./cmd/throne"))
	root, err := toolchain.Root()
	testkit.Check(t, err)

	dir := t.TempDir()
	encoded, err := file.Encode()
	testkit.Check(t, err)
	testkit.Check(t, os.WriteFile(filepath.Join(dir, "deployment.json"), encoded, 0o644))
	return server{filepath.Join(root, binary), []string{"mcp", "--deployment", dir}, map[string]string{assayio.CacheVariable: dir}}
}

// listen starts the server on HTTP, and returns the URL that it announces.
func (s server) listen(t *testing.T) string {
	t.Helper()
	cmd := toolchain.Command(t.Context(), ".", s.Command, append(s.Args, "--http", "--listen", "0")...)
	cmd.Env = []string{assayio.CacheVariable + "=" + t.TempDir()}
	stderr, err := cmd.StderrPipe()
	testkit.Check(t, err)
	testkit.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has stopped it
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "Serving MCP at ")
	if !ok || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("the server said %q", line)
	}
	return url
}

// play makes the calls in one session, over HTTP if there is a URL, and checks each reply.
func (s server) play(t *testing.T, url string, calls []call) []listedTool {
	t.Helper()
	script, err := json.Marshal(object{"url": url, "server": s, "calls": calls})
	testkit.Check(t, err)
	output, err := toolchain.Output(toolchain.Command(t.Context(), ".", "node", "client.mjs", string(script)))
	testkit.Check(t, err)
	var session struct {
		Tools   []listedTool
		Results []struct {
			IsError bool
			Content []struct{ Type, Text string }
		}
	}
	testkit.Check(t, json.Unmarshal(output, &session))

	for i, c := range calls {
		var reply object
		result := session.Results[i]
		if len(result.Content) != 1 || json.Unmarshal([]byte(result.Content[0].Text), &reply) != nil {
			t.Fatalf("%s %v: the reply is not one JSON text: %+v", c.Name, c.Arguments, result)
		}
		failed := c.want["error"] != nil
		if result.IsError != failed || (reply["ref"] != nil) != failed || !strings.Contains(fmt.Sprint(reply["disclaimer"]), "advice") {
			t.Errorf("%s %v: isError is %t in %.600s", c.Name, c.Arguments, result.IsError, result.Content[0].Text)
		}
		c.check(t, reply)
	}
	return session.Tools
}

func (c call) check(t *testing.T, reply object) {
	t.Helper()
	for path, want := range c.want {
		got := fmt.Sprint(dig(reply, path))
		if part, loose := strings.CutPrefix(fmt.Sprint(want), "~"); got != part && (!loose || !strings.Contains(got, part)) {
			t.Errorf("%s %v: %s is %.300s, want %v", c.Name, c.Arguments, path, got, want)
		}
	}
}

func dig(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		found := false
		switch parent := value.(type) {
		case object:
			value, found = parent[key]
		case []any:
			if i, err := strconv.Atoi(key); err == nil && i < len(parent) {
				value, found = parent[i], true
			}
		}
		if !found {
			return "absent"
		}
	}
	return value
}
