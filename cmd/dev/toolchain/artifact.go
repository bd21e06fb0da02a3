package toolchain

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Artifact is a compiled contract.
type Artifact struct {
	Name     string
	ABI      json.RawMessage
	InitCode []byte
	Runtime  []byte // with zeros in place of immutables
	Metadata string // the compiler's, whose hash ends the runtime code
}

// LoadArtifact returns a contract by one of three kinds of name:
//
//	ThroneRegistry                                          one of ours, compiled first if need be
//	IERC20.sol:IERC20                                       the same, where two files use one name
//	@uniswap/v4-core/out/PoolManager.sol/PoolManager.json   a prebuilt one in contracts/node_modules
func LoadArtifact(ctx context.Context, name string) (Artifact, error) {
	path, err := artifactPath(ctx, name)
	if err != nil {
		return Artifact{}, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Artifact{}, err
	}
	var file struct {
		ABI                        json.RawMessage
		Bytecode, DeployedBytecode bytecode
		RawMetadata                string
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Artifact{}, fmt.Errorf("%s: %w", path, err)
	}
	contract, _, _ := strings.Cut(filepath.Base(path), ".")
	return Artifact{contract, file.ABI, file.Bytecode, file.DeployedBytecode, file.RawMetadata}, nil
}

func artifactPath(ctx context.Context, name string) (string, error) {
	if strings.HasSuffix(name, ".json") {
		modules, err := NodeModules(ctx, "contracts")
		return filepath.Join(modules, name), err
	}
	out, err := Compile(ctx)
	if err != nil {
		return "", err
	}
	file, contract, qualified := strings.Cut(name, ":")
	if !qualified {
		file, contract = name+".sol", name
	}
	if path := filepath.Join(out, file, contract+".json"); qualified || exists(path) {
		return path, nil
	}
	matches, err := filepath.Glob(filepath.Join(out, "*", contract+".json"))
	switch {
	case err != nil:
		return "", err
	case len(matches) == 0:
		return "", fmt.Errorf("no contract named %s in contracts/src, contracts/script or their imports", name)
	case len(matches) > 1:
		return "", fmt.Errorf("several contracts are named %s; write File.sol:%[1]s", name)
	}
	return matches[0], nil
}

// bytecode reads Foundry's {"object": "0x…"} and Hardhat's "0x…".
type bytecode []byte

func (b *bytecode) UnmarshalJSON(data []byte) (err error) {
	var code struct{ Object string }
	if json.Unmarshal(data, &code.Object) != nil {
		if err := json.Unmarshal(data, &code); err != nil {
			return err
		}
	}
	*b, err = hex.DecodeString(strings.TrimPrefix(code.Object, "0x"))
	return err
}
