package chain

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 16 * time.Second
	// patience is how long one operation waits between its retries, in all.
	patience = 4 * time.Second
)

// Config describes a chain and how to reach it.
type Config struct {
	ChainID   uint64
	URLs      []string // in order of preference
	Multicall common.Address
	Transport Transport
	Timer     Timer         // SystemTimer if nil
	Timeout   time.Duration // of one request; 10 s if zero
}

// Client reads one chain through several endpoints. It is safe for concurrent use.
type Client struct {
	config Config
	clock  Clock
	floor  floor

	mu     sync.Mutex
	nodes  []*endpoint
	wallet *endpoint
}

// NewClient returns a client that has made no request yet.
func NewClient(config Config) *Client {
	if config.Timer == nil {
		config.Timer = SystemTimer{}
	}
	config.Timeout = cmp.Or(config.Timeout, 10*time.Second)
	c := &Client{config: config, clock: Clock{timer: config.Timer}, floor: floor{timer: config.Timer}}
	c.SetURLs(config.URLs)
	return c
}

// ChainID returns the only chain whose replies the client accepts.
func (c *Client) ChainID() uint64 { return c.config.ChainID }

// Clock returns chain time, which every Read keeps up to date.
func (c *Client) Clock() *Clock { return &c.clock }

// URLs returns the endpoints in order of preference.
func (c *Client) URLs() (urls []string) {
	for _, e := range c.endpoints() {
		if e.provider == nil {
			urls = append(urls, e.url)
		}
	}
	return urls
}

// SetURLs replaces the endpoints.
func (c *Client) SetURLs(urls []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.nodes = nil
	for i, url := range urls {
		if !slices.Contains(urls[:i], url) {
			c.nodes = append(c.nodes, &endpoint{url: url})
		}
	}
}

// SetWallet sets the provider to ask when every URL fails; nil removes it.
func (c *Client) SetWallet(provider Provider) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wallet = nil
	if provider != nil {
		c.wallet = &endpoint{provider: provider}
	}
}

// Only returns an independent client that asks url and never falls over to another endpoint.
func (c *Client) Only(url string) *Client {
	config := c.config
	config.URLs = []string{url}
	return NewClient(config)
}

func (c *Client) endpoints() []*endpoint {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := slices.Clone(c.nodes)
	if c.wallet != nil {
		all = append(all, c.wallet)
	}
	return all
}

var errNoEndpoint = errors.New("no RPC is configured: set one or connect a wallet")

// retry runs attempt until it succeeds, fails for good or patience runs out. It reports the failure
// of the most preferred endpoint, so that a wallet on another chain does not mask a throttled RPC.
func (c *Client) retry(ctx context.Context, attempt func(*endpoint) error) error {
	endpoints := c.endpoints()
	failures := make([]error, len(endpoints))
	timer := c.config.Timer
	start := timer.Now()
	var waited time.Duration
	for round := 0; ; round++ {
		i, wait := soonest(endpoints, failures, timer.Now())
		if i < 0 {
			return cmp.Or(cmp.Or(failures...), errNoEndpoint)
		}
		if round > 0 {
			waited += wait
			if waited > patience || failures[i] != nil && timer.Now().Sub(start) > 2*c.config.Timeout {
				return cmp.Or(failures...)
			}
		}
		if wait > 0 {
			if err := timer.Sleep(ctx, wait); err != nil {
				return cmp.Or(cmp.Or(failures...), err)
			}
		}
		e := endpoints[i]
		began := timer.Now()
		err := attempt(e)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if failed, ok := errors.AsType[*Error](err); ok {
			failed.Endpoint = Host(e.url)
		}
		switch kind := KindOf(err); {
		case kind.Transient():
			e.backOff(began, timer.Now())
		case !kind.lasting():
			e.recover()
			return err
		}
		failures[i] = err
	}
}

// soonest picks the endpoint that may be asked first, the more preferred of equals, or -1.
func soonest(endpoints []*endpoint, failures []error, now time.Time) (best int, wait time.Duration) {
	best = -1
	for i, e := range endpoints {
		if KindOf(failures[i]).lasting() {
			continue
		}
		w := e.wait(now)
		// Without this, two endpoints that time out in turn would keep a third from being asked.
		untried := best >= 0 && failures[best] != nil && failures[i] == nil
		if best < 0 || w < wait || w == wait && untried {
			best, wait = i, w
		}
	}
	return best, wait
}
