package main

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/internal/solc"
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
	reply, err := solc.Compile(r.Context(), input)
	testkit.Check(r.T, err)
	testkit.Check(r.T, json.Unmarshal(reply, &output))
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
