package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"throne/wasm/text"
)

// schemaFor describes In, whose fields are required unless they are omitempty.
func schemaFor[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // In is a type of this package
	}
	dropNull(schema)
	return schema
}

// dropNull leaves one type for each value: some model APIs refuse every tool if one has a list of types.
func dropNull(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if types := slices.DeleteFunc(schema.Types, func(name string) bool { return name == "null" }); len(types) > 0 {
		schema.Type, schema.Types = types[0], nil
	}
	dropNull(schema.Items)
	dropNull(schema.AdditionalProperties)
	for _, property := range schema.Properties {
		dropNull(property)
	}
}

var typeInWords = map[string]string{
	"string": "a string", "integer": "a whole number", "number": "a number", "boolean": "true or false", "array": "a list", "object": "a JSON object",
}

// decode is the SDK's validation in words that an agent can act on. A null argument is an absent one.
func decode(arguments json.RawMessage, schema *jsonschema.Schema, in any) error {
	var given map[string]json.RawMessage
	if json.Unmarshal(coerce(arguments, "object"), &given) != nil {
		return errors.New("the arguments must be a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		property := schema.Properties[name]
		if property == nil {
			known := strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", ")
			return fmt.Errorf("unknown argument %q; this tool takes %s", text.Safe(name, 40), known)
		}
		given[name] = coerce(given[name], property.Type)
		alone, _ := json.Marshal(map[string]json.RawMessage{name: given[name]}) // coerce returns valid JSON
		err := json.Unmarshal(alone, in)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field == name {
			return fmt.Errorf("%s must be %s", name, typeInWords[property.Type])
		} else if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, name := range schema.Required {
		if value := given[name]; value == nil || string(value) == "null" {
			return fmt.Errorf("%s is required", name)
		}
	}
	return nil
}

// coerce mends what models often get wrong: quotes around a value or missing from a number, and 5.0 for 5.
// A number keeps its digits, which never pass through a float.
func coerce(value json.RawMessage, wanted string) json.RawMessage {
	var quoted string
	isString := json.Unmarshal(value, &quoted) == nil // or null
	switch {
	case wanted == "":
		return value
	case wanted == "string":
		if !isString && json.Unmarshal(value, new(json.Number)) == nil {
			return json.RawMessage(`"` + string(value) + `"`)
		}
		return value
	case len(value) == 0, isString && strings.TrimSpace(quoted) == "":
		return json.RawMessage("null")
	case isString && json.Valid([]byte(quoted)):
		value = json.RawMessage(strings.TrimSpace(quoted))
	}
	if whole, fraction, _ := strings.Cut(string(value), "."); wanted == "integer" && strings.Trim(fraction, "0") == "" {
		return json.RawMessage(whole)
	}
	return value
}
