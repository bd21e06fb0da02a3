package mcp_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
)

const (
	dead         = "0x000000000000000000000000000000000000dEaD"
	unawareVault = "0x000000000000000000000000000000000a55a901"
)

var balanceAsShares = object{"version": 1, "outputs": []object{{"name": "Table", "kind": "shares", "formula": "balance", "decimals": 18}}}

var alice = devchain.Alice.Hex()

var everyTool = []call{
	{"assay_true_position", object{"symbol": "$crwd", "holder": dead}, object{
		"rawBalance": "10000000000000000000", "shareEquivalents": "40000000000000000000", "valueUsd8": nil, "confidence": "degraded",
	}},
	{"assay_true_position", object{"symbol": "PAUSED", "holder": dead}, object{"confidence": "refuse", "shareEquivalents": nil}},
	{"assay_true_position", object{"symbol": "CRDW", "holder": dead}, object{"error": "~no Stock Token", "didYouMean": "CRWD", "retryable": false}},
	{"assay_true_position", object{"symbol": "CRWD", "holder": "0x12"}, object{"error": "~holder: "}},
	{"assay_true_position", object{"symbol": "CRWD"}, object{"error": "holder is required"}},
	{"assay_true_position", object{"symbol": true, "holder": dead}, object{"error": "symbol must be a string"}},

	{"assay_check_contract", object{"address": unawareVault}, object{"verdict": "NOT_AWARE", "conclusive": true}},
	{"assay_check_contract", object{"address": dead}, object{"verdict": "EOA", "holdings": "~symbol:CRWD"}},

	{"assay_findings", nil, object{"count": 25, "findings.0.severity": "critical", "sweepHealth.healthy": true, "totalWithheld": 0}},
	{"assay_findings", object{"symbol": "crwd"}, object{"count": 1, "findings.0.defectClass": "SHARE_COUNT_MISREAD_RISK"}},
	{"assay_findings", object{"defectClass": "oracle_paused"}, object{"count": 1, "findings.0.symbol": "PAUSED"}},
	{"assay_findings", object{"defectClass": "ORACLE_PAUSED", "minSeverity": "critical"}, object{"count": 0, "findings": "[]"}},
	{"assay_findings", object{"limit": 2}, object{"count": 2, "findings.2": "absent"}},
	{"assay_findings", object{"limit": "0"}, object{"error": "limit must be from 1 to 100"}},
	{"assay_findings", object{"symbol": "CRDW"}, object{"error": "~did you mean CRWD"}},
	{"assay_findings", object{"symbol": dead}, object{"error": "~no known Stock Token"}},
	{"assay_findings", object{"defectClass": "RUG"}, object{"error": "~ORACLE_PAUSED"}},
	{"assay_findings", object{"severity": "high"}, object{"error": "~this tool takes defectClass, limit, minSeverity, symbol"}},

	{"assay_check_symbol", object{"symbol": "SPLIT"}, object{"assessed": true, "findings.0.defectClass": "PENDING_CORPORATE_ACTION"}},
	{"assay_check_symbol", object{"symbol": unawareVault}, object{"assessed": false, "error": "~not assessed in full"}},

	{"assay_adjudicate", object{"finding": "CRWD-share-count", "mandate": balanceAsShares}, object{
		"verdict": "MATERIAL_MISSTATEMENT", "score": 20, "outputs.0.got": "10", "outputs.0.want": "40", "evidence.outcome": "reproduced",
	}},
	{"assay_adjudicate", object{"finding": "CRWD-share-count", "mandate": `{"version":1,"outputs":[],"draft":true}`}, object{"verdict": "BENIGN", "provisional": true}},
	{"assay_adjudicate", object{"finding": "CRWD", "mandate": balanceAsShares}, object{"error": "~no published finding has the id"}},
	{"assay_adjudicate", object{"finding": "CRWD-share-count", "mandate": object{"version": 1}}, object{"error": "mandate: outputs is missing"}},

	{"throne_status", object{"ticker": "throne"}, object{"beneficiary": devchain.Deployer.Hex(), "challenge": nil, "chainId": 31337}},
	{"throne_status", object{"ticker": "NOBODY"}, object{"error": "~no ticker NOBODY", "retryable": false}},

	{"throne_list", object{"limit": 2, "skip": "1"}, object{"total": 8, "tickers.1.symbol": "TULIP", "tickers.2": "absent"}},
	{"throne_list", object{"search": "$crow"}, object{"tickers.0.symbol": "CROWN", "tickers.0.challenge.challengerWins": true}},
	{"throne_list", object{"limit": 101}, object{"error": "~limit must be from 1 to 100"}},
	{"throne_quote", object{"ticker": "ACORN", "side": "Buy", "amount": 0.1}, object{"pay.amount": "100000000000000000", "receive.symbol": "ACORN"}},
	{"throne_quote", object{"ticker": "ACORN", "side": "sell", "amount": "1"}, object{"error": "~no ETH to pay out"}},
	{"throne_quote", object{"ticker": "ACORN", "side": "swap", "amount": "1"}, object{"error": "side must be buy or sell"}},
	{"throne_portfolio", object{"address": devchain.Deployer.Hex()}, object{"thrones.0.symbol": "THRONE", "fees.0.symbol": "ETH", "stakes": "[]"}},
	{"throne_history", object{"ticker": "CROWN", "skip": 2, "limit": 1}, object{"reigns.0.number": 2, "reigns.0.challenges.1.result": "failed", "reigns.1": "absent"}},

	{"throne_trades", object{"ticker": "throne", "limit": 2}, object{"trades.0.side": "sell", "trades.1.eth": "250000000000000000", "complete": false}},
	{"throne_trades", object{"ticker": "throne", "limit": 101}, object{"error": "~from 1 to 100"}},

	{"throne_prepare_stake", object{"from": alice, "ticker": "otter", "amount": 0.01, "side": "reigning"}, object{
		"chainId": 31337, "calls.0.value": "10000000000000000", "calls.1": "absent", "warnings.0": "~supplies the quorum", "disclaimer": "~Nothing was signed",
	}},
	{"throne_prepare_sell", object{"from": alice, "ticker": "THRONE", "amount": "0.001", "exactOut": true}, object{"calls.2.value": "0", "calls.3": "absent"}},
	{"throne_prepare_profile_set", object{"from": devchain.Carol.Hex(), "ticker": "CROWN", "link": []string{"crown.example/new"}, "noPicture": true}, object{
		"terms": "~https://crown.example/new",
	}},
	{"throne_prepare_profile_set", object{"from": alice, "ticker": "CROWN", "picture": "logo.png"}, object{"error": "~in base64"}},
	{"throne_prepare_finalize", object{"from": alice, "ticker": "CROWN"}, object{"error": "~cannot be finalized until", "calls": "absent"}},
	{"throne_prepare_claim", object{"from": alice, "privateKey": "0x01"}, object{"error": "~this tool takes except, from, to"}},
	{"throne_prepare_buy", object{"ticker": "CROWN", "amount": "1"}, object{"error": "from is required"}},

	{"throne_preview", object{"challenger": "0.03", "reigning": 0.01}, object{
		"challengerWins": false, "slash": "6000000000000000", "toFlip": "10000000000000000", "payout": "absent",
	}},
	{"throne_preview", object{"challenger": "0.03", "reigning": "0.01", "side": "reigning", "stake": "0.01"}, object{
		"challengerWins": true, "payout": "8000000000000000", "warnings.0.text": "~quorum",
	}},
	{"throne_preview", object{"challenger": "1,234", "reigning": "0"}, object{"error": "~challenger: "}},
	{"throne_preview", object{"challenger": "1", "reigning": "0", "stake": "1"}, object{"error": "a stake needs both side and stake"}},
}

