package swap

import (
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/swap/bind/poolmanager"
)

// Where the PoolManager keeps a pool, as Uniswap's StateLibrary publishes it.
const (
	poolsSlot       = 6
	liquidityOffset = 3
	ticksOffset     = 4
	bitmapOffset    = 5
)

// Bounds on one read. The whole bitmap takes 36 words at tick spacing 200, and 116 at 60.
const (
	maxBitmapWords = 128
	maxTicksRead   = 64
)

// ReadPool returns the call that reads a pool and finds all its ticks, straight from the
// PoolManager's storage.
//
// What a tick holds can be asked for only once it is known to exist, so pass the previous reading
// as last, or nil. Ticks that are new since, or beyond the 64 nearest the price, come back Unread.
// A pool whose tick spacing is too fine for its bitmap to be read comes back unsurveyed.
func ReadPool(manager common.Address, key Key, last *Pool) abi.Call[Pool] {
	state := mappingSlot(abi.Hash(key.ID()), uint256.Int{poolsSlot})
	field := func(offset uint64) uint256.Int { return *new(uint256.Int).AddUint64(&state, offset) }
	slots := []uint256.Int{state, field(liquidityOffset)}

	firstWord, words := key.bitmapSpan()
	for i := range words {
		slots = append(slots, mappingSlot(abi.Int64(int64(firstWord+i)), field(bitmapOffset)))
	}
	known := last.nearestTicks()
	for _, index := range known {
		slots = append(slots, mappingSlot(abi.Int64(int64(index)), field(ticksOffset)))
	}

	hashes := make([]common.Hash, len(slots))
	for i := range slots {
		hashes[i] = slots[i].Bytes32()
	}
	call := poolmanager.At(manager).Extsload(hashes)
	return abi.NewCall(manager, call.Signature, call.Data, func(d *abi.Decoder) Pool {
		d = d.Follow()
		d.Uint256() // the length, which is that of the request
		return decodePool(d, key, known)
	})
}

// ReadPrices returns the one call that reads many pools' prices and active liquidity, and none of their ticks.
func ReadPrices(manager common.Address, keys []Key) abi.Call[[]Pool] {
	slots := make([]common.Hash, 0, 2*len(keys))
	for _, key := range keys {
		state := mappingSlot(abi.Hash(key.ID()), uint256.Int{poolsSlot})
		slots = append(slots, state.Bytes32(), new(uint256.Int).AddUint64(&state, liquidityOffset).Bytes32())
	}
	call := poolmanager.At(manager).Extsload(slots)
	return abi.NewCall(manager, call.Signature, call.Data, func(d *abi.Decoder) []Pool {
		d = d.Follow()
		d.Uint256() // the length, which is that of the request
		pools := make([]Pool, len(keys))
		for i, key := range keys {
			pools[i] = decodePrice(d, key)
		}
		return pools
	})
}

func mappingSlot(key abi.Value, mapping uint256.Int) (slot uint256.Int) {
	return *slot.SetBytes(abi.Keccak(abi.Encode(key, abi.Uint(mapping))).Bytes())
}

// bitmapSpan returns the words of the pool's tick bitmap, or none if they are too many to read.
func (k Key) bitmapSpan() (first, count int32) {
	if k.TickSpacing <= 0 {
		return 0, 0
	}
	first = floorDiv(-MaxTick/k.TickSpacing, ticksPerWord)
	if count = MaxTick/k.TickSpacing/ticksPerWord - first + 1; count > maxBitmapWords {
		return 0, 0
	}
	return first, count
}

func (p *Pool) nearestTicks() (indexes []int32) {
	if p == nil {
		return nil
	}
	above := sort.Search(len(p.Ticks), func(i int) bool { return p.Ticks[i].Index > p.Tick })
	start := max(0, min(above-maxTicksRead/2, len(p.Ticks)-maxTicksRead))
	for _, t := range p.Ticks[start:min(start+maxTicksRead, len(p.Ticks))] {
		indexes = append(indexes, t.Index)
	}
	return indexes
}

func decodePrice(d *abi.Decoder, key Key) Pool {
	// Above 160 bits of price come three fields of 24: the tick, the protocol fee and the LP fee.
	slot0 := d.Uint256()
	field := func(bit uint) uint32 { return uint32(new(uint256.Int).Rsh(&slot0, bit).Uint64()) & 0xffffff }
	return Pool{
		Key:         key,
		SqrtPrice:   uint256.Int{slot0[0], slot0[1], uint64(uint32(slot0[2]))},
		Tick:        int32(field(160)<<8) >> 8,
		ProtocolFee: field(184),
		LPFee:       field(208),
		Liquidity:   d.Uint(128),
	}
}

func decodePool(d *abi.Decoder, key Key, known []int32) Pool {
	p := decodePrice(d, key)
	firstWord, words := key.bitmapSpan()
	p.Surveyed = words > 0
	for word := firstWord; word < firstWord+words; word++ {
		bits := d.Uint256()
		for bit := range int32(bits.BitLen()) {
			if bits[bit/64]>>(bit%64)&1 == 1 {
				p.Ticks = append(p.Ticks, Tick{Index: (word*ticksPerWord + bit) * key.TickSpacing, Unread: true})
			}
		}
	}

	for _, index := range known {
		info := d.Uint256() // net liquidity above gross, 128 bits each
		if i := slices.IndexFunc(p.Ticks, func(t Tick) bool { return t.Index == index }); i >= 0 {
			p.Ticks[i] = Tick{Index: index, Net: *info.SRsh(&info, 128)}
		}
	}
	return p
}
