package parity

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
)

// The local router takes five fields, and six pass on it by accident. So the layout that chain 4663
// needs can only be checked against another encoder.
func TestRouterCallsEqualTheUniswapSDK(t *testing.T) {
	t.Parallel()
	key := swap.Key{Currency0: common.Address{0x11}, Currency1: common.Address{0x22}, Fee: 12_500, TickSpacing: 60, Hooks: common.Address{0x33}}
	var ours [][]byte
	var swaps []map[string]any
	for version, layout := range map[string]deployment.RouterLayout{"2.0": deployment.FiveFields, "2.1.1": deployment.SixFields, "2.1.2": deployment.SixFields} {
		for mode := range 8 {
			call := swap.RouterSwap{
				Key:      key,
				Order:    swap.Order{ZeroForOne: mode&1 == 0, ExactOut: mode&2 == 0, Amount: uint256.Int{1000}},
				Limit:    uint256.Int{900},
				HookData: [][]byte{nil, {0xaa, 0xbb, 0xcc}}[mode>>2],
			}
			data, _ := call.Encode(layout)
			ours = append(ours, data)
			swaps = append(swaps, map[string]any{
				"routerVersion": version, "zeroForOne": call.Order.ZeroForOne, "exactOut": call.Order.ExactOut,
				"amount": "1000", "limit": "900", "hookData": hexutil.Bytes(call.HookData),
				"poolKey": map[string]any{
					"currency0": key.Currency0, "currency1": key.Currency1, "fee": key.Fee, "tickSpacing": key.TickSpacing, "hooks": key.Hooks,
				},
			})
		}
	}

	theirs := encodeWithSDK(t, swaps)
	for i, data := range ours {
		commands, inputs := decodeExecute(t, data)
		if !bytes.Equal(commands, []byte{0x10}) || !bytes.Equal(inputs[0], theirs[i]) {
			t.Errorf("%v:\n got %x %x\nwant 10 %x", swaps[i], commands, inputs[0], []byte(theirs[i]))
		}
	}
}

func encodeWithSDK(t *testing.T, swaps []map[string]any) (inputs []hexutil.Bytes) {
	if _, err := toolchain.NodeModules(t.Context(), "test"); err != nil {
		t.Fatal(err)
	}
	argument, err := json.Marshal(swaps)
	if err != nil {
		t.Fatal(err)
	}
	output, err := toolchain.Output(toolchain.Command(t.Context(), ".", "node", "v4-sdk-encode.cjs", string(argument)))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output, &inputs); err != nil || len(inputs) != len(swaps) {
		t.Fatalf("the SDK printed %s: %v", output, err)
	}
	return inputs
}

func decodeExecute(t *testing.T, data []byte) (commands []byte, inputs [][]byte) {
	router, err := abi.JSON(bytes.NewBufferString(`[{"type": "function", "name": "execute", "inputs": [{"type": "bytes"}, {"type": "bytes[]"}, {"type": "uint256"}]}]`))
	if err != nil {
		t.Fatal(err)
	}
	method, err := router.MethodById(data)
	if err != nil {
		t.Fatal(err)
	}
	args, err := method.Inputs.Unpack(data[4:])
	if err != nil {
		t.Fatal(err)
	}
	return args[0].([]byte), args[1].([][]byte)
}
