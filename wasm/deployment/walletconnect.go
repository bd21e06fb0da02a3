package deployment

import (
	"strings"

	"throne/internal/weburl"
)

func parseWalletConnect(root field, f *File) {
	id, relay := root.key("walletConnectProjectId"), root.key("walletConnectRelayUrl")
	f.WalletConnectProjectID, f.WalletConnectRelayURL = id.text(), relay.text()
	if strings.Trim(strings.ToLower(f.WalletConnectProjectID), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		id.fail("must be the project's id alone, in letters and digits")
	}
	// The page's content security policy admits no other.
	if url := weburl.Split(f.WalletConnectRelayURL); relay.present() && (url.Scheme != "ws" || url.Hostname() != "127.0.0.1") {
		relay.fail("must be a ws://127.0.0.1 URL; leave it out to use WalletConnect's relay")
	}
}
