package prove

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"throne/cmd/dev/internal/mutants"
)

const mutantList = proofsDir + "/mutants.txt"

// A proof is a check_ function, with the mutants that break its rule.
type proof struct {
	file, name string
	mutants    []mutants.Mutant
}

var proofFunction = regexp.MustCompile(`\bfunction (check_\w+)`)

// loadProofs fails unless each proof has a mutant, and each mutant a proof.
func loadProofs(root string) ([]proof, error) {
	files, err := filepath.Glob(filepath.Join(root, proofsDir, "*.sol"))
	if err != nil {
		return nil, err
	}
	var proofs []proof
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, match := range proofFunction.FindAllSubmatch(source, -1) {
			proofs = append(proofs, proof{file: filepath.Base(file), name: string(match[1])})
		}
	}
	list, err := mutants.Load(root, mutantList)
	if err != nil {
		return nil, err
	}
	return proofs, assign(proofs, list.Mutants)
}

func assign(proofs []proof, list []mutants.Mutant) error {
	for _, m := range list {
		if len(m.Breaks) == 0 {
			return fmt.Errorf(`%s:%d: no "breaks" line follows`, mutantList, m.Line)
		}
		for _, name := range m.Breaks {
			i := slices.IndexFunc(proofs, func(p proof) bool { return p.name == name })
			if i < 0 {
				return fmt.Errorf("%s:%d: no proof is named %s", mutantList, m.Line, name)
			}
			proofs[i].mutants = append(proofs[i].mutants, m)
		}
	}
	for _, p := range proofs {
		if len(p.mutants) == 0 {
			return fmt.Errorf("%s has no mutant that breaks %s", mutantList, p.name)
		}
	}
	return nil
}

// check wants the proof to hold on the real code, some input to reach its end, and a counterexample on each mutant.
func (p proof) check(ctx context.Context, w *workshop) (string, error) {
	dir := filepath.Join(w.scratch, p.name)
	deployed := filepath.Join(dir, "deployed")
	if err := writeCode(ctx, deployed, nil); err != nil {
		return "", err
	}
	proved, err := w.halmos(ctx, deployed, p.name, false)
	if err != nil {
		return "", err
	}
	if err := proved.holds(); err != nil {
		return "", err
	}
	if err := w.refute(ctx, deployed, p.name, true); err != nil {
		return "", fmt.Errorf("no input is known to reach its end: %w", err)
	}

	var places []string
	for _, m := range p.mutants {
		mutated := filepath.Join(dir, fmt.Sprint("mutant-", m.Line))
		err := writeCode(ctx, mutated, &m)
		if err == nil {
			err = w.refute(ctx, mutated, p.name, false)
		}
		if err != nil {
			return "", fmt.Errorf("on the mutant at %s:%d: %w", mutantList, m.Line, err)
		}
		places = append(places, fmt.Sprintf("%s:%d", filepath.Base(m.File), m.SourceLine))
	}
	return fmt.Sprintf("holds on %d paths; fails with a mutant at %s", proved.Paths[0], strings.Join(places, ", ")), nil
}
