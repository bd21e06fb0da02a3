package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/internal/doctor"
	"throne/internal/testkit"
)

func TestTheDoctorsExitCodeSaysWhetherASiteIsSound(t *testing.T) {
	d := &assayDemo{T: t, chain: devchain.ForTest(t), dir: t.TempDir()}
	path := d.save("deployment.json", testkit.Must(d.chain.Deployment.Encode())(t))
	if stdout, stderr, code := runCLI(t, "doctor", path); code != 0 || !strings.Contains(stdout, "names no Throne") || !strings.HasPrefix(stderr, "Sound:") {
		t.Errorf("with warnings alone: exit %d\n%s%s", code, stdout, stderr)
	}

	host := httptest.NewServer(http.FileServer(http.Dir(d.dir)))
	defer host.Close()
	stdout, stderr, code := runCLI(t, "doctor", "--deployment", host.URL+"/#/t/CROWN", "--json")
	var report doctor.Report
	testkit.Check(t, json.Unmarshal([]byte(stdout), &report))
	if code != 1 || report.Sound || !strings.Contains(report.Checks[0].Detail, "not Throne's") || !strings.Contains(stderr, "1 failed, 0 unchecked") {
		t.Errorf("a host without the page: exit %d\n%s%s", code, stdout, stderr)
	}
}
