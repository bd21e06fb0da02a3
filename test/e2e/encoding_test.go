package e2e

import (
	"testing"

	"golang.org/x/text/encoding/unicode"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestADeploymentSavedAsUTF16WorksOfflineToo(t *testing.T) {
	file := testkit.Must(devchain.DemoForTest(t).Deployment.Encode())(t)
	site := hostSite(t, siteHandler(testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file))(t)))
	tab := site.open("#/t/CROWN")
	tab.see("Under challenge")
	tab.waitUntilKept()

	site.server.Close()
	tab.reload()
	tab.see("Under challenge")
}
