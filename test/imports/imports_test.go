// Package imports holds the repository to its import rules.
package imports

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/toolchain"
)

const geth = "github.com/ethereum/go-ethereum"

// A rule bans the packages in "to" from those in "from". A name covers all that is below it.
type rule struct {
	from, except, to []string
	direct           bool // ban only the import itself, not reaching the package through others
	exceptTests      bool
	reason           string
}

func list(names ...string) []string { return names }

func section(name string) []string {
	folders := list("throne/wasm/"+name, "throne/ui/"+name)
	if name == "throne" { // ui/shell could not import these pages from ui/throne/internal
		folders = append(folders, "throne/ui/internal/help", "throne/ui/internal/profile")
	}
	return folders
}

var (
	site  = list("throne/cmd/web")
	logic = list("throne/wasm")
	views = list("throne/ui")

	browser = list("throne/wasm/browser")
	system  = list("os", "net", "syscall", "log", "math/rand", "crypto/rand", "throne/internal/disk")

	// harness is what the tests of any layer may use, whatever it imports in turn.
	harness = list("throne/internal/testkit", "throne/cmd/dev/devchain", "throne/cmd/dev/toolchain", "throne/cmd/throne/httprpc",
		"throne/test/rpcdouble", "throne/test/walletdouble")
)

const apart = "a section must be able to change or go without the others; what two need belongs in the core"

var rules = []rule{
	{from: logic, to: list("throne/ui", "throne/cmd", "throne/test"), reason: "imports go cmd, ui, wasm and never back"},
	{from: views, to: list("throne/cmd", "throne/test"), reason: "imports go cmd, ui, wasm and never back"},
	{from: section("throne"), to: slices.Concat(section("vault"), section("assay")), reason: apart},
	{from: section("vault"), to: slices.Concat(section("throne"), section("assay")), reason: apart},
	{from: section("assay"), to: slices.Concat(section("throne"), section("vault")), reason: apart},

	{from: logic, to: list("github.com/vugu"), reason: "the CLI runs the same logic, without views"},
	{from: logic, except: browser, to: system, direct: true, exceptTests: true, reason: "logic has no I/O or chance of its own; take an interface"},
	{from: views, to: system, direct: true, exceptTests: true, reason: "components reach the world through kit.App"},
	{from: slices.Concat(logic, views), except: browser, to: browser, reason: "all but cmd/web must also run natively"},
	{
		from: list("throne"), except: browser, to: list("github.com/hack-pad/safejs"), direct: true,
		reason: "only wasm/browser touches JavaScript",
	},
	{from: list("throne"), to: list("syscall/js"), direct: true, reason: "an exception would panic; safejs returns an error"},
	{from: list("throne/cmd/throne"), to: list("throne/cmd/dev", "throne/test"), reason: "the CLI must install with Go alone"},
	{from: slices.Concat(logic, views, site, list("throne/cmd/throne")), to: list("throne/internal/testkit"), reason: "it is for tests"},
	{from: list("throne/internal/testkit."), to: list("throne"), exceptTests: true, reason: "any package's own tests must be able to import it"},

	// Sizes are what each adds to the gzipped program.
	{from: site, to: list("net/http"), reason: "it adds 1.8 MB; wasm/browser has fetch"},
	{
		from: site, to: list(geth+"/crypto.", geth+"/accounts"),
		reason: "it adds 1 MB; use crypto/keccak, wasm/abi and the generated bindings",
	},
	{
		from: site, to: list(geth+"/rpc", geth+"/ethclient", geth+"/core/types"),
		reason: "it brings go-ethereum's crypto, 1 MB, along; use wasm/chain",
	},
	{
		from: slices.Concat(logic, views, site), to: list(geth+"/core", geth+"/trie", "throne/cmd/throne/internal"), exceptTests: true,
		reason: "the EVM that replays a witness adds 4.4 MB; it, x402 and the model's client belong to the CLI, in every browser program",
	},
	{from: site, to: list("text/template", "html/template"), reason: "it adds 0.5 MB, as the linker must then keep every method"},
	{from: site, to: list("time/tzdata"), reason: "it adds 0.1 MB; wasm/assay/market knows New York's clock"},
	{from: site, to: list("github.com/vugu/vugu/domrender"), reason: "it needs eval, which the content security policy forbids"},
}

