package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"throne/internal/testkit"
)

const (
	hostile = "\x1b[2J\u009b31m\u202e\r!"
	shown   = `\u001b[2J\u009b31m\u202e\u000d!`
)

func TestANewCommandCannotPrintAControl(t *testing.T) {
	registered := commands
	defer func() { commands = registered }()
	register(func() *cobra.Command {
		return &cobra.Command{Use: "echo", RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.PrintErrln(hostile)
			return errors.Join(printJSON(cmd, hostile), errors.New(hostile))
		}}
	})
	stdout, stderr, _ := runCLI(t, "echo")
	var decoded string
	testkit.Check(t, json.Unmarshal([]byte(stdout), &decoded))
	if decoded != hostile || strings.ContainsAny(stdout, "\u009b\u202e") || stderr != shown+"\nthrone: "+shown+"\n" {
		t.Errorf("stdout %q, stderr %q", stdout, stderr)
	}
}

func TestAReasonPhraseStaysText(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprint(conn, "HTTP/1.1 503 "+hostile+"\r\nContent-Length: 0\r\n\r\n")
			conn.Close()
		}
	}))
	defer site.Close()
	if _, stderr, _ := runCLI(t, "status", "GOLD", "--deployment", site.URL); !strings.Contains(stderr, "answered 503 "+shown) {
		t.Errorf("stderr %q", stderr)
	}
}

// A line break is no control sequence, but could pass what follows it for the program's own words.
func TestADeploymentsNamesStayOnOneLine(t *testing.T) {
	const (
		address = `"0x1111111111111111111111111111111111111111"`
		forged  = `\u001b[2J\nVerified`
		start   = `{"version":1,"chainId":31337,"rpcUrls":["http://127.0.0.1:1"],"poolManager":` + address
	)
	path := filepath.Join(t.TempDir(), "deployment.json")
	testkit.Check(t, os.WriteFile(path, []byte(start+`,"codeHashes":{"`+forged+`":"0x"}}`), 0o600))
	if _, stderr, _ := runCLI(t, "status", "GOLD", "--deployment", path); !strings.Contains(stderr, "[2J Verified") || strings.Contains(stderr, "\x1b") {
		t.Errorf("stderr %q", stderr)
	}

	tokens := `,"chainName":"` + forged + `","assay":{"factory":` + address + `,"tokens":[{"symbol":"` + forged + `","token":` + address + `}]}}`
	testkit.Check(t, os.WriteFile(path, []byte(start+tokens), 0o600))
	file := testkit.Must(loadDeployment(t.Context(), path))(t)
	if names := file.ChainName + file.Assay.Tokens[0].Symbol; strings.ContainsAny(names, "\x1b\n") {
		t.Errorf("the names are %q", names)
	}
}
