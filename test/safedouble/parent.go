package safedouble

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
)

// parentPage frames an app as Safe does, and lets the server answer its messages.
const parentPage = `<!doctype html><body style="margin:0">
<iframe src="%s" style="display:block;border:0;width:100vw;height:100vh"
  sandbox="allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-forms allow-downloads"></iframe>
<script>
addEventListener("message", async ({ data, source }) => {
  const reply = await fetch("/", { method: "POST", body: JSON.stringify(data) });
  source.postMessage({ id: data.id, ...(await reply.json()) }, "*");
});
</script>`

// A Parent serves the page that frames a Safe App.
type Parent struct {
	Safe   *Safe
	AppURL string
	// Refusing makes its user turn down whatever is proposed.
	Refusing atomic.Bool
}

// A message is a request of the Apps SDK.
type message struct {
	Method string
	Env    struct{ SDKVersion string }
	Params struct {
		Txs        []Call
		SafeTxHash common.Hash
	}
}

func (p *Parent) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		fmt.Fprintf(w, parentPage, html.EscapeString(p.AppURL))
		return
	}
	var m message
	var data any
	err := json.NewDecoder(r.Body).Decode(&m)
	if err == nil {
		data, err = p.answer(r.Context(), &m)
	}
	reply := map[string]any{"success": true, "data": data}
	if err != nil {
		reply = map[string]any{"success": false, "error": err.Error()}
	}
	_ = json.NewEncoder(w).Encode(reply) // the tab may have gone
}

// refusal is worded as Safe words it.
type refusal struct{}

func (refusal) Error() string { return "Transaction was rejected" }

func (p *Parent) answer(ctx context.Context, m *message) (any, error) {
	s := p.Safe
	switch {
	case m.Env.SDKVersion == "":
		return nil, errors.New("no SDK version")
	case m.Method == "getSafeInfo":
		return map[string]any{"safeAddress": s.Address.Hex(), "chainId": s.chain.Deployment.ChainID, "isReadOnly": false}, nil
	case m.Method == "sendTransactions" && p.Refusing.Load():
		return nil, refusal{}
	case m.Method == "sendTransactions":
		proposal, err := s.Propose(ctx, m.Params.Txs...)
		if err != nil {
			return nil, err
		}
		return map[string]any{"safeTxHash": proposal.Hash}, nil
	case m.Method == "getTxBySafeTxHash":
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, proposal := range s.queue {
			if proposal.Hash == m.Params.SafeTxHash {
				return map[string]any{"txStatus": proposal.status, "txHash": proposal.txHash}, nil
			}
		}
	}
	return nil, errors.New("no answer to " + m.Method)
}
