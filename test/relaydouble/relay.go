// Package relaydouble is a stand-in, on loopback, for WalletConnect's relay, and a phone at its other end that runs the
// official wallet-side client. The relay is modelled on what that client sends and expects, not on a run of the real one.
package relaydouble

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// A Relay passes sealed messages between the subscribers of a topic, and keeps them for those who are away.
type Relay struct {
	URL string

	mu       sync.Mutex
	peers    map[*peer]bool
	messages []*message
	frames   []string
	severed  bool
}

// A peer is one connection. Its client is the same after a reconnection.
type peer struct {
	conn    *websocket.Conn
	client  string
	browser bool
	topics  map[string]bool
}

type message struct {
	topic, body string
	has         map[string]bool // by client: its sender, and those who acknowledged it
}

// frame is a JSON-RPC request or reply. Ids have 19 digits, so they are never parsed as numbers.
type frame struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Topic, Message, PairingTopic, SessionTopic                         string
		SessionProposal, SessionProposalResponse, SessionSettlementRequest string
		Topics                                                             []string
	}
}

// Start runs a relay until the test ends.
func Start(t testing.TB) *Relay {
	r := &Relay{peers: map[*peer]bool{}}
	server := httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(server.Close)
	r.URL = "ws" + strings.TrimPrefix(server.URL, "http")
	return r
}

// Heard is all that the relay's operator has seen: the address of each connection, and each frame.
func (r *Relay) Heard() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.frames, "\n")
}

// Sever cuts browsers off until restore is called, as a phone does to a page in the background.
func (r *Relay) Sever() (restore func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.severed = true
	for p := range r.peers {
		if p.browser {
			_ = p.conn.Close() // its reader then removes it
		}
	}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.severed = false
	}
}

func (r *Relay) serve(w http.ResponseWriter, request *http.Request) {
	p := r.admit(w, request)
	if p == nil {
		return
	}
	defer p.conn.Close()
	for {
		_, data, err := p.conn.ReadMessage()
		r.mu.Lock()
		if err != nil {
			delete(r.peers, p)
			r.mu.Unlock()
			return
		}
		r.handle(p, data)
		r.mu.Unlock()
	}
}

func (r *Relay) admit(w http.ResponseWriter, request *http.Request) *peer {
	r.mu.Lock()
	defer r.mu.Unlock()
	query := request.URL.Query()
	p := &peer{client: issuer(query.Get("auth")), browser: request.Header.Get("Origin") != "", topics: map[string]bool{}}
	if p.client == "" || query.Get("projectId") == "" || p.browser && r.severed {
		http.Error(w, "refused", http.StatusForbidden)
		return nil
	}
	var err error
	if p.conn, err = (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(w, request, nil); err != nil {
		return nil
	}
	r.peers[p], r.frames = true, append(r.frames, request.URL.String())
	return p
}

// issuer is the client that a JWT names.
func issuer(token string) string {
	var claims struct{ Iss string }
	if parts := strings.Split(token, "."); len(parts) == 3 {
		payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
		_ = json.Unmarshal(payload, &claims) // a bad token names nobody
	}
	return claims.Iss
}

func (r *Relay) handle(p *peer, data []byte) {
	var f frame
	if json.Unmarshal(data, &f) != nil {
		return
	}
	r.frames = append(r.frames, string(data))
	var result any = true
	switch params := &f.Params; f.Method {
	case "": // an acknowledgement
		var number int
		if json.Unmarshal(f.ID, &number) == nil && number > 0 && number <= len(r.messages) {
			r.messages[number-1].has[p.client] = true
		}
		return
	case "irn_subscribe":
		result = params.Topic
		defer r.subscribe(p, params.Topic)
	case "irn_batchSubscribe":
		result = params.Topics
		defer r.subscribe(p, params.Topics...)
	case "irn_unsubscribe":
		delete(p.topics, params.Topic)
	case "irn_publish":
		r.publish(p, params.Topic, params.Message)
	case "wc_proposeSession":
		p.topics[params.PairingTopic] = true
		r.publish(p, params.PairingTopic, params.SessionProposal)
	case "wc_approveSession":
		p.topics[params.SessionTopic] = true
		r.publish(p, params.PairingTopic, params.SessionProposalResponse)
		r.publish(p, params.SessionTopic, params.SessionSettlementRequest)
	}
	p.write(map[string]any{"id": f.ID, "result": result})
}

func (r *Relay) subscribe(p *peer, topics ...string) {
	for _, topic := range topics {
		p.topics[topic] = true
	}
	for i, m := range r.messages {
		if slices.Contains(topics, m.topic) {
			r.deliver(p, i+1)
		}
	}
}

func (r *Relay) publish(sender *peer, topic, body string) {
	r.messages = append(r.messages, &message{topic, body, map[string]bool{sender.client: true}})
	for p := range r.peers {
		r.deliver(p, len(r.messages))
	}
}

// deliver sends the message with that number, counted from 1, if it is for this peer.
func (r *Relay) deliver(p *peer, number int) {
	if m := r.messages[number-1]; p.topics[m.topic] && !m.has[p.client] {
		data := map[string]any{"topic": m.topic, "message": m.body, "publishedAt": time.Now().UnixMilli()}
		p.write(map[string]any{"id": number, "method": "irn_subscription", "params": map[string]any{"id": m.topic, "data": data}})
	}
}

func (p *peer) write(payload map[string]any) {
	payload["jsonrpc"] = "2.0"
	_ = p.conn.WriteJSON(payload) // what is not acknowledged is sent again after a reconnection
}
