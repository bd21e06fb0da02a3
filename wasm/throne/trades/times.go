package trades

import (
	"context"
	"slices"

	"throne/wasm/chain"
)

// sampledBlocks is how many blocks of a page are asked for their time, apart from those of the listed trades.
const sampledBlocks = 12

// date gives a time to the trades that paid no fee, and so have none. The newest listed get their block's. The rest
// are placed between the nearest blocks whose times are known, and estimated says whether any was.
func date(ctx context.Context, client *chain.Client, page *chain.Page, fills []fill, listed int) (estimated bool, err error) {
	if !slices.ContainsFunc(fills, func(f fill) bool { return f.Time == 0 }) {
		return false, nil
	}
	times := map[uint64]uint64{page.From: page.FromTime, page.To: page.ToTime}
	for i := range fills {
		if fills[i].Time != 0 {
			times[fills[i].Block] = fills[i].Time
		}
	}
	undated := func(among []fill) (blocks []uint64) {
		for i := range among {
			if _, known := times[among[i].Block]; !known {
				blocks = append(blocks, among[i].Block)
			}
		}
		return slices.Compact(blocks)
	}
	split := max(len(fills)-listed, 0)
	wanted, rest := undated(fills[split:]), undated(fills[:split])
	for i, samples := 0, min(len(rest), sampledBlocks); i < samples; i++ {
		wanted = append(wanted, rest[i*len(rest)/samples])
	}
	headers, err := client.Headers(ctx, wanted...)
	if err != nil {
		return false, err
	}
	for _, header := range headers {
		times[header.Number] = header.Time
	}

	dated := make([]uint64, 0, len(times))
	for block := range times {
		dated = append(dated, block)
	}
	slices.Sort(dated)
	for i := range fills {
		f := &fills[i]
		at, exact := slices.BinarySearch(dated, f.Block)
		if f.Time = times[f.Block]; !exact {
			from, to := dated[at-1], dated[at]
			f.Time, estimated = times[from]+(max(times[to], times[from])-times[from])*(f.Block-from)/(to-from), true
		}
	}
	return estimated, nil
}
