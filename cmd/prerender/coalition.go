package main

import (
	s "throne/cmd/prerender/internal/stencil"
	"throne/wasm/throne/bind/factory"
)

// coalitionTerms are the cases of a ticker's coalitions: whether it can have any, and whether one holds the throne, is
// the challenger, and takes members. The factory lists the holder first and then the latest challenger.
func coalitionTerms(coalitions, page s.Field) s.Terms {
	latest := page.Get("Challenges").Item(0).Get("Info")
	same := func(item int, name string, other s.Field) s.Formula {
		return s.Equal(coalitions.Item(item).Get(name).Value(), other.Value())
	}
	challenges := func(item int) s.Formula { return same(item, "Coalition", latest.Get("Candidate")) }
	joinable := func(item int) s.Formula { return s.All(challenges(item), same(item, "State.ID", latest.Get("ID"))) }
	deployed := s.Equal(coalitions.Len(), coalitions.Len()) // a list that was not asked for has no length
	return s.Terms{Cases: []s.Formula{
		deployed, same(0, "Coalition", page.Get("Info.Holder")), s.Any(challenges(0), challenges(1)), s.Any(joinable(0), joinable(1)),
	}}
}

func sampleCoalitions(r s.Random, results *tickerResults) {
	if results.Coalitions == nil {
		return
	}
	var holder, challenger factory.CoalitionRow
	rows, page := []factory.CoalitionRow{}, &results.Page
	if r.Fill(&holder); r.OneIn(3) {
		holder.Coalition = page.Info.Holder
		rows = append(rows, holder)
	}
	if r.Fill(&challenger); len(page.Challenges) > 0 && !r.OneIn(3) {
		latest := &page.Challenges[0].Info
		if challenger.Coalition = latest.Candidate; !r.OneIn(3) {
			challenger.State.ID = latest.ID
		}
		rows = append(rows, challenger)
	}
	*results.Coalitions = rows
}
