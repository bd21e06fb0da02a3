// Package pages drives the site's pages on the demo chain, without a browser.
package pages

import (
	"testing"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/pagetest"
)

// demo gives a test a demo chain of its own, and the site on it.
func demo(t *testing.T) (pagetest.Site, *devchain.Chain) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	return pagetest.Site{Deployment: &node.Deployment, Node: httprpc.Transport{}}, node
}
