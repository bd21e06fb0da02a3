package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
)

// ours matches the keys of contracts that must have a hash. The others are third parties', and need only be there.
var ours = regexp.MustCompile(`^(registry|hook|launcher|lens|coalitionFactory|profiles|launchAndBuy|vaults\[\d+\]\.hook)$`)

type contract struct {
	key     string // as in swap.router
	address common.Address
}

// contractsOf goes by the file's JSON, where every address is a contract's, so that no new key can be left out.
func contractsOf(file *deployment.File) (all []contract) {
	var walk func(key string, value any)
	walk = func(key string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for _, name := range slices.Sorted(maps.Keys(value)) {
				walk(strings.TrimPrefix(key+"."+name, "."), value[name])
			}
		case []any:
			for i, item := range value {
				walk(fmt.Sprintf("%s[%d]", key, i), item)
			}
		case string:
			if strings.HasPrefix(value, "0x") && common.IsHexAddress(value) {
				all = append(all, contract{key, common.HexToAddress(value)})
			}
		}
	}
	var tree any
	data, _ := json.Marshal(file) // it is plain data
	_ = json.Unmarshal(data, &tree)
	walk("", tree)

	for _, address := range slices.SortedFunc(maps.Keys(file.CodeHashes), common.Address.Cmp) {
		if !slices.ContainsFunc(all, func(c contract) bool { return c.address == address }) {
			all = append(all, contract{"a key of codeHashes", address})
		}
	}
	return all
}

func (d *Doctor) checkCode(ctx context.Context, client *chain.Client) []Check {
	contracts := contractsOf(d.File)
	addresses := make([]common.Address, len(contracts))
	for i, c := range contracts {
		addresses[i] = c.address
	}
	hashes, err := client.CodeHashes(ctx, 0, addresses...)
	if err != nil {
		return []Check{unfinished(err)}
	}
	var problems []Check
	for i, c := range contracts {
		switch want, listed := d.File.CodeHashes[c.address]; {
		case hashes[i] == common.Hash{}:
			problems = append(problems, fail("Correct the address, or remove it if this chain has no such contract.", "%s, %s, has no code", c.key, c.address))
		case listed && hashes[i] != want:
			problems = append(problems, fail("Publish the file that ./build.sh deploy wrote. Change the hash only once you have verified that code.",
				"%s, %s, has the code hash %s and not %s", c.key, c.address, hashes[i], want))
		case !listed && ours.MatchString(c.key):
			problems = append(problems, Check{
				Status: Unchecked, Detail: fmt.Sprintf("codeHashes has nothing to compare %s with", c.key),
				Mend: fmt.Sprintf(`Verify its source, then add "%s": "%s".`, c.address, hashes[i]),
			})
		}
	}
	return orElse(problems, pass("all %s have code, and the %d in codeHashes match", text.Count(len(contracts), "contract"), len(d.File.CodeHashes)))
}
