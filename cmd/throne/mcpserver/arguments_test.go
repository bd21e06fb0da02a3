package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"throne/internal/testkit"
)

type sampleInput struct {
	Name  string   `json:"name,omitempty"`
	Limit *int     `json:"limit,omitempty"`
	All   *bool    `json:"all,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

func echoTool() tool {
	return newTool(about{}, func(_ context.Context, in sampleInput) (*sampleInput, error) { return &in, nil })
}

func TestArgumentsAreReadAsModelsWriteThem(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"limit":"5"}`:                 `{"limit":5}`,
		`{"limit":" 5 "}`:               `{"limit":5}`,
		`{"limit":5.0}`:                 `{"limit":5}`,
		`{"limit":"","all":null}`:       `{}`,
		`{"all":"false"}`:               `{"all":false}`,
		`{"name":420}`:                  `{"name":"420"}`,
		`{"name":0.123456789012345678}`: `{"name":"0.123456789012345678"}`,
		`{"tags":"[\"a\"]"}`:            `{"tags":["a"]}`,
		`"{\"limit\":5}"`:               `{"limit":5}`,
		`null`:                          `{}`,
		`{"limit":"five"}`:              "limit must be a whole number",
		`{"limit":5.5}`:                 "limit must be a whole number",
		`{"limit":1e99}`:                "limit must be a whole number",
		`{"all":"perhaps"}`:             "all must be true or false",
		`{"name":true}`:                 "name must be a string",
		`[1]`:                           "the arguments must be a JSON object",
	} {
		answer, err := echoTool().call(t.Context(), json.RawMessage(arguments))
		got := fmt.Sprint(err)
		if err == nil {
			got = string(testkit.Must(json.Marshal(answer))(t))
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", arguments, got, want)
		}
	}
}

func TestASchemaNamesOneTypeForEachValue(t *testing.T) {
	schema := string(testkit.Must(json.Marshal(echoTool().InputSchema))(t))
	if strings.Contains(schema, `"type":[`) || !strings.Contains(schema, `"limit":{"type":"integer"}`) {
		t.Error(schema)
	}
}
