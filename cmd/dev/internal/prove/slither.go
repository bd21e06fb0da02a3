package prove

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type finding struct {
	Check, Description string
	Elements           []element
}

// An element is a contract, a function, or something within one.
type element struct {
	Type, Name string
	Fields     struct{ Parent *element } `json:"type_specific_fields"`
}

// key names a finding without its line, so that an edit elsewhere does not unsettle the triage.
func (f finding) key() string {
	if len(f.Elements) == 0 {
		return f.Check
	}
	var place []string
	for e := &f.Elements[0]; e != nil; e = e.Fields.Parent {
		if e.Type != "node" {
			place = slices.Insert(place, 0, e.Name)
		}
	}
	return f.Check + " " + strings.Join(place, ".")
}

func slither(ctx context.Context, w *workshop) (string, error) {
	triage, err := os.ReadFile(filepath.Join(w.root, triageFile))
	if err != nil {
		return "", err
	}
	explained, err := parseTriage(string(triage))
	if err != nil {
		return "", err
	}
	findings, err := analyse(ctx, w)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%d findings, each explained in %s", len(findings), triageFile), compare(findings, explained)
}

// Slither logs a function that it cannot read, and then succeeds without it.
var skippedCode = regexp.MustCompile(`(?m)^ERROR.*`)

// analyse runs every detector on contracts/src.
func analyse(ctx context.Context, w *workshop) ([]finding, error) {
	dir := filepath.Join(w.scratch, "slither")
	if err := copySources(dir, filepath.Join(w.root, "contracts")); err != nil {
		return nil, err
	}
	report := filepath.Join(dir, "report.json")
	cmd := w.module(ctx, dir, "slither", ".", "--filter-paths", "node_modules", "--fail-none", "--show-ignored-findings", "--json", report)
	cmd.Env = append(cmd.Env, "FOUNDRY_OPTIMIZER=false") // Slither reads the syntax tree
	printed, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("slither: %w\n%s", err, printed)
	}
	if skipped := skippedCode.FindAll(printed, -1); skipped != nil {
		return nil, fmt.Errorf("slither did not analyse everything:\n%s", bytes.Join(skipped, []byte("\n")))
	}
	data, err := os.ReadFile(report)
	if err != nil {
		return nil, err
	}
	var parsed struct {
		Success bool
		Error   string
		Results struct{ Detectors []finding }
	}
	if err := json.Unmarshal(data, &parsed); err != nil {
		return nil, fmt.Errorf("%s: %w", report, err)
	}
	if !parsed.Success {
		return nil, fmt.Errorf("slither: %s", parsed.Error)
	}
	return parsed.Results.Detectors, nil
}

var safeCast = regexp.MustCompile(`([^/\w])SafeCast\b`)

// copySources renames Uniswap's SafeCast in the copy. Slither takes it for OpenZeppelin's, and gives up on their callers.
func copySources(to, contracts string) error {
	tree := os.DirFS(contracts)
	copyFile := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, ".json") {
			return err
		}
		data, err := fs.ReadFile(tree, path)
		if err != nil {
			return err
		}
		if strings.Contains(path, "@uniswap") || bytes.Contains(data, []byte("libraries/SafeCast.sol")) {
			data = safeCast.ReplaceAll(data, []byte("${1}UniswapSafeCast"))
		}
		if err := os.MkdirAll(filepath.Dir(filepath.Join(to, path)), 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, path), data, 0o644)
	}
	for _, path := range []string{"foundry.toml", "src", "node_modules/@openzeppelin/contracts",
		"node_modules/@uniswap/v4-core/src", "node_modules/@uniswap/v4-periphery/src"} {
		if err := fs.WalkDir(tree, path, copyFile); err != nil {
			return err
		}
	}
	return nil
}
