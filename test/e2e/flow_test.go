package e2e

import (
	"slices"
	"strings"
)

// connect acts from now on as the demo account, or through the injected wallet, with that name.
func (b *tab) connect(name string) {
	b.t.Helper()
	b.openWallet()
	b.clickIn("dialog[open]", name)
	b.waitFor("the wallet to connect", `name => !document.querySelector("dialog[open]") &&
		[name, "0x", "Wrong network"].some(label => words(document.querySelector(".wallet-chip")).includes(label))`, name)
}

// openWallet presses the masthead's button, whatever it reads: the chooser opens or, when connected, the account.
func (b *tab) openWallet() {
	b.t.Helper()
	b.waitFor("the wallet's dialog", `() => {
		if (document.querySelector("dialog[open]")) return true;
		document.querySelector("#wallet").click();
	}`)
}

// confirm accepts each review of the action that was just started, waits for its success and closes
// the dialog. It returns the text of the reviews.
func (b *tab) confirm() string {
	b.t.Helper()
	var reviews []string
	for b.waitStage("reviewing", "done") == "reviewing" {
		reviews = append(reviews, b.text("dialog[open]"))
		b.accept()
	}
	b.closeDialog()
	return strings.Join(reviews, "\n")
}

// accept presses the review's button, and returns once that review has left the page.
func (b *tab) accept() {
	b.t.Helper()
	b.waitStage("reviewing")
	b.eval(`() => { window.accepted = document.querySelector("#confirm") }`)
	b.clickIn(".flow-foot", b.text("#confirm"))
	b.waitFor("the review to be accepted", `() => !accepted.isConnected`)
}

// waitStage waits for the transaction dialog to reach one of the stages, and returns which. A failure
// that is not among them ends the test at once.
func (b *tab) waitStage(stages ...string) (stage string) {
	b.t.Helper()
	b.until("the stage "+strings.Join(stages, " or "), func() bool {
		stage = b.eval(`() => document.querySelector("#flow")?.dataset.stage ?? ""`).Str()
		return stage == "failed" || slices.Contains(stages, stage)
	})
	if !slices.Contains(stages, stage) {
		b.t.Fatalf("the action failed: %s", b.text("dialog[open]"))
	}
	return stage
}

func (b *tab) closeDialog() {
	b.t.Helper()
	b.clickIn("dialog[open] .heading", "Close")
	b.waitFor("the dialog to close", `() => !document.querySelector("dialog[open]")`)
}
