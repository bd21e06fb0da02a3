// Package prove runs the proofs in contracts/proofs and Slither. docs/proofs.md explains both.
package prove

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"throne/cmd/dev/toolchain"
)

// checkLimit ends a check that hangs, which then fails.
const checkLimit = 10 * time.Minute

// A check says what it saw hold, or fails.
type check struct {
	name string
	run  func(context.Context, *workshop) (string, error)
}

// Run runs every check, or those with one of the words in their name, to the end whatever fails.
func Run(ctx context.Context, out io.Writer, words []string, jobs int) error {
	began := time.Now()
	root, err := toolchain.Root()
	if err != nil {
		return err
	}
	proofs, err := loadProofs(root)
	if err != nil {
		return err
	}
	checks := []check{{"slither", slither}, {"solver", testSolver}}
	for _, p := range proofs {
		checks = append(checks, check{p.file + " " + p.name, p.check})
	}
	if checks, err = choose(checks, words); err != nil {
		return err
	}
	w, unlock, err := newWorkshop(ctx, root)
	if err != nil {
		return err
	}
	defer unlock()

	failed := runAll(ctx, out, w, checks, jobs)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	fmt.Fprintf(out, "\n%d of %d checks passed in %.0f s, with %.0f s of CPU time\n",
		len(checks)-failed, len(checks), time.Since(began).Seconds(), childrenCPU().Seconds())
	if failed > 0 {
		return fmt.Errorf("%d of %d checks failed", failed, len(checks))
	}
	return nil
}

func choose(checks []check, words []string) ([]check, error) {
	for _, word := range words {
		if !slices.ContainsFunc(checks, func(c check) bool { return strings.Contains(c.name, word) }) {
			return nil, fmt.Errorf("no check has %q in its name; see ./build.sh prove --help", word)
		}
	}
	return slices.DeleteFunc(checks, func(c check) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(c.name, word) })
	}), nil
}

func runAll(ctx context.Context, out io.Writer, w *workshop, checks []check, jobs int) (failed int) {
	var running sync.WaitGroup
	var reporting sync.Mutex
	slots := make(chan struct{}, jobs)
	for _, c := range checks {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			limited, cancel := context.WithTimeout(ctx, checkLimit)
			defer cancel()
			start, result := time.Now(), "ok"
			seen, err := c.run(limited, w)
			if ctx.Err() != nil {
				return
			}
			if err != nil && limited.Err() != nil {
				err = fmt.Errorf("no result within %v", checkLimit)
			}
			reporting.Lock()
			defer reporting.Unlock()
			if err != nil {
				result, seen = "FAIL", err.Error()
				failed++
			}
			fmt.Fprintf(out, "%-4s %4.0f s  %s\n%13s%s\n", result, time.Since(start).Seconds(), c.name, "", seen)
		})
	}
	running.Wait()
	return failed
}

func childrenCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
