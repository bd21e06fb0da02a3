package stencil

import (
	"math/big"
	"reflect"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/multicall3"
	"throne/wasm/deployment"
)

// A Sample is one made-up visit.
type Sample struct {
	Route      string
	Deployment deployment.File
	Head       chain.Head
	// Arbitrum is whether ArbSys gives the block's number.
	Arbitrum bool
	// Results points to a struct with a field for each call of the page's first read, in order. The calls that only
	// some deployments make come last, as pointers that are nil where they are not made: all of them, or none.
	// A call that may fail alone is tagged stencil:"unneeded".
	Results any
	// Elapsed is how many seconds have passed since the reply.
	Elapsed uint64
}

// The calls with which wasm/chain begins every read.
const (
	chainIDCall = iota
	timeCall
	numberCall
	arbitrumCall
	headCalls
)

// results is Multicall3's answer, which is the whole of a reply.
var results = Field{kind: reflect.TypeFor[[]multicall3.Result]()}

// resultOf is the answer to one call. A binding names a struct "…Result" when it stands for several results.
func resultOf(call int, kind reflect.Type, in func(scene) reflect.Value) Field {
	return Field{kind: kind, path: results.Item(call).Get("ReturnData").then("follow", "bytes"), entered: isSeveral(kind), in: in}
}

func isSeveral(kind reflect.Type) bool { return strings.HasSuffix(kind.Name(), "Result") }

// Result returns the answer to one of a page's calls, by its name in R, the type of Sample.Results.
func Result[R any](name string) Field {
	member, found := reflect.TypeFor[R]().FieldByName(name)
	if !found {
		panic("no result is named " + name)
	}
	kind := member.Type
	if kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	return resultOf(headCalls+member.Index[0], kind, func(at scene) reflect.Value {
		return reflect.Indirect(reflect.ValueOf(at.Results).Elem().Field(member.Index[0]))
	})
}

func headField(call int, value func(*Sample) uint64) Field {
	return resultOf(call, reflect.TypeFor[uint64](), func(at scene) reflect.Value { return reflect.ValueOf(value(at.Sample)) })
}

var blockTime = headField(timeCall, func(s *Sample) uint64 { return s.Head.Time })

// headTerms are the block's number and time.
func headTerms() Terms {
	number := func(call int) Formula {
		return headField(call, func(s *Sample) uint64 { return s.Head.Number }).Value()
	}
	answered := Formula{results.Item(arbitrumCall).Get("ReturnData").Len().Code, func(at scene) any {
		return big.NewInt(int64(len(at.results()[arbitrumCall].ReturnData)))
	}}
	block := If(Equal(answered, Number(0)), number(numberCall), number(arbitrumCall))
	return Terms{Figures: []Formula{Exact(block, Number(0)), dateTime(blockTime.Value())}}
}

// soundReply is the code of the condition that a reply is from the site's chain, and answers the calls that were made.
func soundReply(s *Sample) any {
	least, most := headCalls, headCalls
	for call := range reflect.TypeOf(s.Results).Elem().Fields() {
		if most++; call.Type.Kind() != reflect.Pointer {
			least++
		}
	}
	answers := func(calls int) Formula { return Equal(results.Len(), Number(uint64(calls))) }
	conditions := []Formula{Equal(headField(chainIDCall, nil).Value(), Formula{Code: []any{"chainId"}})}
	for call := range most {
		sound := results.Item(call).Get("Success").Value()
		if call >= headCalls {
			if reflect.TypeOf(s.Results).Elem().Field(call-headCalls).Tag.Get("stencil") == "unneeded" {
				continue
			}
			// Reading an answer's first word fails unless all of it is there.
			sound = All(sound, Not(Less(resultOf(call, amountType, nil).Value(), Number(0))))
		}
		if call >= least {
			sound = Any(answers(least), sound)
		}
		conditions = append(conditions, sound)
	}
	// With only some of the optional calls, an answer's place would not say whose it is.
	return All(Any(answers(least), answers(most)), conditions...).Code
}

func (s *Sample) results() []multicall3.Result {
	all := make([]multicall3.Result, headCalls)
	answer := func(call int, n uint64) { all[call].ReturnData = abi.Encode(abi.Uint64(n)) }
	answer(chainIDCall, s.Head.ChainID)
	answer(timeCall, s.Head.Time)
	answer(numberCall, s.Head.Number)
	if s.Arbitrum {
		answer(numberCall, s.Head.Number/2) // Ethereum's
		answer(arbitrumCall, s.Head.Number)
	}
	for _, result := range reflect.ValueOf(s.Results).Elem().Fields() {
		if result = reflect.Indirect(result); !result.IsValid() {
			continue
		}
		values := []abi.Value{encode(result)}
		if isSeveral(result.Type()) {
			values = members(result)
		}
		all = append(all, multicall3.Result{ReturnData: abi.Encode(values...)})
	}
	for i := range all {
		all[i].Success = true
	}
	return all
}

// Reply is what a node would answer.
func (s *Sample) Reply() []byte { return abi.Encode(encode(reflect.ValueOf(s.results()))) }

func members(whole reflect.Value) (values []abi.Value) {
	for _, member := range whole.Fields() {
		values = append(values, encode(member))
	}
	return values
}

func encode(v reflect.Value) abi.Value {
	switch value := v.Interface().(type) {
	case uint256.Int:
		return abi.Uint(value)
	case common.Address:
		return abi.Address(value)
	case common.Hash:
		return abi.Hash(value)
	case bool:
		return abi.Bool(value)
	case string:
		return abi.String(value)
	case []byte:
		return abi.Bytes(value)
	}
	switch {
	case v.CanUint():
		return abi.Uint64(v.Uint())
	case v.CanInt():
		return abi.Int64(v.Int())
	case v.Kind() == reflect.Struct:
		return abi.Tuple(members(v)...)
	}
	items := make([]reflect.Value, v.Len())
	for i := range items {
		items[i] = v.Index(i)
	}
	return abi.List(items, encode)
}
