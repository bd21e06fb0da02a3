package relaydouble

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 90 * time.Second

// A Phone is a wallet app whose user is the test.
type Phone struct {
	// Requests has what the page asks, each until it is answered.
	Requests chan Request

	t       testing.TB
	reports map[string]chan json.RawMessage
	topic   string
	chain   string

	mu    sync.Mutex
	input *json.Encoder
}

// A Proposal is a page's request for a session.
type Proposal struct {
	ID     uint64
	Params struct {
		Proposer           struct{ Metadata struct{ Name, URL string } }
		OptionalNamespaces map[string]struct{ Chains, Methods, Events []string }
	}
}

// A Request is a page's, within a session.
type Request struct {
	ID     uint64
	Topic  string
	Params struct {
		ChainID string
		Request struct {
			Method string
			Params json.RawMessage
		}
	}
}

// StartPhone runs a wallet with that name until the test ends.
func StartPhone(t testing.TB, relay *Relay, name string) *Phone {
	t.Helper()
	modules, root := testkit.Must(toolchain.NodeModules(t.Context(), bundle.WalletConnectProject))(t), testkit.Must(toolchain.Root())(t)
	cmd := toolchain.Command(context.WithoutCancel(t.Context()), t.TempDir(), "node", filepath.Join(root, "test", "relaydouble", "phone.mjs"), modules, relay.URL, name)
	cmd.Stderr = os.Stderr
	stdin, stdout := testkit.Must(cmd.StdinPipe())(t), testkit.Must(cmd.StdoutPipe())(t)
	testkit.Check(t, cmd.Start())

	const room = 64
	p := &Phone{Requests: make(chan Request, room), t: t, input: json.NewEncoder(stdin), reports: map[string]chan json.RawMessage{}}
	for _, kind := range []string{"session_proposal", "session_delete", "approve"} {
		p.reports[kind] = make(chan json.RawMessage, room)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		p.listen(json.NewDecoder(stdout))
	}()
	t.Cleanup(func() {
		_ = stdin.Close() // which ends it
		<-ended
		testkit.Check(t, cmd.Wait())
	})
	return p
}

func (p *Phone) listen(output *json.Decoder) {
	defer close(p.Requests)
	for {
		var report struct {
			Kind string
			Data json.RawMessage
		}
		var request Request
		switch {
		case output.Decode(&report) != nil:
			return
		case report.Kind == "failure":
			p.t.Errorf("the phone failed at %s", report.Data)
		case report.Kind == "session_request" && json.Unmarshal(report.Data, &request) == nil:
			p.Requests <- request
		case p.reports[report.Kind] != nil:
			p.reports[report.Kind] <- report.Data
		}
	}
}

type object = map[string]any

func (p *Phone) call(method string, argument object) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.input.Encode(object{"method": method, "argument": argument}); err != nil {
		p.t.Error(err)
	}
}

func receive[T any](t testing.TB, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatalf("the phone waited in vain for %s", what)
	}
	return value
}

func (p *Phone) await(kind string, into any) {
	p.t.Helper()
	testkit.Check(p.t, json.Unmarshal(receive(p.t, kind, p.reports[kind]), into))
}

// Scan takes a page's code, and returns what the page then proposes.
func (p *Phone) Scan(uri string) (proposal Proposal) {
	p.t.Helper()
	p.call("pair", object{"uri": uri})
	p.await("session_proposal", &proposal)
	return proposal
}

// Approve shares accounts on a chain, whichever was asked for, and grants the proposal's methods.
// Capabilities, unless nil, are declared with the session.
func (p *Phone) Approve(proposal *Proposal, chainID uint64, capabilities any, accounts ...common.Address) {
	p.t.Helper()
	p.chain = fmt.Sprint("eip155:", chainID)
	asked := proposal.Params.OptionalNamespaces["eip155"]
	var shared []string
	for _, account := range accounts {
		shared = append(shared, p.chain+":"+account.Hex())
	}
	approval := object{"id": proposal.ID, "namespaces": object{
		"eip155": object{"chains": []string{p.chain}, "accounts": shared, "methods": asked.Methods, "events": asked.Events},
	}}
	if capabilities != nil {
		approval["scopedProperties"] = object{p.chain: capabilities}
	}
	p.call("approve", approval)
	var session struct{ Topic string }
	p.await("approve", &session)
	p.topic = session.Topic
}

// Reject turns a proposal down.
func (p *Phone) Reject(proposal *Proposal, code int, message string) {
	p.call("reject", object{"id": proposal.ID, "reason": object{"code": code, "message": message}})
}

// Next waits for a request.
func (p *Phone) Next() *Request {
	p.t.Helper()
	return new(receive(p.t, "a request", p.Requests))
}

// Answer gives a request its result.
func (p *Phone) Answer(r *Request, result any) {
	p.call("respond", object{"topic": r.Topic, "response": object{"id": r.ID, "jsonrpc": "2.0", "result": result}})
}

// Refuse gives a request an error.
func (p *Phone) Refuse(r *Request, code int, message string) {
	p.call("respond", object{"topic": r.Topic, "response": object{"id": r.ID, "jsonrpc": "2.0", "error": object{"code": code, "message": message}}})
}

// Select turns to another account.
func (p *Phone) Select(account common.Address) {
	p.call("emit", object{"topic": p.topic, "chainId": p.chain, "event": object{"name": "accountsChanged", "data": []string{account.Hex()}}})
}

// Disconnect ends the session from the wallet.
func (p *Phone) Disconnect() {
	p.call("disconnect", object{"topic": p.topic, "reason": object{"code": 6000, "message": "User disconnected."}})
}

// AwaitEnd waits for the page to end the session.
func (p *Phone) AwaitEnd() {
	p.t.Helper()
	p.await("session_delete", new(any))
}
