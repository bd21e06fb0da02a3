package chain

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// Config describes a chain and how to reach it.
type Config struct {
	ChainID   uint64
	URLs      []string // in order of preference
	Multicall common.Address
	Transport Transport
	Timer     Timer         // SystemTimer if nil
	Timeout   time.Duration // of one request; 10 s if zero
	// Wary has the first read ask the other endpoints whether it is up to date, whatever the device's date
	// suggests. It suits a program that reads once and ends.
	Wary bool
}

// Client reads one chain through several endpoints. It is safe for concurrent use.
type Client struct {
	config Config
	clock  Clock
	floor  floor
	lag    lag
	// allowances maps a URL to its *allowance. Clients made by Only share it.
	allowances *sync.Map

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
	c := &Client{config: config, clock: Clock{timer: config.Timer}, floor: floor{timer: config.Timer}, allowances: new(sync.Map)}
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
			shared, _ := c.allowances.LoadOrStore(url, &allowance{local: isLoopback(url)})
			c.nodes = append(c.nodes, &endpoint{url: url, allowance: shared.(*allowance)})
		}
	}
}

// SetWallet sets the provider to ask when every URL fails; nil removes it.
func (c *Client) SetWallet(provider Provider) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wallet = nil
	if provider != nil {
		c.wallet = &endpoint{provider: provider, allowance: new(allowance)}
	}
}

// Only returns a client that asks url and never falls over to another endpoint. All that it shares
// with c is the pace.
func (c *Client) Only(url string) *Client {
	only := NewClient(c.config)
	only.allowances = c.allowances
	only.SetURLs([]string{url})
	return only
}

// Failure returns why the endpoint at url did not answer the latest request to it, or nil if it did.
func (c *Client) Failure(url string) error {
	for _, e := range c.endpoints() {
		if e.provider == nil && e.url == url {
			return e.lastFailure()
		}
	}
	return nil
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
