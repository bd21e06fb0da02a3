package main

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

func TestDemoServesTheSiteAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	// Every descendant inherits this pipe, so it closes only when the last of them has gone.
	gone, inherited, err := os.Pipe()
	testkit.Check(t, err)
	defer gone.Close()
	scratch := t.TempDir()
	program, err := os.Executable()
	testkit.Check(t, err)
	cmd := toolchain.Command(t.Context(), "", program, "demo")
	cmd.Env = append(os.Environ(), asProgram+"=1", "PORT=0", "TMPDIR="+scratch)
	cmd.ExtraFiles, cmd.Stderr = []*os.File{inherited}, os.Stderr
	stdout, err := cmd.StdoutPipe()
	testkit.Check(t, err)
	testkit.Check(t, cmd.Start())
	testkit.Check(t, inherited.Close())

	site := announcedURL(t, stdout)
	assets := regexp.MustCompile(`app\.\w+\.[\w.]+`).FindAllString(string(fetch(t, site)), -1)
	if len(assets) == 0 {
		t.Error("the page names no asset")
	}
	for _, asset := range assets {
		fetch(t, site+asset)
	}
	file, err := deployment.Parse(fetch(t, site+"deployment.json"))
	testkit.Check(t, err)
	if !file.IsDemo() || !file.HasThrone() || !strings.HasPrefix(file.RPCURLs[0], "http://127.0.0.1:") {
		t.Fatalf("the site has another deployment than the demo's: %+v", file)
	}
	awaitIdleBlock(t, file.RPCURLs[0])
	report := testkit.Must(toolchain.OutputAtRoot(t.Context(), nil, "bin/throne", "doctor", site+"#/t/CROWN"))(t)
	if !regexp.MustCompile(`(?m)^passed +site `).Match(report) {
		t.Errorf("the doctor says:\n%s", report)
	}

	testkit.Check(t, cmd.Process.Signal(syscall.SIGTERM))
	testkit.Check(t, cmd.Wait())
	testkit.Check(t, gone.SetReadDeadline(time.Now().Add(time.Minute)))
	if _, err := io.ReadAll(gone); err != nil {
		t.Error("a process outlived the demo:", err)
	}
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("temporary files are left: %v, %v", left, err)
	}
}

func announcedURL(t *testing.T, stdout io.Reader) string {
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url, found := strings.CutPrefix(lines.Text(), "Throne is running at "); found {
			return url
		}
	}
	t.Fatal("the demo ended without printing its URL")
	return ""
}

func fetch(t *testing.T, url string) []byte {
	t.Helper()
	response, err := http.Get(url)
	testkit.Check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	testkit.Check(t, err)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", url, response.Status)
	}
	return body
}

func awaitIdleBlock(t *testing.T, url string) {
	node, err := rpc.Dial(url)
	testkit.Check(t, err)
	defer node.Close()
	var first, latest hexutil.Uint64
	testkit.Check(t, node.Call(&first, "eth_blockNumber"))
	for deadline := time.Now().Add(time.Minute); latest <= first; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the idle chain mines no blocks")
		}
		testkit.Check(t, node.Call(&latest, "eth_blockNumber"))
	}
}

func TestDemoRefusesABadPortBeforeTheSlowWork(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Check(t, err)
	defer taken.Close()
	for port, want := range map[string]string{
		"http":  `PORT is "http"`,
		"70000": "up to 65535",
		strconv.Itoa(taken.Addr().(*net.TCPAddr).Port): "choose another port",
	} {
		if err := demo(t.Context(), port); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("PORT=%s: got %v, want %q", port, err, want)
		}
	}
}
