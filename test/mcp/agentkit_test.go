package mcp_test

import (
	"encoding/json"
	"testing"

	"throne/cmd/dev/toolchain"
	"throne/cmd/throne/assayio"
	"throne/internal/testkit"
)

// playAgentKit runs the AgentKit provider's actions on the CLI that the server is.
func playAgentKit(t *testing.T, s server) {
	calls := []call{
		{"assay_true_position", object{"symbol": "$crwd", "holder": dead}, object{"shareEquivalents": "40000000000000000000", "error": "absent"}},
		{"assay_true_position", object{"symbol": "CRDW", "holder": dead}, object{"error": "~did you mean CRWD?"}},
		{"assay_check_symbol", object{"symbol": "SPLIT"}, object{"findings.0.defectClass": "PENDING_CORPORATE_ACTION"}},
		{"assay_check_symbol", object{"symbol": unawareVault}, object{"assetsScanned": 1, "error": "~not assessed in full"}},
		{"assay_check_symbol", object{"symbol": "--help"}, object{"error": `~no Stock Token is called "--HELP"`}},
		{"assay_check_contract", object{"address": unawareVault}, object{"verdict": "NOT_AWARE"}},
	}
	script := testkit.Must(json.Marshal(object{"command": s.Command, "deployment": s.Args[2], "calls": calls}))(t)
	t.Setenv(assayio.CacheVariable, s.Env[assayio.CacheVariable])
	var results []string
	testkit.Check(t, json.Unmarshal(testkit.Must(toolchain.Output(toolchain.Command(t.Context(), ".", "node", "agentkit.mjs", string(script))))(t), &results))
	for i, c := range calls {
		var reply object
		testkit.Check(t, json.Unmarshal([]byte(results[i]), &reply))
		c.check(t, reply)
	}
}
