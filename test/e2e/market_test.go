package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"throne/internal/testkit"
)

func TestTheChartIsReadByMouseFingerAndKeys(t *testing.T) {
	tab := demoSite(t).open("#/t/CROWN")
	tab.seeIn("#chart", "Last 24 hours", " trades for ")
	tab.screenshot("market")
	tab.clickIn("#chart", "All")
	tab.seeIn("#chart", "Since the launch", " trades for ")

	// place is on the drawing, a share of the way across.
	place := func(selector string, share float64) proto.Point {
		at := tab.eval(`(selector, share) => {
			document.querySelector(".market-plot").scrollIntoView({block: "center", behavior: "instant"});
			const box = document.querySelector(selector).getBoundingClientRect();
			return [box.left + share * box.width, box.top + box.height / 2];
		}`, selector, share).Arr()
		return proto.Point{X: at[0].Num(), Y: at[1].Num()}
	}
	testkit.Check(t, tab.page.Mouse.MoveTo(place(".market-plot .dethrone line", 0.5)))
	tab.seeIn("#chart", "Dethroned: reign 2 began on 8 Oct 2026.")
	testkit.Check(t, tab.page.Mouse.MoveTo(proto.Point{X: 1, Y: 1}))
	tab.seeIn("#chart", "Since the launch")

	touch := func(kind proto.InputDispatchTouchEventType, at ...proto.Point) {
		event := proto.InputDispatchTouchEvent{Type: kind, TouchPoints: []*proto.InputTouchPoint{}}
		for _, p := range at {
			event.TouchPoints = append(event.TouchPoints, &proto.InputTouchPoint{X: p.X, Y: p.Y})
		}
		testkit.Check(t, event.Call(tab.page))
	}
	touch(proto.InputDispatchTouchEventTypeTouchStart, place(".market-plot", 0.01))
	tab.seeIn("#chart", "Sep 2026")
	touch(proto.InputDispatchTouchEventTypeTouchMove, place(".market-plot .dethrone:last-of-type line", 0.5))
	touch(proto.InputDispatchTouchEventTypeTouchEnd)
	tab.seeIn("#chart", "Dethroned: reign 4 began on 27 Nov 2026.")
	tab.setScheme("dark")
	tab.screenshot("market-dark")

	tab.eval(`() => document.getElementById("chart-slider").focus()`)
	tab.press(input.End, input.ArrowLeft)
	tab.waitFor("the last point to be spoken, with its zeros written out",
		`() => /^9 Dec 2026, .* UTC: 0\.00000\d+ ETH, \+.* bought/.test(document.activeElement.ariaValueText)`)
}
