package mcpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"throne/cmd/throne/internal/serving"
	"throne/wasm/assay/catalog"
	"throne/wasm/chain"
)

const callTimeout = 2 * time.Minute

// A tool's call may return an answer with its error, when a check ran but could not conclude.
type tool struct {
	*mcp.Tool
	about
	call func(ctx context.Context, arguments json.RawMessage) (any, error)
}

type about struct {
	name, description, disclaimer string
	perMinute                     int // for one client over HTTP
}

// newTool takes the input schema from In, whose fields are required unless they are omitempty.
func newTool[In, Out any](a about, call func(context.Context, In) (*Out, error)) tool {
	schema := schemaFor[In]()
	return tool{
		Tool:  &mcp.Tool{Name: a.name, Description: a.description, InputSchema: schema, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		about: a,
		call: func(ctx context.Context, arguments json.RawMessage) (any, error) {
			var in In
			if err := decode(arguments, schema, &in); err != nil {
				return nil, err
			}
			out, err := call(ctx, in)
			if out == nil {
				return nil, err
			}
			return out, err
		},
	}
}

// run makes a call within its time. A panic fails that call alone.
func (s *Server) run(ctx context.Context, t *tool, arguments json.RawMessage) (answer any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("panic", "tool", t.name, "cause", cause, "stack", string(debug.Stack()))
			answer, err = nil, errors.New("the server met a fault of its own")
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return t.call(ctx, arguments)
}

// reply is one JSON object: the answer's keys, the failure's, and the disclaimer.
func (s *Server) reply(t *tool, answer any, failure error) (*mcp.CallToolResult, error) {
	fields := map[string]any{"disclaimer": t.disclaimer}
	if answer != nil {
		var keys map[string]json.RawMessage
		encoded, err := json.Marshal(answer)
		if err != nil || json.Unmarshal(encoded, &keys) != nil {
			return nil, fmt.Errorf("the answer of %s is no JSON object: %w", t.name, err)
		}
		for key, value := range keys {
			fields[key] = value
		}
	}
	if failure != nil {
		ref := rand.Text()[:8]
		s.log.Warn("call failed", "tool", t.name, "ref", ref, "error", failure)
		fields["error"], fields["retryable"], fields["ref"] = failure.Error(), retryable(failure), ref
		if unknown, ok := errors.AsType[*catalog.UnknownError](failure); ok && unknown.DidYouMean != "" {
			fields["didYouMean"] = unknown.DidYouMean
		}
	}
	encoded, err := json.Marshal(fields)
	return &mcp.CallToolResult{IsError: failure != nil, Content: []mcp.Content{&mcp.TextContent{Text: string(encoded)}}}, err
}

func retryable(err error) bool {
	unknown, _ := errors.AsType[*catalog.UnknownError](err)
	_, limited := errors.AsType[*serving.LimitError](err)
	return chain.KindOf(err).Transient() || errors.Is(err, context.DeadlineExceeded) || limited ||
		unknown != nil && unknown.Gap != ""
}
