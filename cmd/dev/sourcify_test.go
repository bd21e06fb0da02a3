package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

// wantVerifiable checks that a target's list for Sourcify names these contracts, each at an address with its code.
func (r *rehearsal) wantVerifiable(target string, want ...string) {
	list, err := os.ReadFile(r.path("records/sourcify/" + target + ".txt"))
	testkit.Check(r.T, err)
	var names []string
	for line := range strings.Lines(string(list)) {
		name, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		names = append(names, name)
		r.at(name, common.HexToAddress(address))
		r.wantReproduced(name, common.HexToAddress(address))
	}
	if !slices.Equal(names, want) {
		r.Errorf("the list has %v, want %v", names, want)
	}
}

// wantReproduced does what Sourcify does: it compiles a request alone, and compares the result
// with the code on the chain. Only the immutables may differ, so the metadata's hash must match too.
func (r *rehearsal) wantReproduced(name string, address common.Address) {
	data, err := os.ReadFile(r.path("records/sourcify/" + name + ".request.json"))
	testkit.Check(r.T, err)
	var request struct {
		StdJSONInput                        json.RawMessage
		CompilerVersion, ContractIdentifier string
	}
	testkit.Check(r.T, json.Unmarshal(data, &request))
	input, err := os.ReadFile(r.path("records/sourcify/" + name + ".input.json"))
	testkit.Check(r.T, err)
	if !bytes.Equal(input, request.StdJSONInput) {
		r.Errorf("%s: the request holds another input than the input file", name)
	}

	var output struct {
		Errors    []struct{ FormattedMessage string }
		Contracts map[string]map[string]struct {
			Metadata string
			EVM      struct {
				DeployedBytecode struct {
					Object              string
					ImmutableReferences map[string][]struct{ Start, Length int }
				}
			}
		}
	}
	testkit.Check(r.T, json.Unmarshal(r.compileAlone(input), &output))
	file, contract, _ := strings.Cut(request.ContractIdentifier, ":")
	compiled := output.Contracts[file][contract]
	if !strings.Contains(compiled.Metadata, `"version":"`+request.CompilerVersion+`"`) {
		r.Fatalf("%s was not compiled by %s: %v", name, request.CompilerVersion, output.Errors)
	}

	code, err := r.chain.Code(r.Context(), address)
	testkit.Check(r.T, err)
	rebuilt := common.Hex2Bytes(compiled.EVM.DeployedBytecode.Object)
	if len(rebuilt) != len(code) {
		r.Fatalf("%s compiles to %d bytes, but has %d on the chain", name, len(rebuilt), len(code))
	}
	for _, places := range compiled.EVM.DeployedBytecode.ImmutableReferences {
		for _, place := range places {
			clear(code[place.Start:][:place.Length])
		}
	}
	if !bytes.Equal(rebuilt, code) || !bytes.Contains(code, []byte("\xa2\x64ipfs")) {
		r.Errorf("%s does not compile to the code at %s with its metadata's hash", name, address)
	}
}

// compileAlone gives solc the input and no files. The result depends only on the two, so it is cached by them.
func (r *rehearsal) compileAlone(input []byte) []byte {
	modules, err := toolchain.NodeModules(r.Context(), "contracts")
	testkit.Check(r.T, err)
	compiler, err := toolchain.Digest("contracts/solc.cjs", "contracts/package-lock.json")
	testkit.Check(r.T, err)
	key := fmt.Sprintf("%x", sha256.Sum256(slices.Concat([]byte(compiler), input)))
	dir, err := toolchain.Cached("solc", key, func(dir string) error {
		solc := toolchain.Command(r.Context(), dir, "node", filepath.Join(modules, "..", "solc.cjs"), "--standard-json")
		solc.Stdin = bytes.NewReader(input)
		output, err := toolchain.Output(solc)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, "output.json"), output, 0o644)
	})
	testkit.Check(r.T, err)
	output, err := os.ReadFile(filepath.Join(dir, "output.json"))
	testkit.Check(r.T, err)
	return output
}
