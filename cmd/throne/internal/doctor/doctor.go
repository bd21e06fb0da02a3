// Package doctor checks a published site against its chain, and says what to mend. It only reads, and it goes through
// the site's own client, so that it meets what a visitor would.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// Status is how a check ended.
type Status string

// A site is sound only if none of its checks is Failed or Unchecked.
const (
	Passed    Status = "passed"
	Warning   Status = "warning" // the site works, with less than it could offer
	Failed    Status = "failed"
	Unchecked Status = "unchecked"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Mend   string `json:"mend,omitempty"`
}

// Report is every check, in the order in which they ran.
type Report struct {
	ChainID uint64  `json:"chainId"`
	Sound   bool    `json:"sound"`
	Checks  []Check `json:"checks"`
}

// Count returns how many checks ended so.
func (r *Report) Count(status Status) (n int) {
	for _, c := range r.Checks {
		if c.Status == status {
			n++
		}
	}
	return n
}

// Doctor examines one deployment.
type Doctor struct {
	File  *deployment.File
	Site  *url.URL // the folder that serves File; nil if it is not published
	Timer chain.Timer
	// Found, unless nil, hears of each check as it ends.
	Found func(Check)
}

// Examine runs every check, whatever the earlier ones find.
func (d *Doctor) Examine(ctx context.Context) *Report {
	report := &Report{ChainID: d.File.ChainID}
	record := func(name string, checks ...Check) {
		for _, c := range checks {
			c.Name = name
			if report.Checks = append(report.Checks, c); d.Found != nil {
				d.Found(c)
			}
		}
	}
	record("site", d.checkSite(ctx)...)
	usable := d.checkEndpoints(ctx, record)
	client := d.client(d.visitor(), usable...)
	for _, step := range []struct {
		name string
		run  func(context.Context, *chain.Client) []Check
	}{
		{"code", d.checkCode}, {"wiring", d.checkWiring}, {"throne", d.checkThrone},
		{"vaults", d.checkVaults}, {"router", d.checkRouter}, {"feed", d.checkFeed},
	} {
		if len(usable) == 0 {
			record(step.name, Check{Status: Unchecked, Detail: "no RPC of the file can be used", Mend: "Mend rpcUrls first."})
			continue
		}
		record(step.name, step.run(ctx, client)...)
	}
	report.Sound = report.Count(Failed)+report.Count(Unchecked) == 0
	return report
}

func pass(format string, args ...any) Check {
	return Check{Status: Passed, Detail: fmt.Sprintf(format, args...)}
}

func warn(mend, format string, args ...any) Check {
	return Check{Status: Warning, Detail: fmt.Sprintf(format, args...), Mend: mend}
}

func fail(mend, format string, args ...any) Check {
	return Check{Status: Failed, Detail: fmt.Sprintf(format, args...), Mend: mend}
}

func unfinished(err error) Check {
	return Check{Status: Unchecked, Detail: err.Error(), Mend: "Run this again once the cause has gone."}
}

// unread blames the deployment for a failed read only if it was a contract that failed, and not the RPC.
func unread(mend string, err error) Check {
	if kind := chain.KindOf(err); kind != 0 && kind != chain.Reverted || errors.Is(err, context.Canceled) {
		return unfinished(err)
	}
	return fail(mend, "%s", err)
}

// orElse returns the problems, or the pass if there are none.
func orElse(problems []Check, passed Check) []Check {
	if len(problems) > 0 {
		return problems
	}
	return []Check{passed}
}
