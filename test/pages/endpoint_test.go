package pages

import (
	"slices"
	"strings"
	"testing"
	"time"

	"throne/test/rpcdouble"
	"throne/wasm/chain"
)

func TestADeadRPCOfOnesOwnIsNotPassedOverInSilence(t *testing.T) {
	site, node := demo(t)
	own, public := rpcdouble.Start(t, node.URL), chain.Host(node.URL)
	tab := site.Open(t, "#/vault")
	// A read that is under way when an RPC fails has answers from both.
	readFrom := func(url string) {
		tab.Until("a read from "+url+" alone", func() (alone bool) {
			tab.App.Locked(func() {
				alone = !slices.ContainsFunc(tab.App.Feeds()[0].Citations, func(c chain.Citation) bool { return c.Source != url })
			})
			return alone
		})
	}
	tab.See("65M", "From the vault's logs")
	tab.Click("RPC settings")
	tab.Fill("Your RPC URL", own.URL)
	tab.Click("Use this RPC")
	tab.See("Saved in this browser.")
	tab.Click("Close")

	readFrom(own.URL)
	own.Fail(rpcdouble.BadGateway)
	tab.Refresh()
	readFrom(node.URL)
	tab.See("These figures come from "+public+", not from your own RPC.", "The RPC at "+chain.Host(own.URL)+" is failing")

	tab.Click("65M")
	tab.See("Answered by "+public, "--rpc-url '"+node.URL+"'")
	if strings.Contains(tab.Text(""), "holds your own RPC URL") {
		t.Error("the evidence speaks of the RPC that did not answer")
	}
	tab.Click("Close")

	tab.Click("Verify this page")
	tab.SeeValue("Second RPC", "")
	tab.Fill("Second RPC", node.URL)
	tab.Click("Repeat on this RPC")
	tab.See("so it is no second opinion")
	tab.Click("Close")

	own.Heal()
	tab.RefreshAfter(20 * time.Second)
	tab.SeeNo("not from your own RPC")
}
