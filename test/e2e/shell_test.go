package e2e

import "testing"

func TestUnknownRoute(t *testing.T) {
	tab := demoSite(t).open("#/nowhere")
	tab.see("No such page")
	tab.screenshot("not-found")
}
