package deploy

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"throne/cmd/dev/toolchain"
)

// Verification is what Sourcify needs to rebuild one contract, in the shape of its API's request.
type Verification struct {
	StandardInput json.RawMessage `json:"stdJsonInput"`
	Compiler      string          `json:"compilerVersion"`
	Identifier    string          `json:"contractIdentifier"` // path:Name
}

// Verify describes an artifact's compilation from its metadata, which names exactly the sources and settings
// that the hash in its bytecode covers.
func Verify(ctx context.Context, artifactName string) (Verification, error) {
	artifact, err := toolchain.LoadArtifact(ctx, artifactName)
	if err != nil {
		return Verification{}, err
	}
	root, err := toolchain.Root()
	if err != nil {
		return Verification{}, err
	}
	var metadata struct {
		Compiler struct{ Version string }
		Sources  map[string]struct{}
		Settings map[string]any
	}
	if err := json.Unmarshal([]byte(artifact.Metadata), &metadata); err != nil {
		return Verification{}, fmt.Errorf("the metadata of %s: %w", artifactName, err)
	}

	sources := map[string]any{}
	for path := range metadata.Sources {
		content, err := os.ReadFile(filepath.Join(root, "contracts", path))
		if err != nil {
			return Verification{}, err
		}
		sources[path] = map[string]string{"content": string(content)}
	}

	v := Verification{Compiler: metadata.Compiler.Version}
	target, _ := metadata.Settings["compilationTarget"].(map[string]any)
	for path := range target {
		v.Identifier = path + ":" + artifact.Name
		metadata.Settings["outputSelection"] = map[string]any{
			path: map[string]any{artifact.Name: []string{"abi", "metadata", "evm.bytecode", "evm.deployedBytecode"}},
		}
	}
	delete(metadata.Settings, "compilationTarget")
	v.StandardInput, err = json.Marshal(map[string]any{"language": "Solidity", "sources": sources, "settings": metadata.Settings})
	return v, err
}

// WriteVerifications writes NAME.input.json, the compiler's standard input, and NAME.request.json,
// the same as a request to Sourcify, for each artifact.
func WriteVerifications(ctx context.Context, dir string, artifacts ...string) error {
	for _, name := range artifacts {
		v, err := Verify(ctx, name)
		if err != nil {
			return err
		}
		request, err := json.Marshal(v)
		if err != nil {
			return err
		}
		if err := toolchain.WriteFile(filepath.Join(dir, name+".input.json"), v.StandardInput); err != nil {
			return err
		}
		if err := toolchain.WriteFile(filepath.Join(dir, name+".request.json"), request); err != nil {
			return err
		}
	}
	return nil
}
