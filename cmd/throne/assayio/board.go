package assayio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"throne/internal/disk"
	"throne/wasm/assay"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

const (
	maxBoardSize = 16 << 20
	// maxBoardItems bounds memory, since an item of two bytes decodes to hundreds. A real one takes over a hundred.
	maxBoardItems = 200_000
)

var errEmpty = errors.New("the file is empty")

// Published is a board as it is written and printed.
type Published struct {
	*sweep.Board
	Disclaimer string `json:"disclaimer"`
}

// Publish adds the notice to a board.
func Publish(b *sweep.Board) Published { return Published{b, assay.Notice} }

// LoadBoard reads a board file.
func LoadBoard(path string) (*sweep.Board, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	b, err := ReadBoard(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// ReadBoard reads a board in UTF-8 or, as PowerShell saves redirected output, UTF-16.
func ReadBoard(r io.Reader) (*sweep.Board, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBoardSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxBoardSize:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB for a board", maxBoardSize>>20)
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errEmpty
	case hasMoreItems(data, maxBoardItems):
		return nil, errors.New("the file's lists are longer than the limit of " + text.Count(maxBoardItems, "item") + " for a board")
	}

	// A field that does not fit leaves the others decoded, so another version is reported as that.
	var b sweep.Board
	err = json.Unmarshal(data, &b)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("invalid JSON on line %d: %w", lineAt(data, syntax.Offset), err)
	}
	switch misfit, _ := errors.AsType[*json.UnmarshalTypeError](err); {
	case b.Version != 0 && b.Version != sweep.Version:
		return nil, fmt.Errorf("the board has version %d, but this release reads only version %d", b.Version, sweep.Version)
	case misfit != nil && misfit.Field != "":
		return nil, fmt.Errorf("not a board: %s on line %d cannot be this %s", text.Safe(misfit.Field, 60), lineAt(data, misfit.Offset), text.Safe(misfit.Value, 40))
	case err != nil:
		return nil, fmt.Errorf("not a board: %w", err)
	case b.Version == 0 || b.BlockNumber == 0 || b.Findings == nil || slices.Contains(b.Findings, nil) || slices.Contains(b.Withheld, nil):
		return nil, errors.New(`not a board: it needs "version", "blockNumber" and "findings", as throne assay sweep writes them`)
	}
	if at := slices.IndexFunc(b.Findings, func(f *finding.Finding) bool { return f.ID == "" }); at >= 0 {
		return nil, fmt.Errorf(`not a board: finding %d has no "id"`, at+1)
	}
	return &b, nil
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

// hasMoreItems reports whether the lists in JSON hold more than limit items in all, before any fault in it.
func hasMoreItems(data []byte, limit int) bool {
	var open []json.Delim
	tokens := json.NewDecoder(bytes.NewReader(data))
	tokens.UseNumber() // or 1e999 would be a fault
	for limit >= 0 {
		token, err := tokens.Token()
		if err != nil {
			return false
		}
		delim, _ := token.(json.Delim)
		if delim == ']' || delim == '}' {
			open = open[:len(open)-1]
			continue
		}
		if len(open) > 0 && open[len(open)-1] == '[' {
			limit--
		}
		if delim != 0 {
			open = append(open, delim)
		}
	}
	return true
}

// SaveBoard writes a board atomically. Unless forced, it refuses a degraded board, and to replace a file that is no board.
func SaveBoard(path string, b *sweep.Board, force bool) error {
	if !force {
		previous, err := LoadBoard(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errEmpty) {
			return fmt.Errorf("%w; it was left as it is, and --force replaces it", err)
		}
		if reasons := b.Degraded(previous); len(reasons) > 0 {
			return fmt.Errorf("the new board is degraded: %s; nothing was written to %s, and --force overrides that", strings.Join(reasons, "; "), path)
		}
	}
	return disk.WriteJSON(path, Publish(b))
}
