package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
)

// member is a function, event, error or constructor.
type member struct {
	kind      string
	name      string
	signature string
	goName    string
	id        []byte // selector or topic
	inputs    abi.Arguments
	outputs   abi.Arguments
}

// contract is the selected part of an ABI, in an order that does not depend on the artifact's.
type contract struct {
	members []member
	// shortNames maps go-ethereum's name for a struct, "ILensView", to Solidity's, "View".
	shortNames map[string]string
}

var qualifiedStruct = regexp.MustCompile(`"struct (\w+)\.(\w+)`)

func load(source []byte, only string) (contract, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(source), []byte("[")) {
		var artifact struct{ ABI json.RawMessage }
		if err := json.Unmarshal(source, &artifact); err != nil {
			return contract{}, fmt.Errorf("not JSON: %w", err)
		}
		if artifact.ABI == nil {
			return contract{}, errors.New(`no "abi" key`)
		}
		source = artifact.ABI
	}
	members, err := parseMembers(source)
	if err != nil {
		return contract{}, err
	}
	if only != "" {
		if members, err = selectMembers(members, only); err != nil {
			return contract{}, err
		}
	}
	c := contract{members: nameMembers(members), shortNames: map[string]string{}}
	for _, m := range qualifiedStruct.FindAllSubmatch(source, -1) {
		c.shortNames[string(m[1])+string(m[2])] = string(m[2])
	}
	return c, nil
}

// parseMembers parses each entry alone, because go-ethereum keeps only one of two errors that share a name.
func parseMembers(source []byte) ([]member, error) {
	var entries []json.RawMessage
	if err := json.Unmarshal(source, &entries); err != nil {
		return nil, fmt.Errorf("not an ABI: %w", err)
	}
	var members []member
	for _, entry := range entries {
		parsed, err := abi.JSON(bytes.NewReader(slices.Concat([]byte("["), entry, []byte("]"))))
		if err != nil {
			return nil, err
		}
		for _, m := range parsed.Methods {
			members = append(members, member{kind: "function", name: m.RawName, signature: m.Sig, id: m.ID, inputs: m.Inputs, outputs: m.Outputs})
		}
		for _, e := range parsed.Events {
			if !e.Anonymous { // without a topic, nothing identifies it
				members = append(members, member{kind: "event", name: e.RawName, signature: e.Sig, id: e.ID[:], inputs: e.Inputs})
			}
		}
		for _, e := range parsed.Errors {
			members = append(members, member{kind: "error", name: e.Name, signature: e.Sig, id: e.ID[:4], inputs: e.Inputs})
		}
		if inputs := parsed.Constructor.Inputs; len(inputs) > 0 {
			members = append(members, member{kind: "constructor", name: "constructor", inputs: inputs})
		}
	}
	return members, nil
}

func selectMembers(all []member, only string) ([]member, error) {
	var selected []member
	for _, want := range splitSelections(only) {
		before := len(selected)
		for _, m := range all {
			if want == m.name || want == m.signature || want == m.kind+"s" {
				selected = append(selected, m)
			}
		}
		if len(selected) == before {
			return nil, fmt.Errorf("no member matches %q", want)
		}
	}
	return selected, nil
}

// splitSelections splits at the commas that are not inside a signature.
func splitSelections(list string) []string {
	var parts []string
	start, depth := 0, 0
	for i, c := range list {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			parts = append(parts, list[start:i])
			start = i + 1
		}
	}
	return append(parts, list[start:])
}

func nameMembers(members []member) []member {
	order := func(a, b member) int {
		return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(a.name, b.name),
			cmp.Compare(len(a.inputs), len(b.inputs)), cmp.Compare(a.signature, b.signature))
	}
	slices.SortStableFunc(members, order)
	members = slices.CompactFunc(members, func(a, b member) bool { return order(a, b) == 0 })
	taken := map[string]names{}
	for i, m := range members {
		if taken[m.kind] == nil {
			taken[m.kind] = names{}
		}
		members[i].goName = taken[m.kind].claim(exported(m.name))
	}
	return members
}
