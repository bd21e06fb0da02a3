package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// runCLI runs a command line in this process.
func runCLI(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errOut strings.Builder
	code = run(t.Context(), args, strings.NewReader(""), &out, &errOut)
	return out.String(), errOut.String(), code
}

func TestRootExplainsItself(t *testing.T) {
	for args, want := range map[string]string{
		"":          "Examples:",
		"--help":    "throne status THRONE",
		"--version": "throne development build\n",
	} {
		if stdout, _, code := runCLI(t, strings.Fields(args)...); code != 0 || !strings.Contains(stdout, want) {
			t.Errorf("throne %s: exit %d, output %q", args, code, stdout)
		}
	}
}

func TestErrorsGoToStderr(t *testing.T) {
	stdout, stderr, code := runCLI(t, "--colour")
	if code == 0 || stdout != "" || stderr != "throne: unknown flag: --colour; see throne --help\n" {
		t.Errorf("exit %d, stdout %q, stderr %q", code, stdout, stderr)
	}
}

func TestDeploymentComesFromAFileOrURL(t *testing.T) {
	site := httptest.NewServer(http.StripPrefix("/site", http.FileServer(http.Dir("../../public"))))
	defer site.Close()
	for _, source := range []string{
		"../../public/deployment.json", "../../public",
		site.URL + "/site/deployment.json", site.URL + "/site", site.URL + "/site/#/t/THRONE", site.URL + "/site/index.html",
		site.URL + "/site/t/GOLD/?challenge=12", site.URL + "/site/manual.html#cli",
	} {
		if file, err := loadDeployment(t.Context(), source); err != nil || file.ChainID != 4663 {
			t.Errorf("%s: chain %d, %v", source, file.ChainID, err)
		}
	}
	for source, want := range map[string]string{
		"":                      "pass --deployment",
		"absent.json":           "absent.json: no such file",
		"main.go":               "invalid JSON on line 1",
		site.URL + "/elsewhere": "/elsewhere/deployment.json answered 404",
	} {
		if _, err := loadDeployment(t.Context(), source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
