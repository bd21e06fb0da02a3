// Package chromium starts the browser for tests and benchmarks. It is apart from testkit, which
// must build as WebAssembly.
package chromium

import (
	"context"
	"os"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"

	"throne/cmd/dev/toolchain"
)

// Start runs a headless Chromium that resolves no name but loopback's. Its profile is on disk, as a
// visitor's is: a private window keeps no compiled code. stop ends it and removes the profile.
func Start(ctx context.Context) (browser *rod.Browser, stop func(), err error) {
	binary, err := toolchain.Chromium(ctx)
	if err != nil {
		return nil, nil, err
	}
	process := launcher.New().Bin(binary).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("hide-scrollbars").Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"). // each new tab would load them
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
	address, err := process.Launch()
	if err != nil {
		return nil, nil, err
	}
	browser = rod.New().ControlURL(address).NoDefaultDevice()
	if err := browser.Connect(); err != nil {
		process.Kill()
		process.Cleanup()
		return nil, nil, err
	}
	return browser, func() {
		if browser.Close() != nil {
			process.Kill()
		}
		process.Cleanup()
	}, nil
}
