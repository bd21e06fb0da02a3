package doctor

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/bind/validation"
	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/launchbuy"
	"throne/wasm/throne/bind/launcher"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/vault"
)

const oneDeployment = "Name contracts of one deployment: publish the file that ./build.sh deploy wrote."

// A wire is one contract's word on which other it works with.
type wire struct {
	from, to string // keys of the file
	getter   abi.Call[common.Address]
	want     common.Address
}

func (d *Doctor) wires() (all []wire) {
	f := d.File
	add := func(from, to string, getter abi.Call[common.Address], want common.Address) {
		if getter.To != (common.Address{}) && want != (common.Address{}) {
			all = append(all, wire{from, to, getter, want})
		}
	}
	add("hook", "registry", hook.At(f.Hook).Registry(), f.Registry)
	add("hook", "poolManager", hook.At(f.Hook).PoolManager(), f.PoolManager)
	add("launcher", "hook", launcher.At(f.Launcher).Hook(), f.Hook)
	add("profiles", "registry", profiles.At(f.Profiles).Registry(), f.Registry)
	add("coalitionFactory", "hook", factory.At(f.CoalitionFactory).Hook(), f.Hook)
	add("coalitionFactory", "profiles", factory.At(f.CoalitionFactory).Profiles(), f.Profiles)
	add("launchAndBuy", "launcher", launchbuy.At(f.LaunchAndBuy).Launcher(), f.Launcher)
	if f.Swap != nil {
		add("swap.router", "poolManager", poolManagerOf(f.Swap.Router), f.PoolManager)
		add("swap.quoter", "poolManager", poolManagerOf(f.Swap.Quoter), f.PoolManager)
	}
	if a := f.Assay; a != nil {
		add("assay.validationRegistry", "assay.identityRegistry", validation.At(a.ValidationRegistry).GetIdentityRegistry(), a.IdentityRegistry)
	}
	return all
}

// poolManagerOf is the getter that all of Uniswap's periphery has.
func poolManagerOf(periphery common.Address) abi.Call[common.Address] {
	const signature = "poolManager()"
	return abi.NewCall(periphery, signature, abi.Keccak([]byte(signature)).Bytes()[:4], (*abi.Decoder).Address)
}

// checkWiring finds a file that mixes deployments, which code hashes alone would not.
func (d *Doctor) checkWiring(ctx context.Context, client *chain.Client) []Check {
	var b chain.Batch
	wires := d.wires()
	answers := make([]chain.Result[common.Address], len(wires))
	for i, w := range wires {
		answers[i] = chain.Add(&b, w.getter)
	}
	if _, err := client.Read(ctx, &b); err != nil {
		return []Check{unfinished(err)}
	}
	var problems []Check
	for i, w := range wires {
		if got, err := answers[i].Get(); err != nil {
			problems = append(problems, fail("Correct "+w.from+".", "%s is not that kind of contract: %s", w.from, err))
		} else if got != w.want {
			problems = append(problems, fail("Correct one of the two.", "%s works with %s, but %s is %s", w.from, got, w.to, w.want))
		}
	}
	return orElse(problems, pass("%s between contracts are as the file has them", text.Count(len(wires), "link")))
}

func (d *Doctor) checkThrone(ctx context.Context, client *chain.Client) []Check {
	if !d.File.HasThrone() {
		return []Check{warn("./build.sh deploy makes one.", "the file names no Throne, so that section offers only the calculator")}
	}
	state, err := chain.Get(ctx, client, lens.At(d.File.Lens).Context())
	if err != nil {
		return []Check{unread(oneDeployment, err)}
	}
	// The lens has no getter for its launcher, but a launcher's code holds the addresses of all the rest.
	hashes, err := client.CodeHashes(ctx, 0, d.File.Launcher)
	switch tickers := text.Count(int(state.TickerCount), "ticker"); {
	case err != nil:
		return []Check{unfinished(err)}
	case hashes[0] != state.LauncherCodeHash:
		return []Check{fail(oneDeployment, "lens reads another launcher than the file's")}
	case state.MinReign == 0 && !d.File.IsDemo():
		return []Check{warn("For production, deploy without --demo.", "it has %s, and a new reign can be challenged at once", tickers)}
	default:
		return []Check{pass("it has %s, and MIN_REIGN is %d s", tickers, state.MinReign)}
	}
}

func (d *Doctor) checkVaults(ctx context.Context, client *chain.Client) (checks []Check) {
	for i, listed := range d.File.Vaults {
		key := fmt.Sprintf("vaults[%d]", i)
		v, err := vault.Find(d.File, listed.Hook.Hex())
		if err == nil {
			_, err = v.Read(ctx, client, common.Address{})
		}
		if err != nil {
			checks = append(checks, unread("Correct "+key+", or remove it.", fmt.Errorf("%s: %w", key, err)))
		} else {
			checks = append(checks, pass("%s has the file's tokens and pool", key))
		}
	}
	return checks
}
