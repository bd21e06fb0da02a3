package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:   "demo",
		Short: "Serve the site on 127.0.0.1:$PORT (default 8080) with a local chain to play on",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := demo(cmd.Context(), cmp.Or(os.Getenv("PORT"), "8080"))
			if cmd.Context().Err() != nil {
				return nil // being stopped is how a demo ends
			}
			return err
		},
	})
}

// Tests change these, to share a seeded chain and not to wait.
var (
	now = time.Now
	// A page takes the time from the latest block, so an idle chain would give its trades expired deadlines.
	idleBlockTime = time.Minute
)

func demo(ctx context.Context, port string) error {
	if err := checkPort(port); err != nil {
		return err
	}
	site, err := os.MkdirTemp("", "throne-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(site)

	var chain *devchain.Chain
	var preparation errgroup.Group
	preparation.Go(func() (err error) {
		// A whole hour, so that a restart finds the state in the cache.
		present := uint64(now().Truncate(time.Hour).Unix())
		if chain, err = devchain.StartDemo(ctx, present); err != nil {
			return err
		}
		return chain.SkipTo(ctx, uint64(now().Unix())+1)
	})
	preparation.Go(func() error {
		if err := buildSite(ctx, bundle.Draft, site); err != nil {
			return err
		}
		return buildCLI(ctx)
	})
	err = preparation.Wait()
	if chain != nil {
		defer chain.Close()
	}
	if err != nil {
		return err
	}
	return serve(ctx, port, site, chain)
}

// demoHandler serves the site, with the chain's deployment.json, and the stand-in for the quote API that this names.
func demoHandler(origin, site string, chain *devchain.Chain) (http.Handler, error) {
	chain.Deployment.Assay.QuoteURL = origin + "/quotes"
	file, err := chain.Deployment.Encode()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/quotes/", devchain.StandInQuotes())
	mux.Handle("/", bundle.Handler(site))
	return mux, os.WriteFile(filepath.Join(site, "deployment.json"), file, 0o644)
}

// checkPort fails before the slow work. It does not keep the port: an open port should mean a ready demo.
func checkPort(port string) error {
	listener, err := listen(port)
	if err != nil {
		return err
	}
	return listener.Close()
}

func listen(port string) (net.Listener, error) {
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("PORT is %q; it must be a number up to 65535", port)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, as in PORT=8081 ./build.sh demo", err)
	}
	return listener, nil
}

func serve(ctx context.Context, port, site string, chain *devchain.Chain) error {
	listener, err := listen(port)
	if err != nil {
		return err
	}
	defer listener.Close()
	handler, err := demoHandler("http://"+listener.Addr().String(), site, chain)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	fmt.Printf(`
Throne is running at http://%[1]s/

  Take a throne   http://%[1]s/#/t/THRONE
  See a history   http://%[1]s/#/t/CROWN
  From a shell    bin/throne status THRONE --deployment http://%[1]s/deployment.json
  Chain           id %[2]d at %[3]s

Ctrl-C stops it.
`, listener.Addr(), chain.Deployment.ChainID, chain.URL)

	heartbeat := time.NewTicker(idleBlockTime)
	defer heartbeat.Stop()
	for {
		select {
		case <-heartbeat.C:
			if err := chain.Mine(ctx, 1); err != nil {
				return err
			}
		case <-ctx.Done():
			return nil
		case <-chain.Stopped():
			return errors.New("the chain has stopped")
		case err := <-failed:
			return err
		}
	}
}
