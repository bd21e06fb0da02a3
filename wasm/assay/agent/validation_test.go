package agent

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/bind/validation"
	"throne/wasm/amount"
)

func TestAnAnswerNeedsNoHash(t *testing.T) {
	status := validation.GetValidationStatusResult{Validator: common.Address{1}, AgentID: amount.New(1), LastUpdate: amount.New(1_800_000_000)}
	if got := responseOf(&status); got != nil {
		t.Errorf("a bare request has the answer %+v", got)
	}
	for _, want := range []Response{{Score: 20}, {Tag: "MATERIAL_MISSTATEMENT"}, {Hash: common.Hash{1}}} {
		status.Score, status.Tag, status.ResponseHash = want.Score, want.Tag, want.Hash
		if got := responseOf(&status); got == nil || *got != want {
			t.Errorf("the answer %+v is read as %+v", want, got)
		}
	}
}
