package promise

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// requires marks the one kind of line that may go, and may not come.
const requires = ": requires "

// calls has the arguments with which each tool is tried.
var calls = map[string][]map[string]string{
	"assay_check_contract": {{"address": demoContract}},
	"assay_check_symbol":   {{"symbol": "CRWD"}},
	"assay_findings":       {{}},
	"assay_true_position":  {{"symbol": "NVDA", "holder": demoWallet}, {"symbol": "CRDW", "holder": demoWallet}},
	"throne_preview":       {{"challenger": "0.03", "reigning": "0.01", "side": "reigning", "stake": "0.01"}},
	"throne_status":        {{"ticker": "CROWN"}},
}

// addTools lists an MCP server's tools, their arguments and the keys of their answers.
func (s surface) addTools(ctx context.Context, server *exec.Cmd) error {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "promise"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		if err := s.addArguments(tool); err != nil {
			return err
		}
		for _, arguments := range calls[tool.Name] {
			result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: arguments})
			if err != nil {
				return fmt.Errorf("%s: %w", tool.Name, err)
			}
			for _, item := range result.Content {
				if text, ok := item.(*mcp.TextContent); ok {
					if err := s.addKeys(tool.Name, []byte(text.Text)); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

func (s surface) addArguments(tool *mcp.Tool) error {
	var schema jsonschema.Schema
	encoded, err := json.Marshal(tool.InputSchema)
	if err == nil {
		err = json.Unmarshal(encoded, &schema)
	}
	s.add(toolList, "%s", tool.Name)
	for name, property := range schema.Properties {
		for _, kind := range append(property.Types, property.Type) {
			if kind != "" && kind != "null" {
				s.add(toolList, "%s: takes %s %s", tool.Name, name, kind)
			}
		}
	}
	for _, name := range schema.Required {
		s.add(toolList, "%s", tool.Name+requires+name)
	}
	return err
}

func isDemand(line string) bool { return strings.Contains(line, requires) }

// newDemands finds the arguments that a released tool has come to require.
func newDemands(released, current []string) (broken []string) {
	for _, line := range current {
		tool, _, _ := strings.Cut(line, requires)
		if isDemand(line) && slices.Contains(released, tool) && !slices.Contains(released, line) {
			broken = append(broken, toolList+": new: "+line)
		}
	}
	return broken
}
