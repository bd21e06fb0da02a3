package main

//go:generate go run . internal/sample ./testdata/Sample.json

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	geth "github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/bindgen/internal/sample"
	"throne/internal/testkit"
	"throne/wasm/abi"
)

//go:embed testdata/Sample.json
var source []byte

var bound = sample.At(common.Address{1})

// oracle is the sample as go-ethereum reads it.
func oracle(t *testing.T) geth.ABI { return testkit.Must(geth.JSON(bytes.NewReader(source)))(t) }

// point and path are the sample's structs as go-ethereum takes them.
type (
	point struct{ X, Y *big.Int }
	path  struct {
		Label  string
		Points []point
		PoolID [32]byte `abi:"poolId"`
	}
)

var (
	ourPoint   = sample.Point{X: -887272, Y: abi.NewInt256(-5)}
	theirPoint = point{big.NewInt(-887272), big.NewInt(-5)}
)

// checkEcho compares a call that returns its arguments with go-ethereum's encoding of them.
func checkEcho[T any](t *testing.T, call abi.Call[T], want T, method string, args ...any) {
	t.Helper()
	packed := testkit.Must(oracle(t).Pack(method, args...))(t)
	if !bytes.Equal(call.Data, packed) || call.Signature != oracle(t).Methods[method].Sig || call.To != (common.Address{1}) {
		t.Errorf("%s:\n got %x\nwant %x", call.Signature, call.Data, packed)
	}
	if got, err := call.Decode(packed[4:]); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v (%v), want %v", method, got, err, want)
	}
	for n := 4; n < len(packed)-32; n++ {
		if _, err := call.Decode(packed[4:n]); err == nil {
			t.Fatalf("%s: %d of %d bytes decoded", method, n, len(packed))
		}
	}
}

func TestGeneratedCallsMatchGoEthereum(t *testing.T) {
	s := sample.ScalarsResult{Type: 255, Fee: 1<<24 - 1, C: 1 << 63, String: *uint256.NewInt(9), Tick: -1,
		Delta: abi.NewInt256(-2), Value6: true, Value7: [4]byte{1, 2, 3, 4}, To: common.Address{7}}
	checkEcho(t, bound.Scalars(s.Type, s.Fee, s.C, s.String, s.Tick, s.Delta, s.Value6, s.Value7, s.To), s,
		"scalars", s.Type, big.NewInt(1<<24-1), s.C, big.NewInt(9), big.NewInt(-1), big.NewInt(-2), true, s.Value7, s.To)

	a := sample.ArraysResult{Grid: [][2]uint16{{1, 2}, {3, 4}}, Pair: [2]string{"", strings.Repeat("é", 20)},
		Blobs: [][][]byte{{}, {{1}, {}}}, Tags: [][3]byte{{1, 2, 3}}}
	checkEcho(t, bound.Arrays(a.Grid, a.Pair, a.Blobs, a.Tags), a, "arrays", a.Grid, a.Pair, a.Blobs, a.Tags)

	ours := sample.Path{Label: "road", Points: []sample.Point{ourPoint, ourPoint}, PoolID: common.Hash{9}}
	theirs := path{"road", []point{theirPoint, theirPoint}, common.Hash{9}}
	p := sample.ShapesResult{Corners: [2]sample.Point{ourPoint, ourPoint}, Path: ours, Paths: []sample.Path{{}, ours}}
	checkEcho(t, bound.Shapes(p.Corners, p.Path, p.Paths), p, "shapes", [2]point{theirPoint, theirPoint}, theirs, []path{{}, theirs})

	one := *uint256.NewInt(1)
	if short, long := bound.Run(one).Signature, bound.Run2(one, nil).Signature; short != "run(uint256)" || long != "run(uint256,bytes)" {
		t.Errorf("overloads are %s and %s", short, long)
	}
	if got, want := sample.ConstructorArgs(s.To, a.Pair[:]), testkit.Must(oracle(t).Pack("", s.To, a.Pair[:]))(t); !bytes.Equal(got, want) {
		t.Errorf("constructor:\n got %x\nwant %x", got, want)
	}
}

func TestGeneratedEventsAndErrorsMatchGoEthereum(t *testing.T) {
	want := sample.MovedEvent{Who: common.Address{7}, Note: "hi", Tag: abi.Keccak([]byte("tag")), To: ourPoint, Tick: -3}
	topics := testkit.Must(geth.MakeTopics([]any{oracle(t).Events["Moved"].ID, want.Who, "tag", want.Tick}))(t)[0]
	data := testkit.Must(oracle(t).Events["Moved"].Inputs.NonIndexed().Pack("hi", theirPoint))(t)
	if got, err := sample.DecodeMovedEvent(abi.Log{Topics: topics, Data: data}); err != nil || got != want {
		t.Errorf("got %+v (%v)", got, err)
	}
	for _, wrong := range [][]common.Hash{nil, topics[:3], slices.Concat([]common.Hash{{1}}, topics[1:])} {
		if _, err := sample.DecodeMovedEvent(abi.Log{Topics: wrong, Data: data}); !errors.Is(err, abi.ErrMismatch) {
			t.Errorf("topics %v gave %v", wrong, err)
		}
	}

	tooFar := oracle(t).Errors["TooFar"]
	revert := slices.Concat(tooFar.ID[:4], testkit.Must(tooFar.Inputs.Pack(theirPoint, "edge"))(t))
	if got, err := sample.DecodeTooFar2Error(revert); err != nil || got != (sample.TooFar2Error{At: ourPoint, Why: "edge"}) {
		t.Errorf("got %+v (%v)", got, err)
	}
	if _, err := sample.DecodeTooFar2Error(sample.TooFarSelector.With()); !errors.Is(err, abi.ErrMismatch) || len(sample.Errors()) != 2 {
		t.Errorf("the other overload gave %v; errors are %v", err, sample.Errors())
	}
}

func TestOutputDependsOnNeitherOrderNorWrapping(t *testing.T) {
	var entries []json.RawMessage
	if err := json.Unmarshal(source, &entries); err != nil {
		t.Fatal(err)
	}
	slices.Reverse(entries)
	artifact := testkit.Must(json.Marshal(map[string]any{"abi": entries, "bytecode": "0x"}))(t)
	if got := testkit.Must(generate("sample", "Sample", testkit.Must(load(artifact, ""))(t)))(t); !bytes.Equal(got, testkit.Must(os.ReadFile("internal/sample/sample.gen.go"))(t)) {
		t.Errorf("not the committed bindings:\n%s", got)
	}
}

func TestOnlySelectsMembers(t *testing.T) {
	var got []string
	for _, m := range testkit.Must(load(source, "run(uint256,bytes),MIN_REIGN,errors,TooFar"))(t).members {
		got = append(got, m.goName)
	}
	if want := []string{"MinReign", "Run", "TooFar", "TooFar2"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for _, c := range []struct{ source, only, want string }{
		{string(source), "runn", `no member matches "runn"`},
		{`{"bytecode":"0x"}`, "", `no "abi" key`},
		{`<html>`, "", "not JSON"},
		{`[{"type":"function","name":"f","inputs":[{"type":"money"}]}]`, "", "unsupported arg type"},
	} {
		if _, err := load([]byte(c.source), c.only); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
