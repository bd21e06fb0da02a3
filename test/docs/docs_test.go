// Package docs runs the manual's worked examples on the demo's chain, as they are printed.
package docs

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/release"
	"throne/cmd/dev/toolchain"
	"throne/cmd/throne/assayio"
	"throne/internal/testkit"
)

// The pages share a chain, so those that change it come last.
func TestTheCommandLinesExamples(t *testing.T) {
	d := newDesk(t)
	for _, page := range []string{
		"previews", "cli", "market", "watch", "keeper", "assay", "mandates", "witnesses", "attestations", "transactions", "demo",
	} {
		d.follow(page + ".md")
	}
}

func TestTheIntegratorsExamples(t *testing.T) {
	d := newDesk(t)
	testkit.Check(t, release.WriteABIs(t.Context(), d.dir))
	testkit.Check(t, os.Symlink(testkit.Must(toolchain.NodeModules(t.Context(), "test"))(t), filepath.Join(d.dir, "node_modules")))
	d.save("stake.mjs", d.blocks("integrating.md", "js"))
	d.follow("integrating.md")
}

// A desk is a reader's shell, set up as the pages say, in a folder that stands for the repository's root.
type desk struct {
	*testing.T
	root, dir string
	env       []string
}

func newDesk(t *testing.T) *desk {
	d := &desk{T: t, root: testkit.Must(toolchain.Root())(t), dir: t.TempDir()}
	bin := filepath.Join(d.root, ".cache", "bin", "docs") // a lasting path spares the link
	testkit.Check(t, toolchain.RunAtRoot(t.Context(), nil, "go", "build", "-o", filepath.Join(bin, "throne"), "./cmd/throne"))
	cast := testkit.Must(toolchain.Foundry(t.Context(), "cast"))(t)
	testkit.Check(t, os.Symlink(filepath.Join(d.root, "wasm"), filepath.Join(d.dir, "wasm")))

	node, quotes := devchain.DemoForTest(t), httptest.NewServer(devchain.StandInQuotes())
	t.Cleanup(quotes.Close)
	node.Deployment.Assay.QuoteURL = quotes.URL
	d.save("deployment.json", string(testkit.Must(node.Deployment.Encode())(t)))
	d.env = []string{
		"PATH=" + bin + ":" + filepath.Dir(cast.Path) + ":" + os.Getenv("PATH"), "HOME=" + d.dir, assayio.CacheVariable + "=" + d.dir,
		"THRONE_DEPLOYMENT=" + d.dir, "ETH_RPC_URL=" + node.URL, "ME=" + devchain.Newcomer.Hex(),
		"REGISTRY=" + node.Deployment.Registry.Hex(), "HOOK=" + node.Deployment.Hook.Hex(),
	}
	return d
}

func (d *desk) save(name, content string) {
	testkit.Check(d, os.WriteFile(filepath.Join(d.dir, name), []byte(content), 0o600))
}

// blocks returns a page's code blocks in one language, joined.
func (d *desk) blocks(page, language string) (joined string) {
	source := testkit.Must(os.ReadFile(filepath.Join(d.root, "docs", page)))(d)
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(source, -1) {
		joined += string(block[1])
	}
	if joined == "" {
		d.Fatalf("%s has no %s block", page, language)
	}
	return joined
}

// follow runs a page's console blocks in one shell. Each command must succeed, and print the lines that stand under it,
// spacing aside, with anything in place of "…".
func (d *desk) follow(page string) {
	const next = "--- the next command ---"
	steps := strings.Split("\n"+d.blocks(page, "console"), "\n$ ")[1:]
	script := "set -euo pipefail\n"
	for _, step := range steps {
		command, _, _ := strings.Cut(step, "\n")
		script += command + "\necho '" + next + "'\n"
	}
	shell := toolchain.Command(d.Context(), d.dir, "bash", "-c", script)
	shell.Env = d.env
	output, err := shell.CombinedOutput()
	if err != nil {
		d.Fatalf("%s: %v:\n%s", page, err, output)
	}
	printed := strings.Split(string(output), next)
	for i, step := range steps {
		lines := strings.Split(strings.TrimSpace(step), "\n")
		for _, want := range lines[1:] {
			pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(strings.Fields(want), " ")), "…", ".*")
			if !regexp.MustCompile(`(?m)^\s*` + strings.ReplaceAll(pattern, " ", " +") + ` *$`).MatchString(printed[i]) {
				d.Errorf("%s\ndoes not print %q:\n%s", lines[0], want, printed[i])
			}
		}
	}
}
