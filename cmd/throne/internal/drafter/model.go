package drafter

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"throne/cmd/throne/internal/outbound"
	"throne/internal/weburl"
	"throne/wasm/text"
)

var (
	//go:embed prompt.txt
	prompt string
	//go:embed schema.json
	schema []byte
)

const (
	timeout   = 5 * time.Minute // a local model on a laptop is slow
	maxTokens = 2048
	maxReply  = 1 << 20
)

// A redirect would take the prose somewhere that the user did not name.
var client = outbound.WithoutRedirects(timeout)

// Model is a model behind an OpenAI-compatible API.
type Model struct {
	Endpoint string // with or without /chat/completions
	Name     string
	Key      string // sent as a bearer token, if there is one
}

type object = map[string]any

func (m Model) complete(ctx context.Context, prose string) (answer string, err error) {
	endpoint := weburl.Split(m.Endpoint)
	if !endpoint.IsWeb() {
		return "", errors.New("the endpoint must be an http:// or https:// URL, such as http://127.0.0.1:8081/v1")
	}
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/chat/completions") + "/chat/completions"
	body, _ := json.Marshal(object{
		"model": m.Name, "temperature": 0, "max_tokens": maxTokens,
		"messages":        []object{{"role": "system", "content": prompt}, {"role": "user", "content": prose}},
		"response_format": object{"type": "json_schema", "json_schema": object{"name": "mandate", "strict": true, "schema": json.RawMessage(schema)}},
	})
	header := http.Header{}
	if m.Key != "" {
		header.Set("Authorization", "Bearer "+m.Key)
	}
	response, err := outbound.PostJSON(ctx, client, endpoint.String(), body, header)
	if err != nil {
		return "", fmt.Errorf("cannot reach the model: %w", err)
	}
	defer response.Body.Close()

	var reply struct {
		Error   struct{ Message string }
		Choices []struct {
			Message      struct{ Content string }
			FinishReason string `json:"finish_reason"`
		}
	}
	switch err := json.NewDecoder(io.LimitReader(response.Body, maxReply)).Decode(&reply); {
	case response.StatusCode != http.StatusOK:
		return "", errors.New(strings.TrimSpace(fmt.Sprintf("the endpoint answered %d %s", response.StatusCode, text.Safe(reply.Error.Message, 200))))
	case err != nil || len(reply.Choices) == 0:
		return "", errors.New("the endpoint's reply is not a chat completion")
	case reply.Choices[0].FinishReason == "length":
		return "", errors.New("the model ran out of tokens before it finished")
	}
	return reply.Choices[0].Message.Content, nil
}