func TestEveryToolOnEveryTransport(t *testing.T) {
	s := newServer(t, devchain.DemoForTest(t).Deployment)
	for transport, url := range map[string]string{"stdio": "", "http": s.listen(t), "sse": strings.TrimSuffix(s.listen(t), "mcp") + "sse"} {
		t.Run(transport, func(t *testing.T) {
			var readOnly []string
			for _, tool := range s.play(t, url, everyTool) {
				if readOnly = append(readOnly, tool.Name); !tool.Annotations.ReadOnlyHint {
					t.Errorf("%s is not marked read-only", tool.Name)
				}
			}
			want := []string{
				"assay_adjudicate", "assay_check_contract", "assay_check_symbol", "assay_findings", "assay_true_position",
				"throne_history", "throne_list", "throne_portfolio", "throne_preview", "throne_quote", "throne_status", "throne_trades",
			}
			for action := range strings.FieldsSeq(`challenge stake finalize claim claim_treasury buy sell launch register open_pool
				coalition_create coalition_join coalition_claim profile_set profile_statement profile_editor
				vault_tender vault_buy vault_sell vault_redeem vault_collect vault_burn vault_ask`) {
				want = append(want, "throne_prepare_"+action)
			}
			slices.Sort(want)
			if slices.Sort(readOnly); !slices.Equal(readOnly, want) {
				t.Errorf("the tools are %v", readOnly)
			}
		})
	}

	t.Run("the sixth symbol check in a minute", func(t *testing.T) {
		calls := slices.Repeat([]call{{"assay_check_symbol", object{"symbol": ""}, object{"error": "~enter a ticker"}}}, 5)
		s.play(t, s.listen(t), append(calls,
			call{"assay_check_symbol", object{"symbol": "CRWD"}, object{"error": "~5 calls of assay_check_symbol a minute", "retryable": true}},
			everyTool[0]))
	})

	t.Run("the AgentKit actions", func(t *testing.T) { playAgentKit(t, s) })
}

func TestAFailingRPCIsARetryableErrorAndNoFigure(t *testing.T) {
	node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<html>Bad gateway</html>", http.StatusBadGateway)
	}))
	defer node.Close()
	file := devchain.DemoForTest(t).Deployment
	file.RPCURLs = []string{node.URL + "/secret-key"}
	failure := "the RPC at " + node.Listener.Addr().String() + " is failing"
	newServer(t, file).play(t, "", []call{
		{"throne_preview", object{"challenger": "0.05", "reigning": "0"}, object{"challengerWins": true}},
		{"assay_true_position", object{"symbol": "CRWD", "holder": dead}, object{"error": "~" + failure, "retryable": true, "rawBalance": "absent"}},
	})
}
