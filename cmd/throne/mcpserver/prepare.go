package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"throne/cmd/throne/internal/action"
)

const (
	unsentNotice = "Nothing was signed or sent. Show the terms and warnings to the account's owner, whose wallet must send the calls in order. "
	// preparationsPerMinute is low, since each takes about ten requests.
	preparationsPerMinute = 10
)

var fromParam = action.Param{Name: "from", Usage: "the address of the account that will send the calls", Kind: action.Required}

// prepareTools has a tool for each action of `throne tx` that the deployment allows. None takes a key.
func (s *Server) prepareTools() (tools []tool) {
	for _, a := range action.All() {
		if a.Available(s.file) == nil {
			tools = append(tools, s.prepareTool(a))
		}
	}
	return tools
}

func (s *Server) prepareTool(a action.Action) tool {
	params := append([]action.Param{fromParam}, a.Params...)
	schema := schemaOfParams(params)
	info := about{
		name:        "throne_prepare_" + strings.NewReplacer(" ", "_", "-", "_").Replace(a.Name),
		description: a.Summary + ". This only simulates it, and returns unsigned calls with their terms and warnings.",
		disclaimer:  unsentNotice + throneNotice, perMinute: preparationsPerMinute,
	}
	return tool{
		Tool:  &mcp.Tool{Name: info.name, Description: info.description, InputSchema: schema, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		about: info,
		call: func(ctx context.Context, arguments json.RawMessage) (any, error) {
			request := action.Request{Source: s.source(), Label: argumentName}
			var err error
			if request.Values, err = valuesOf(params, schema, arguments); err != nil {
				return nil, err
			}
			if request.From, err = action.ParseSender(s.file, request.Values[fromParam.Name][0]); err != nil {
				return nil, fmt.Errorf("from: %w", err)
			}
			tx, err := a.Prepare(ctx, &request)
			if err != nil {
				return nil, err
			}
			return tx, nil
		},
	}
}

// argumentName is in camel case, as are those of the other tools.
func argumentName(p action.Param) string {
	words := strings.Split(p.Name, "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

func schemaOfParams(params []action.Param) *jsonschema.Schema {
	schema := schemaFor[struct{}]()
	schema.Properties = map[string]*jsonschema.Schema{}
	for _, p := range params {
		property := &jsonschema.Schema{Type: "string", Description: p.Usage}
		switch p.Kind {
		case action.Positional, action.Required:
			schema.Required = append(schema.Required, argumentName(p))
		case action.Switch:
			property.Type = "boolean"
		case action.List:
			property.Type, property.Items = "array", &jsonschema.Schema{Type: "string"}
		case action.Picture:
			property.Description += ", in base64"
		default:
			property.Description += " (" + strings.ToLower(p.Shown) + ")"
		}
		schema.Properties[argumentName(p)] = property
	}
	return schema
}

func valuesOf(params []action.Param, schema *jsonschema.Schema, arguments json.RawMessage) (map[string][]string, error) {
	var given map[string]json.RawMessage
	if err := decode(arguments, schema, &given); err != nil {
		return nil, err
	}
	values := map[string][]string{}
	for _, p := range params {
		name := argumentName(p)
		if given[name] == nil || string(given[name]) == "null" {
			continue
		}
		value, err := valueOf(p.Kind, given[name])
		if err != nil && p.Kind == action.Picture {
			return nil, fmt.Errorf("%s must be the file's bytes in base64", name)
		} else if err != nil {
			return nil, fmt.Errorf("%s must be %s", name, typeInWords[schema.Properties[name].Type])
		}
		values[p.Name] = value
	}
	return values, nil
}

func valueOf(kind action.Kind, raw json.RawMessage) (value []string, err error) {
	switch kind {
	case action.Switch:
		var on bool
		if err = json.Unmarshal(raw, &on); on {
			value = []string{"true"}
		}
	case action.List:
		err = json.Unmarshal(raw, &value)
	case action.Picture:
		var picture []byte // which JSON has in base64
		err = json.Unmarshal(raw, &picture)
		value = []string{string(picture)}
	default:
		value = []string{""}
		err = json.Unmarshal(raw, &value[0])
	}
	return value, err
}
