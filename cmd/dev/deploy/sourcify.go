package deploy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

// verification is what Sourcify needs to rebuild one contract, in the shape of its API's request.
type verification struct {
	StandardInput json.RawMessage `json:"stdJsonInput"`
	Compiler      string          `json:"compilerVersion"`
	Identifier    string          `json:"contractIdentifier"` // path:Name
}

// describeBuild reads an artifact's compilation from its metadata, which names exactly the sources and settings
// that the hash in its bytecode covers.
func describeBuild(ctx context.Context, artifactName string) (verification, error) {
	artifact, err := toolchain.LoadArtifact(ctx, artifactName)
	if err != nil {
		return verification{}, err
	}
	root, err := toolchain.Root()
	if err != nil {
		return verification{}, err
	}
	var metadata struct {
		Compiler struct{ Version string }
		Sources  map[string]struct{}
		Settings map[string]any
	}
	if err := json.Unmarshal([]byte(artifact.Metadata), &metadata); err != nil {
		return verification{}, fmt.Errorf("the metadata of %s: %w", artifactName, err)
	}

	sources := map[string]any{}
	for path := range metadata.Sources {
		content, err := os.ReadFile(filepath.Join(root, "contracts", path))
		if err != nil {
			return verification{}, err
		}
		sources[path] = map[string]string{"content": string(content)}
	}

	v := verification{Compiler: metadata.Compiler.Version}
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

// writeVerifications writes each contract's files, and TARGET.txt with a name and an address on each line.
func (t Target) writeVerifications(ctx context.Context, dir string, at Addresses) error {
	var list []byte
	for _, contract := range t.Contracts {
		if err := writeVerification(ctx, dir, contract.Artifact); err != nil {
			return err
		}
		if address, deployed := at[contract.Return]; deployed {
			list = fmt.Appendln(list, contract.Artifact, address)
		}
	}
	return disk.Write(filepath.Join(dir, t.Name+".txt"), list)
}

// writeVerification writes NAME.input.json, the compiler's standard input, and NAME.request.json,
// the same as a request to Sourcify.
func writeVerification(ctx context.Context, dir, artifact string) error {
	v, err := describeBuild(ctx, artifact)
	if err != nil {
		return err
	}
	request, err := json.Marshal(v)
	return errors.Join(err,
		disk.Write(filepath.Join(dir, artifact+".input.json"), v.StandardInput),
		disk.Write(filepath.Join(dir, artifact+".request.json"), request))
}
