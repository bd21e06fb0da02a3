// Package solc repeats the compilation of one contract, as a verifier would or with a source changed.
package solc

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"throne/cmd/dev/toolchain"
)

// A Build is all that a contract's bytecode depends on.
type Build struct {
	Compiler   string
	Path, Name string
	Sources    map[string]string // by path
	settings   map[string]any
}

// BuildOf reads an artifact's compilation from its metadata, which names exactly the sources and settings
// that the hash in its bytecode covers.
func BuildOf(ctx context.Context, artifactName string) (Build, error) {
	artifact, err := toolchain.LoadArtifact(ctx, artifactName)
	if err != nil {
		return Build{}, err
	}
	root, err := toolchain.Root()
	if err != nil {
		return Build{}, err
	}
	var metadata struct {
		Compiler struct{ Version string }
		Sources  map[string]struct{}
		Settings map[string]any
	}
	if err := json.Unmarshal([]byte(artifact.Metadata), &metadata); err != nil {
		return Build{}, fmt.Errorf("the metadata of %s: %w", artifactName, err)
	}

	b := Build{Compiler: metadata.Compiler.Version, Name: artifact.Name, Sources: map[string]string{}, settings: metadata.Settings}
	for path := range metadata.Sources {
		content, err := os.ReadFile(filepath.Join(root, "contracts", path))
		if err != nil {
			return Build{}, err
		}
		b.Sources[path] = string(content)
	}
	target, _ := b.settings["compilationTarget"].(map[string]any)
	for b.Path = range target {
		b.settings["outputSelection"] = map[string]any{
			b.Path: map[string]any{b.Name: []string{"abi", "metadata", "evm.bytecode", "evm.deployedBytecode"}},
		}
	}
	delete(b.settings, "compilationTarget")
	return b, nil
}

// Input is the compiler's standard JSON input.
func (b Build) Input() ([]byte, error) {
	sources := map[string]any{}
	for path, content := range b.Sources {
		sources[path] = map[string]string{"content": content}
	}
	return json.Marshal(map[string]any{"language": "Solidity", "sources": sources, "settings": b.settings})
}

// InitCode compiles the contract, and returns its creation code in hex.
func (b Build) InitCode(ctx context.Context) (string, error) {
	input, err := b.Input()
	if err != nil {
		return "", err
	}
	output, err := Compile(ctx, input)
	if err != nil {
		return "", err
	}
	var result struct {
		Errors    []struct{ Severity, FormattedMessage string }
		Contracts map[string]map[string]struct {
			EVM struct{ Bytecode struct{ Object string } }
		}
	}
	if err := json.Unmarshal(output, &result); err != nil {
		return "", fmt.Errorf("solc's output for %s: %w", b.Name, err)
	}
	for _, message := range result.Errors {
		if message.Severity == "error" {
			return "", fmt.Errorf("%s does not compile: %s", b.Name, message.FormattedMessage)
		}
	}
	return result.Contracts[b.Path][b.Name].EVM.Bytecode.Object, nil
}

// Compile gives solc the input and no files. The output depends only on the two, so it is cached by them.
func Compile(ctx context.Context, input []byte) ([]byte, error) {
	modules, err := toolchain.NodeModules(ctx, "contracts")
	if err != nil {
		return nil, err
	}
	compiler, err := toolchain.Digest("contracts/solc.cjs", "contracts/package-lock.json")
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintf("%x", sha256.Sum256(append([]byte(compiler), input...)))
	dir, err := toolchain.Cached("solc", key, func(dir string) error {
		solc := toolchain.Command(ctx, dir, "node", filepath.Join(modules, "..", "solc.cjs"), "--standard-json")
		solc.Stdin = bytes.NewReader(input)
		output, err := toolchain.Output(solc)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, "output.json"), output, 0o644)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "output.json"))
}
