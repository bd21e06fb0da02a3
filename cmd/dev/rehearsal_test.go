package main

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

// apiKey is the part of the RPC URL that must reach no file and no message.
const apiKey = "secret-api-key"

var payerKey = crypto.Keccak256([]byte("rehearsal"))

// A rehearsal is an operator's desk in front of an anvil that has Robinhood Chain's id,
// and Uniswap's contracts at their addresses there.
type rehearsal struct {
	*testing.T
	chain *devchain.Chain
	dir   string
	node  *httptest.Server // relays to the chain
	payer common.Address   // anvil does not hold its key

	sent, estimated atomic.Int64
	dropForge       atomic.Bool            // cut the connection when a block is asked for, as only forge does
	afterSend       atomic.Pointer[func()] // runs before the node's reply is passed on
}

func rehearse(t *testing.T) *rehearsal {
	t.Parallel()
	r := &rehearsal{T: t, dir: t.TempDir()}
	dir, err := toolchain.Root()
	testkit.Check(t, err)
	data, err := os.ReadFile(filepath.Join(dir, "public", "deployment.json"))
	testkit.Check(t, err)
	production, err := deployment.Parse(data)
	testkit.Check(t, err)
	// The rehearsal must go on working once the real deployment is in that file.
	production.Registry, production.Hook, production.Launcher, production.Lens = common.Address{}, common.Address{}, common.Address{}, common.Address{}
	production.CoalitionFactory, production.Profiles, production.LaunchAndBuy = common.Address{}, common.Address{}, common.Address{}
	r.write(production)

	r.chain, err = devchain.StartAs(t.Context(), production)
	testkit.Check(t, err)
	t.Cleanup(r.chain.Close)
	r.node = httptest.NewServer(http.HandlerFunc(r.relay))
	t.Cleanup(r.node.Close)

	r.payer = crypto.PubkeyToAddress(crypto.ToECDSAUnsafe(payerKey).PublicKey)
	testkit.Check(t, r.chain.SetBalance(t.Context(), r.payer, devchain.Ether("1")))
	return r
}

// keystore makes the payer's keystore and returns the flags that sign with it.
func (r *rehearsal) keystore() string {
	cast, err := toolchain.Foundry(r.Context(), "cast", "wallet", "import", "keystore",
		"--keystore-dir", r.dir, "--private-key", hexutil.Encode(payerKey), "--unsafe-password", "open sesame")
	testkit.Check(r.T, err)
	_, err = toolchain.Output(cast)
	testkit.Check(r.T, err)
	testkit.Check(r.T, os.WriteFile(r.path("password"), []byte("open sesame\n"), 0o600))
	return " --keystore " + r.path("keystore") + " --password-file " + r.path("password")
}

func (r *rehearsal) relay(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body) // the node refuses a cut one
	if r.dropForge.Load() && bytes.Contains(body, []byte(`"eth_getBlockByNumber"`)) {
		panic(http.ErrAbortHandler)
	}
	reply, err := http.Post(r.chain.URL, "application/json", bytes.NewReader(body))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer reply.Body.Close()
	r.estimated.Add(int64(bytes.Count(body, []byte(`"eth_estimateGas"`))))
	if bytes.Contains(body, []byte(`"eth_sendRawTransaction"`)) {
		r.sent.Add(1)
		if hook := r.afterSend.Load(); hook != nil {
			(*hook)()
		}
	}
	_, _ = io.Copy(w, reply.Body) // the caller may have been interrupted
}

func (r *rehearsal) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rehearsal) write(file deployment.File) {
	data, err := file.Encode()
	testkit.Check(r.T, err)
	testkit.Check(r.T, os.WriteFile(r.path("deployment.json"), data, 0o644))
}

func (r *rehearsal) read() deployment.File {
	data, err := os.ReadFile(r.path("deployment.json"))
	testkit.Check(r.T, err)
	if bytes.Contains(data, []byte(apiKey)) {
		r.Error("the RPC URL is in the deployment file")
	}
	file, err := deployment.Parse(data)
	testkit.Check(r.T, err)
	return file
}

// run is ./build.sh deploy with these arguments.
func (r *rehearsal) run(ctx context.Context, args string) (string, error) {
	var log strings.Builder
	cmd := newDeployCommand()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetOut(&log)
	cmd.SetArgs(append(strings.Fields(args),
		"--rpc-url", r.node.URL+"/"+apiKey, "--deployment", r.path("deployment.json"), "--records", r.path("records")))
	err := cmd.ExecuteContext(ctx)
	if strings.Contains(log.String(), apiKey) || err != nil && strings.Contains(err.Error(), apiKey) {
		r.Errorf("deploy %s shows the RPC URL: %v\n%s", args, err, &log)
	}
	return log.String(), err
}

func (r *rehearsal) deploy(args string, wantInLog ...string) {
	r.Helper()
	log, err := r.run(r.Context(), args)
	testkit.Check(r.T, err)
	for _, want := range wantInLog {
		if !strings.Contains(strings.Join(strings.Fields(log), " "), want) {
			r.Errorf("deploy %s did not say %q:\n%s", args, want, log)
		}
	}
}

func (r *rehearsal) refuse(args, want string) {
	r.Helper()
	before := r.sent.Load()
	if _, err := r.run(r.Context(), args); err == nil || !strings.Contains(err.Error(), want) {
		r.Errorf("deploy %s: got %v, want %q", args, err, want)
	}
	r.wantSent(before)
}

// interrupt stops a run at the worst moment: the node has taken a transaction, and forge does not know.
func (r *rehearsal) interrupt(args string, afterSends int64) {
	r.Helper()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	ended := make(chan struct{})
	defer close(ended)
	r.afterSend.Store(new(func() {
		if r.sent.Load() == afterSends {
			cancel()
			<-ended
		}
	}))
	defer r.afterSend.Store(nil)
	if _, err := r.run(ctx, args); err == nil || ctx.Err() == nil {
		r.Fatalf("deploy %s was not interrupted: %v", args, err)
	}
}

func (r *rehearsal) wantSent(want int64) {
	r.Helper()
	var nonce hexutil.Uint64
	testkit.Check(r.T, r.chain.RPC(r.Context(), &nonce, "eth_getTransactionCount", r.payer, "pending"))
	if sent := r.sent.Load(); sent != want || int64(nonce) != want {
		r.Fatalf("%d transactions were sent and the payer's nonce is %d, want %d", sent, nonce, want)
	}
}

// at returns a deployed contract, after checking the code hash that the file records for it.
func (r *rehearsal) at(artifact string, address common.Address) devchain.Contract {
	r.Helper()
	code, err := r.chain.Code(r.Context(), address)
	testkit.Check(r.T, err)
	if len(code) == 0 || r.read().CodeHashes[address] != crypto.Keccak256Hash(code) {
		r.Errorf("the file does not have the code hash of %s at %s", artifact, address)
	}
	contract, err := r.chain.At(r.Context(), artifact, address)
	testkit.Check(r.T, err)
	return contract
}

func view[T any](r *rehearsal, contract devchain.Contract, method string, args ...any) T {
	r.Helper()
	value, err := devchain.Read[T](r.Context(), contract, method, args...)
	testkit.Check(r.T, err)
	return value
}
