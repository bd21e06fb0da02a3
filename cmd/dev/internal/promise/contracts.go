package promise

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"throne/cmd/dev/toolchain"
)

var deployable = regexp.MustCompile(`(?m)^contract (\w+)`)

// addContracts lists the ABI of each contract in contracts/src.
func (s surface) addContracts(ctx context.Context, root string) error {
	sources := os.DirFS(filepath.Join(root, "contracts", "src"))
	return fs.WalkDir(sources, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".sol" {
			return err
		}
		source, err := fs.ReadFile(sources, file)
		for _, match := range deployable.FindAllStringSubmatch(string(source), -1) {
			artifact, err := toolchain.LoadArtifact(ctx, path.Base(file)+":"+match[1])
			if err != nil {
				return err
			}
			if err := s.addABI(artifact.Name, artifact.ABI); err != nil {
				return err
			}
		}
		return err
	})
}

func (s surface) addABI(contract string, abi json.RawMessage) error {
	var members []struct {
		Type, Name, StateMutability string
		Anonymous                   bool
		Inputs, Outputs             parameters
	}
	err := json.Unmarshal(abi, &members)
	for _, m := range members {
		words := []string{m.Type, m.Name + m.Inputs.String(), m.StateMutability}
		if len(m.Outputs) > 0 {
			words = append(words, "returns", m.Outputs.String())
		}
		if m.Anonymous {
			words = append(words, "anonymous")
		}
		s.add(abiList, "%s: %s", contract, strings.TrimSpace(strings.Join(words, " ")))
	}
	return err
}

// parameters keep their names, by which clients read events and structs.
type parameters []struct {
	Type, Name string
	Indexed    bool
	Components parameters
}

func (list parameters) String() string {
	var described []string
	for _, p := range list {
		kind := strings.Replace(p.Type, "tuple", p.Components.String(), 1)
		if p.Indexed {
			kind += " indexed"
		}
		described = append(described, strings.TrimSpace(kind+" "+p.Name))
	}
	return "(" + strings.Join(described, ", ") + ")"
}