// within reports whether pkg is one of the names or below one. A name that ends in a dot covers only itself.
func within(pkg string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return pkg == strings.TrimSuffix(name, ".") || strings.HasPrefix(pkg, name+"/")
	})
}

// A graph holds each package's imports and, under its name and ofTests, those of its tests.
type graph map[string][]string

const ofTests = " (tests)"

// breach returns the shortest chain of imports by which start breaks the rule, or nil.
func (g graph) breach(start string, r rule) []string {
	pkg, isTest := strings.CutSuffix(start, ofTests)
	if !within(pkg, r.from) || within(pkg, r.except) || isTest && r.exceptTests {
		return nil
	}
	seen := map[string]bool{}
	for queue := [][]string{{start}}; len(queue) > 0; queue = queue[1:] {
		for _, imported := range g[queue[0][len(queue[0])-1]] {
			chain := append(slices.Clone(queue[0]), imported)
			if within(imported, r.to) {
				return chain
			}
			if !r.direct && !seen[imported] {
				seen[imported], queue = true, append(queue, chain)
			}
		}
	}
	return nil
}

// load merges the native and the WebAssembly build, since each hides some files from the other.
func load(t *testing.T) graph {
	g := graph{}
	for _, build := range []struct{ env, packages []string }{
		{nil, list("./...")},
		{list("GOOS=js", "GOARCH=wasm"), list("./wasm/...", "./ui/...", "./cmd/web")},
	} {
		args := append(list("list", "-deps", "-json=ImportPath,Imports,TestImports,XTestImports"), build.packages...)
		output, err := toolchain.OutputAtRoot(t.Context(), build.env, "go", args...)
		if err != nil {
			t.Fatal(err)
		}
		for packages := json.NewDecoder(bytes.NewReader(output)); packages.More(); {
			var pkg struct {
				ImportPath                         string
				Imports, TestImports, XTestImports []string
			}
			if err := packages.Decode(&pkg); err != nil {
				t.Fatal(err)
			}
			g[pkg.ImportPath] = append(g[pkg.ImportPath], pkg.Imports...)
			tests := pkg.ImportPath + ofTests
			g[tests] = slices.DeleteFunc(slices.Concat(g[tests], pkg.TestImports, pkg.XTestImports), func(imported string) bool {
				return imported == pkg.ImportPath || within(imported, harness)
			})
		}
	}
	return g
}

func TestImportRules(t *testing.T) {
	g := load(t)
	for _, r := range rules {
		applies := false
		for pkg := range g {
			applies = applies || within(pkg, r.from)
			if chain := g.breach(pkg, r); chain != nil {
				t.Errorf("%s\n\tis banned: %s", strings.Join(chain, " → "), r.reason)
			}
		}
		if !applies {
			t.Errorf("no package is in %s, so its rule checks nothing", r.from)
		}
	}
}

func TestBreach(t *testing.T) {
	g := graph{"a": {"b", "netx"}, "b": {"a", "net/http"}}
	for _, c := range []struct {
		rule rule
		want []string
	}{
		{rule{from: list("a"), to: list("net")}, list("a", "b", "net/http")},
		{rule{from: list("a"), to: list("b"), direct: true}, list("a", "b")},
		{rule{from: list("a"), to: list("net"), direct: true}, nil},
		{rule{from: list("a"), to: list("net.")}, nil},
		{rule{from: list("a"), except: list("a"), to: list("net")}, nil},
	} {
		if got := g.breach("a", c.rule); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.rule, got, c.want)
		}
	}
}

func TestTestsAreHeldToTheRules(t *testing.T) {
	const vaultTests = "throne/wasm/vault" + ofTests
	g := load(t)
	if !slices.Contains(g[vaultTests], "testing") {
		t.Fatalf("the vault's tests are said to import %v", g[vaultTests])
	}
	for imported, banned := range map[string]bool{"throne/wasm/throne/settle": true, "throne/ui/kit": true, "os": false} {
		g[vaultTests] = list(imported)
		if slices.ContainsFunc(rules, func(r rule) bool { return g.breach(vaultTests, r) != nil }) != banned {
			t.Errorf("the vault's tests import %s: want banned to be %t", imported, banned)
		}
	}
}
