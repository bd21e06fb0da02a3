package check

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if want == "" && err != nil || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestRun(t *testing.T) {
	for _, c := range []struct {
		name, asked, ran, failure string
	}{
		{"a failure stops no later step and fails the run", "", "first broken last", "./build.sh test broken"},
		{"named steps keep their order", "last first", "first last", ""},
		{"a mistyped name runs nothing", "first lats", "", `no step is named "lats"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var ran []string
			step := func(name string, err error) Step {
				return Step{Name: name, run: func(context.Context) error { ran = append(ran, name); return err }}
			}
			steps := []Step{step("first", nil), step("broken", errors.New("its cause")), step("last", nil)}
			var out strings.Builder
			wantError(t, Run(t.Context(), &out, steps, strings.Fields(c.asked)), c.failure)
			if !slices.Equal(ran, strings.Fields(c.ran)) {
				t.Errorf("ran %v, want %s", ran, c.ran)
			}
			if strings.Contains(out.String(), "FAIL  broken") != slices.Contains(ran, "broken") {
				t.Errorf("the summary is wrong:\n%s", &out)
			}
		})
	}
}

func TestAnInterruptedRunIsNoPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := []Step{{Name: "quiet", run: func(context.Context) error { cancel(); return nil }}}
	wantError(t, Run(ctx, new(strings.Builder), steps, nil), context.Canceled.Error())
}

func TestRequireEverySuite(t *testing.T) {
	contracts := fstest.MapFS{"test/throne/A.t.sol": {}, "test/vault/B.t.sol": {}, "test/vault/Fixture.sol": {}}
	const a = "Ran 12 tests for test/throne/A.t.sol:ATest\n[PASS] test_a() (gas: 1)\n"
	const b = "Ran 1 test for test/vault/B.t.sol:BTest\n"
	for _, c := range []struct{ name, report, failure string }{
		{"all ran", a + b, ""},
		{"a suite was dropped", a, "contracts/test/vault/B.t.sol ran no test"},
		{"a suite is empty", a + "Ran 0 tests for test/vault/B.t.sol:BTest\n", "B.t.sol ran no test"},
		{"a log line looks like a heading", a + "  " + b, "B.t.sol ran no test"},
		{"a test was skipped", a + b + "[SKIP: later] test_b() (gas: 0)\n", "skipped: [SKIP: later] test_b()"},
		{"nothing ran", "No tests found in project!\n", "A.t.sol ran no test"},
	} {
		t.Run(c.name, func(t *testing.T) { wantError(t, requireEverySuite(contracts, c.report), c.failure) })
	}
	wantError(t, requireEverySuite(fstest.MapFS{}, ""), "file does not exist")
}

func TestReadCoverage(t *testing.T) {
	const lcov = `SF:src/throne/A.sol
DA:10,3
DA:11,0
BRDA:12,0,0,1
BRDA:12,0,1,-
BRDA:13,1,0,0
end_of_record
SF:src/vault/B.sol
DA:5,10
end_of_record
SF:test/throne/A.t.sol
DA:1,0
end_of_record
`
	gaps := []string{
		"contracts/src/throne/A.sol:11", "contracts/src/throne/A.sol:12 (a branch)", "contracts/src/throne/A.sol:13 (a branch)",
	}
	for section, want := range map[string]coverage{
		"throne": {ratio{1, 2}, ratio{1, 3}, gaps},
		"vault":  {lines: ratio{1, 1}},
		"assay":  {},
		"*":      {ratio{2, 3}, ratio{1, 3}, gaps},
	} {
		if got := readCoverage(lcov, section); got.lines != want.lines || got.branches != want.branches || !slices.Equal(got.gaps, want.gaps) {
			t.Errorf("%s: got %v, want %v", section, got, want)
		}
	}
}
