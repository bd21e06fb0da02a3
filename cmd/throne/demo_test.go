package main

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// session runs command lines against a chain of its own, through the stand-in for the public RPC.
type session struct {
	*testing.T
	node       *devchain.Chain
	proxy      *rpcdouble.Proxy
	contracts  devchain.Throne
	deployment string
}

func demoSession(t *testing.T) *session {
	t.Parallel()
	return sessionOn(t, devchain.DemoForTest(t))
}

func sessionOn(t *testing.T, node *devchain.Chain) *session {
	s := &session{T: t, node: node, proxy: rpcdouble.Start(t, node.URL), contracts: testkit.Must(node.Throne(t.Context()))(t)}
	file := node.Deployment
	file.RPCURLs = []string{s.proxy.URL}
	s.deployment = deploymentPath(t, file)
	return s
}

func (s *session) args(line string, more ...string) []string {
	return append(append(strings.Fields(line), more...), "--deployment", s.deployment)
}

// run returns the output of a command line that must succeed.
func (s *session) run(line string, more ...string) string {
	s.Helper()
	stdout, stderr, code := runCLI(s.T, s.args(line, more...)...)
	if code != 0 {
		s.Fatalf("throne %s: exit %d\n%s%s", line, code, stdout, stderr)
	}
	return stdout
}

func (s *session) decode(into any, line string, more ...string) {
	s.Helper()
	testkit.Check(s, json.Unmarshal([]byte(s.run(line+" --json", more...)), into))
}

func (s *session) prints(line string, wants ...string) {
	s.Helper()
	stdout := s.run(line)
	for _, want := range wants {
		if !strings.Contains(stdout, want) {
			s.Errorf("throne %s: no %q in\n%s", line, want, stdout)
		}
	}
}

func (s *session) refuses(line, want string, more ...string) {
	s.Helper()
	if stdout, stderr, code := runCLI(s.T, s.args(line, more...)...); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
		s.Errorf("throne %s: want the error %q, got exit %d\n%s%s", line, want, code, stdout, stderr)
	}
}

func (s *session) balance(account common.Address) *big.Int {
	return testkit.Must(s.node.Balance(s.Context(), account))(s)
}

func (s *session) tokens(symbol string, account common.Address) *big.Int {
	token := testkit.Must(s.node.At(s.Context(), "ThroneToken", testkit.Must(s.contracts.Token(s.Context(), symbol))(s)))(s)
	return testkit.Must(devchain.Read[*big.Int](s.Context(), token, "balanceOf", account))(s)
}

func (s *session) holder(symbol string) common.Address {
	return testkit.Must(devchain.Read[common.Address](s.Context(), s.contracts.Registry, "beneficiary", devchain.Ticker(symbol)))(s)
}
