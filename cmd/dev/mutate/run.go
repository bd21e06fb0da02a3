// Package mutate checks the Foundry tests by breaking the contracts in small ways and seeing whether they notice.
// A section's mutants are listed in contracts/test/SECTION/mutants.txt, in the format of cmd/dev/internal/mutants.
package mutate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"throne/cmd/dev/internal/mutants"
	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

const listName = "mutants.txt"

// Sections lists those that have mutants.
func Sections() ([]string, error) {
	root, err := toolchain.Root()
	if err != nil {
		return nil, err
	}
	lists, err := filepath.Glob(filepath.Join(root, "contracts", "test", "*", listName))
	for i, path := range lists {
		lists[i] = filepath.Base(filepath.Dir(path))
	}
	return lists, err
}

func load(root, section string) (mutants.List, error) {
	return mutants.Load(root, filepath.Join("contracts", "test", section, listName))
}

// Run tries a section's mutants, or only those that start on the given lines of its list, and reports each to out.
// It fails unless the tests kill every mutant but those declared equivalent.
func Run(ctx context.Context, out io.Writer, section string, lines []int) error {
	root, err := toolchain.Root()
	if err != nil {
		return err
	}
	list, err := load(root, section)
	if err != nil {
		return err
	}
	trials := slices.DeleteFunc(list.Mutants, func(t mutants.Mutant) bool { return len(lines) > 0 && !slices.Contains(lines, t.Line) })
	if len(trials) == 0 || len(trials) < len(lines) {
		return fmt.Errorf("%s has no such mutants; each is known by the line of its first \"-\"", section)
	}

	dir := filepath.Join(root, ".cache", "mutate", section)
	unlock, err := disk.Lock(dir + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	project, err := newScratch(ctx, dir, section, list.Skipped)
	if err != nil {
		return err
	}
	toolchain.Progress("Testing %s unchanged, without the optimizer", section)
	if failed, report, err := project.test(ctx); err != nil || failed != "" {
		return errors.Join(fmt.Errorf("the tests must pass before any mutation\n%s", report), err)
	}

	tally := map[verdict]int{}
	for i, t := range trials {
		result, detail := try(ctx, project, t)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		tally[result]++
		fmt.Fprintf(out, "%3d/%d  %-10s  %s:%d  %s:%d  %s\n", i+1, len(trials), result, listName, t.Line, filepath.Base(t.File), t.SourceLine, detail)
	}
	fmt.Fprintf(out, "%s: %d mutants: %d killed, %d declared equivalent, %d survived, %d errors\n",
		section, len(trials), tally[killed], tally[equivalent], tally[survived], tally[broken])
	if tally[survived]+tally[broken] > 0 {
		return fmt.Errorf("%s: %d mutants survived and %d are faulty", section, tally[survived], tally[broken])
	}
	return nil
}

type verdict string

const (
	killed     verdict = "killed"
	equivalent verdict = "equivalent"
	survived   verdict = "SURVIVED"
	broken     verdict = "ERROR"
)

func try(ctx context.Context, project scratch, t mutants.Mutant) (result verdict, detail string) {
	if err := project.write(t.File, t.Mutated); err != nil {
		return broken, err.Error()
	}
	failed, _, err := project.test(ctx)
	switch err = errors.Join(err, project.write(t.File, t.Original)); {
	case err != nil:
		return broken, err.Error()
	case failed != "" && t.Equivalent != "":
		return broken, "declared equivalent, but " + failed + " tells the difference"
	case failed != "":
		return killed, "by " + failed
	case t.Equivalent != "":
		return equivalent, t.Equivalent
	}
	return survived, t.Old + "  ->  " + t.New
}
