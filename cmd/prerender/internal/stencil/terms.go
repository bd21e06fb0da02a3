package stencil

import (
	"reflect"
	"slices"

	"throne/wasm/amount"
)

// Terms are what may account for the differences between two renderings.
type Terms struct {
	// Figures are texts, and Cases are conditions.
	Figures, Cases []Formula
	// Usual are conditions to fall back on: a text that can be accounted for only under one of them waits otherwise.
	Usual []Formula
	// Lists may each be drawn as an element with one child for each item.
	Lists []List
}

// A List has further terms that hold within a row.
type List struct {
	Field Field
	Row   Terms
}

// With returns the terms of both.
func (t Terms) With(more Terms) Terms {
	return Terms{
		slices.Concat(t.Figures, more.Figures), slices.Concat(t.Cases, more.Cases), slices.Concat(t.Usual, more.Usual), slices.Concat(t.Lists, more.Lists),
	}
}

// TermsOf returns every field within f in each format that suits its type, and every flag as a case. Of a list it takes
// the length and the first item. An amount may count ETH, or a token with any of these decimals.
func TermsOf(f Field, decimals ...Formula) (t Terms) {
	figures := func(all ...Formula) { t.Figures = append(t.Figures, all...) }
	switch kind := f.kind.Kind(); {
	case f.kind == amountType:
		for _, places := range append([]Formula{Number(amount.ETHDecimals)}, decimals...) {
			figures(Short(f.Value(), places), Exact(f.Value(), places))
		}
		t.Cases = []Formula{Equal(f.Value(), Number(0))}
	case f.kind == addressType:
		figures(address(f.Value()), shortAddress(f.Value()))
	case f.kind == hashType:
		figures(hash(f.Value()))
	case kind == reflect.String:
		figures(f.Value())
	case kind == reflect.Bool:
		t.Cases = []Formula{f.Value()}
	case kind == reflect.Uint16: // basis points
		figures(Exact(f.Value(), Number(2)))
	case kind == reflect.Uint64: // a count or a time
		n := f.Value()
		figures(Exact(n, Number(0)), count(n), date(n), dateTime(n), Duration(n), Duration(Sub(n, Now)))
	case kind == reflect.Struct:
		for i := range f.kind.NumField() {
			t = t.With(TermsOf(f.member(i), decimals...))
		}
	case kind == reflect.Slice:
		t = Terms{Figures: []Formula{Exact(f.Len(), Number(0))}, Cases: []Formula{Less(Number(0), f.Len())}}
		t = t.With(TermsOf(f.Item(0), decimals...))
	}
	return t
}
