package e2e

import "testing"

func TestAWalletsFailureBehindAClosedDialogBringsANotice(t *testing.T) {
	t.Parallel()
	tab := demoSite(t).openWithWallet()
	for _, failure := range []struct{ message, notice string }{
		{"Device is locked", "unlock it"},
		{"socket hang up", "It may have been sent all the same"},
	} {
		tab.script(`wallet.next("eth_sendTransaction", () => new Promise((_, reject) => { window.fail = reject }))`)
		tab.startStake("0.02")
		tab.accept()
		tab.waitFor("the wallet to have the request", `() => window.fail !== undefined`)
		tab.closeDialog()
		tab.script(`fail({code: -32603, message: "` + failure.message + `"}); delete window.fail`)
		tab.seeIn(".toast", "Stake 0.02 ETH", failure.notice)
		tab.screenshot("unattended-failure")
		tab.click("Dismiss")
	}
	tab.openWallet()
	tab.seeIn(".activity", "Not sent", "Unconfirmed")
}
