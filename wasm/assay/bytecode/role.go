package bytecode

import "throne/wasm/abi"

// Role is a job that moves tokens without ever needing a share count.
type Role string

// The roles that a contract's function table can show.
const (
	PoolManager Role = "AMM_POOL_MANAGER"
	Pool        Role = "AMM_POOL"
	Custody     Role = "CUSTODY"
	Distributor Role = "DISTRIBUTOR"
)

// Function is a selector with the name that people know it by.
type Function struct {
	Selector abi.Selector
	Name     string
}

var roles = []struct {
	role      Role
	functions []Function
}{
	{PoolManager, []Function{{0x48c89491, "unlock"}, {0x11da60b4, "settle"}, {0x0b0d9c09, "take"}}},
	{Pool, []Function{{0x3850c7bd, "slot0"}, {0x128acb08, "swap"}}},
	{Pool, []Function{{0x0902f1ac, "getReserves"}, {0xc45a0155, "factory"}}},
	{Custody, []Function{{0x6a761202, "execTransaction"}}},
	{Custody, []Function{{0x404177c0, "executeGeneral"}}},
	{Distributor, []Function{{0x2e7ba6ef, "claim"}}},
	{Distributor, []Function{{0x3e4fcb21, "claim"}}},
}

// valuations show that a contract puts a worth on what it holds, whatever its role.
var valuations = []Function{
	{0x01e1d114, "totalAssets"},
	{0xc6e6f592, "convertToShares"},
	{0x07a2d13a, "convertToAssets"},
	{0x4cdad506, "previewRedeem"},
	{0xef8b30f7, "previewDeposit"},
	{0x99530b06, "pricePerShare"},
	{0x77c7b8fc, "getPricePerFullShare"},
	{0xfeaf968c, "latestRoundData"},
}

// multiplierReads take the multiplier into account: ERC-8056's own functions, then the guard's.
var multiplierReads = []Function{
	{0xa60bf13d, "uiMultiplier"},
	{0x437a9958, "balanceOfUI"},
	{0x9bea6429, "totalSupplyUI"},
	{0x3248d4ff, "toUIAmount"},
	{0x65cd9b3c, "fromUIAmount"},
	{0xa99ca7b3, "shareEquivalents"},
	{0x1067d2d5, "safeShareEquivalents"},
	{0xf6859c24, "positionValue"},
}

// MultiplierReads lists the functions named in the code that take the multiplier into account.
func (s Scan) MultiplierReads() []Function { return filter(multiplierReads, s.pushed) }

// Role returns the first role whose functions the code all answers, unless the code also values its holdings.
func (s Scan) Role() (Role, []Function) {
	if len(filter(valuations, s.pushed)) > 0 {
		return "", nil
	}
	for _, r := range roles {
		if found := filter(r.functions, s.dispatched); len(found) == len(r.functions) {
			return r.role, found
		}
	}
	return "", nil
}

func filter(functions []Function, present map[abi.Selector]bool) (found []Function) {
	for _, f := range functions {
		if present[f.Selector] {
			found = append(found, f)
		}
	}
	return found
}
