// Package promise holds the working tree to what the last release offered other programs.
// It goes by a committed record, so it needs no history.
package promise

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

const recordFolder = "test/released"

// The lists, by their files in the record. Each line of one is a promise.
const (
	abiList   = "contracts.txt"
	flagList  = "flags.txt"
	keyList   = "json-keys.txt"
	toolList  = "mcp-tools.txt"
	routeList = "routes.txt"
)

// A surface is all that a release offers.
type surface struct {
	packages map[target][]*types.Package
	lists    map[string][]string
}

func newSurface() surface {
	return surface{
		packages: map[target][]*types.Package{},
		lists:    map[string][]string{abiList: nil, flagList: nil, keyList: nil, toolList: nil, routeList: nil},
	}
}

// Check fails if the working tree has lost or changed anything in the record. Additions pass.
func Check(ctx context.Context, out io.Writer) error {
	root, err := toolchain.Root()
	if err != nil {
		return err
	}
	released, err := readRecord(filepath.Join(root, recordFolder))
	if err != nil {
		return err
	}
	current, err := survey(ctx, root, "promise")
	if err != nil {
		return err
	}
	if broken := breaches(released, current); len(broken) > 0 {
		return errors.New("programs written against the release would break:\n  " + strings.Join(broken, "\n  "))
	}
	fmt.Fprintln(out, "Kept:", released)
	return nil
}

// Record replaces the record with what the working tree offers.
func Record(ctx context.Context, out io.Writer) error {
	root, err := toolchain.Root()
	if err != nil {
		return err
	}
	current, err := survey(ctx, root, "promise")
	if err != nil {
		return err
	}
	if err := current.write(filepath.Join(root, recordFolder)); err != nil {
		return err
	}
	fmt.Fprintf(out, "Recorded in %s: %s\n", recordFolder, current)
	return nil
}

// survey builds the programs in a lasting folder of that name, which spares the next run their linking.
func survey(ctx context.Context, root, name string) (s surface, err error) {
	s = newSurface()
	for _, t := range targets {
		if s.packages[t], err = t.load(ctx, root); err != nil {
			return s, err
		}
	}
	bin := filepath.Join(root, ".cache", "bin", name) + "/"
	if _, err := toolchain.OutputAtRoot(ctx, nil, "go", "build", "-buildvcs=false", "-o", bin, "./cmd/throne", "./cmd/dev", "./cmd/prerender"); err != nil {
		return s, err
	}
	s.lists[keyList] = taggedKeys(s.packages[native])
	err = errors.Join(
		s.addContracts(ctx, root),
		s.addFlags(ctx, bin+"throne", "throne"),
		s.addFlags(ctx, bin+"dev", "build.sh"),
		s.addRoutes(ctx, bin+"prerender"),
		s.addAnswers(ctx, bin+"throne"))
	for list, lines := range s.lists {
		slices.Sort(lines)
		s.lists[list] = slices.Compact(lines)
	}
	return s, err
}

func (s surface) add(list, format string, args ...any) {
	s.lists[list] = append(s.lists[list], fmt.Sprintf(format, args...))
}

func breaches(released, current surface) (broken []string) {
	for _, t := range targets {
		broken = append(broken, t.incompatible(released.packages[t], current.packages[t])...)
	}
	for _, list := range slices.Sorted(maps.Keys(released.lists)) {
		for _, line := range released.lists[list] {
			keeps := func(now string) bool { return now == line || list == keyList && extends(now, line) }
			if !slices.ContainsFunc(current.lists[list], keeps) && !isDemand(line) {
				broken = append(broken, list+": gone or changed: "+line)
			}
		}
	}
	return append(broken, newDemands(released.lists[toolList], current.lists[toolList])...)
}

func (s surface) String() string {
	var counts []string
	for _, t := range targets {
		counts = append(counts, fmt.Sprintf("%d %s packages", len(s.packages[t]), t.name))
	}
	for _, list := range slices.Sorted(maps.Keys(s.lists)) {
		counts = append(counts, fmt.Sprintf("%d lines of %s", len(s.lists[list]), list))
	}
	return strings.Join(counts, ", ")
}

func readRecord(dir string) (s surface, err error) {
	s = newSurface()
	for _, t := range targets {
		if s.packages[t], err = readPackages(t.path(dir)); err != nil {
			return s, err
		}
	}
	for list := range s.lists {
		content, err := os.ReadFile(filepath.Join(dir, list))
		if err != nil {
			return s, err
		}
		s.lists[list] = strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	return s, nil
}

func (s surface) write(dir string) (err error) {
	for _, t := range targets {
		err = errors.Join(err, writePackages(t.path(dir), s.packages[t]))
	}
	for list, lines := range s.lists {
		err = errors.Join(err, disk.Write(filepath.Join(dir, list), []byte(strings.Join(lines, "\n")+"\n")))
	}
	return err
}
