package bundle

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/toolchain"
)

func compileForTest(t *testing.T, pkg, name, debug string) []byte {
	t.Helper()
	t.Setenv(DebugVariable, debug)
	root, err := toolchain.Root()
	if err != nil {
		t.Fatal(err)
	}
	module, err := compile(t.Context(), root, pkg, name)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func runUnderNode(t *testing.T, module []byte, env ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.wasm")
	if err := os.WriteFile(path, module, 0o644); err != nil {
		t.Fatal(err)
	}
	support, err := runtimeScripts(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	node := toolchain.Command(t.Context(), ".", "node", "--stack-size=8192", filepath.Join(support, "wasm_exec_node.js"), path)
	node.Env = append(env, "PATH="+os.Getenv("PATH")) // the environment must fit in 8 KiB
	output, _ := node.CombinedOutput()                // a program may end in a panic
	return string(output)
}

func TestStrippingLeavesTheRuntimeWorking(t *testing.T) {
	const want = `stacks [2003000 2003000 2003000 2003000]
panic plain
index runtime error: index out of range [5] with length 4
indirect not for it to recover
nil receiver true
reflect 3
panic: last words
`
	stripped := "main.(*stripped).function()\n\t?:0"
	if !slices.Contains(checkedVersions, runtime.Version()) {
		stripped = "stress/main.go:"
	}
	for debug, frame := range map[string]string{"": stripped, "1": "stress/main.go:"} {
		output := runUnderNode(t, compileForTest(t, "./cmd/dev/bundle/testdata/stress", mainProgram, debug))
		if !strings.HasPrefix(output, want) || !strings.Contains(output, frame) {
			t.Errorf("with %s=%q the program printed\n%s\nwant\n%sand a traceback with %q", DebugVariable, debug, output, want, frame)
		}
	}
}

func TestTheShippedProgramsFitTheirBudgetAndKeepTheRuntimeWorking(t *testing.T) {
	for name, absent := range map[string]string{mainProgram: "*assay.Page", annexProgram: "*ticker.Page"} {
		program := compileForTest(t, "./cmd/web", name, "")
		packed, err := quickGzip(t.Context(), program)
		if err == nil && checkBudget(packed) != nil { // only then is the slow answer needed
			packed, err = shippingGzip(t.Context(), program)
		}
		if err != nil {
			t.Fatal(name, err)
		}
		t.Logf("%s: at most %d bytes", name, len(packed))

		if bytes.Contains(program, []byte(absent)) || !bytes.Contains(program, []byte("*shell.Root")) {
			t.Errorf("the %s program holds %s, or its types cannot be seen", name, absent)
		}
		const want = "sum 12502500, recovered runtime error: index out of range [5001] with length 0\n"
		if got := runUnderNode(t, program, "THRONE_SELF_CHECK=1"); got != want {
			t.Errorf("the %s program printed\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestAnUncheckedGoGetsAPlainBuildAndAWarning(t *testing.T) {
	module := compileForTest(t, "./cmd/dev/bundle/testdata/stress", mainProgram, "1")
	for _, version := range []string{"go1.99.0", checkedVersions[0] + " regabi"} {
		var warning string
		plain, err := shrink(module, version, func(format string, args ...any) { warning = fmt.Sprintf(format, args...) })
		if err != nil || !strings.Contains(warning, "not checked on "+version) {
			t.Fatalf("%s: warning %q, error %v", version, warning, err)
		}
		if output := runUnderNode(t, plain); !strings.Contains(output, "reflect 3") || !strings.Contains(output, "stress/main.go:") {
			t.Errorf("%s: the traceback names no line:\n%s", version, output)
		}
	}
}

func TestShippingGzipRoundTrips(t *testing.T) {
	t.Setenv(DebugVariable, "")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	content := bytes.Repeat([]byte("one token per ticker\x00\xff"), 500)
	packed, err := shippingGzip(t.Context(), content)
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, content) || len(packed) > 200 {
		t.Errorf("%d bytes inflate to %d of %d: %v", len(packed), len(got), len(content), err)
	}
}

func TestTheBudgetIsExact(t *testing.T) {
	if checkBudget(make([]byte, 1_800_000)) != nil || checkBudget(make([]byte, 1_800_001)) == nil {
		t.Error("the limit is not 1,800,000 bytes")
	}
}

func TestRefusesWhatItDoesNotKnow(t *testing.T) {
	for name, module := range map[string]string{
		"not WebAssembly": "<html>",
		"cut short":       wasmHeader + "\x0b\x7f",
		"no tables":       string(appendBytes([]byte(wasmHeader+"\x0b"), oneSegment([]byte("data")))),
	} {
		if _, err := rewriteMemory([]byte(module), stripSymbols); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
