// Package deployment reads deployment.json, the only source of the addresses that the site and the CLI use.
package deployment

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"throne/wasm/amount"
)

const (
	// Version is the format that this package reads and writes.
	Version = 1
	// MaxSize is the size, in bytes, of the largest file that Parse accepts.
	MaxSize = 256 << 10
	// DemoChainID is the local demo's chain, the only one on which the site offers demo wallets.
	DemoChainID = 31337
)

// File is a validated deployment.json. An optional address that is absent is zero.
type File struct {
	Version     uint64   `json:"version"`
	ChainID     uint64   `json:"chainId"`
	ChainName   string   `json:"chainName,omitempty"`
	RPCURLs     []string `json:"rpcUrls"`
	ExplorerURL string   `json:"explorerUrl,omitempty"` // without a trailing slash

	// WalletConnectProjectID, from Reown, turns WalletConnect on. WalletConnectRelayURL is a relay on this device, for tests.
	WalletConnectProjectID string `json:"walletConnectProjectId,omitempty"`
	WalletConnectRelayURL  string `json:"walletConnectRelayUrl,omitempty"`

	// The Throne's contracts: all four or none.
	Registry common.Address `json:"registry,omitzero"`
	Hook     common.Address `json:"hook,omitzero"`
	Launcher common.Address `json:"launcher,omitzero"`
	Lens     common.Address `json:"lens,omitzero"`

	// The Throne's add-ons, each optional. Without the Throne they go unused.
	CoalitionFactory common.Address `json:"coalitionFactory,omitzero"`
	Profiles         common.Address `json:"profiles,omitzero"`
	LaunchAndBuy     common.Address `json:"launchAndBuy,omitzero"`

	PoolManager common.Address `json:"poolManager"`
	Multicall3  common.Address `json:"multicall3"` // the canonical address unless the file names another

	// EthUSDFeed is Chainlink's price of an ether in dollars. It is optional, and only ever shown.
	EthUSDFeed common.Address `json:"ethUsdFeed,omitzero"`

	Swap   *Swap   `json:"swap,omitempty"`
	Vaults []Vault `json:"vaults,omitempty"`
	Assay  *Assay  `json:"assay,omitempty"`

	// CodeHashes holds the keccak256 of the runtime code that each contract had when it was deployed.
	CodeHashes map[common.Address]common.Hash `json:"codeHashes,omitempty"`
}

// CanonicalMulticall3 is where Multicall3 stands on nearly every chain.
var CanonicalMulticall3 = common.HexToAddress("0xcA11bde05977b3631167028862bE2a173976CA11")

// HasThrone reports whether the Throne's contracts are deployed on this chain.
func (f *File) HasThrone() bool { return f.Registry != common.Address{} }

// HasCoalitions reports whether a challenge can be opened as a coalition.
func (f *File) HasCoalitions() bool { return f.HasThrone() && f.CoalitionFactory != common.Address{} }

// HasProfiles reports whether tickers can have profiles, and challenges statements.
func (f *File) HasProfiles() bool { return f.HasThrone() && f.Profiles != common.Address{} }

// HasLaunchAndBuy reports whether a launch can include its first buy.
func (f *File) HasLaunchAndBuy() bool { return f.HasThrone() && f.LaunchAndBuy != common.Address{} }

// IsDemo reports whether this is the local demo chain.
func (f *File) IsDemo() bool { return f.ChainID == DemoChainID }

// ParseAddress reads an address that someone typed for use on this chain. Every field and flag goes through it.
func (f *File) ParseAddress(typed string) (common.Address, error) {
	return amount.ParseAddressOn(typed, f.ChainID)
}

// Parse validates a deployment.json in UTF-8 or, as PowerShell saves redirected output, UTF-16.
// It ignores keys that it does not know, and its errors name the field at fault.
func Parse(data []byte) (File, error) {
	root, err := decode(data)
	if err != nil {
		return File{}, errors.New("deployment.json: " + err.Error())
	}
	f := parseFile(root)
	if *root.err != nil {
		return File{}, errors.New("deployment.json: " + (*root.err).Error())
	}
	return f, nil
}

func decode(data []byte) (field, error) {
	if len(data) > MaxSize {
		return field{}, errors.New("the file is larger than the limit of " + strconv.Itoa(MaxSize>>10) + " KiB")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return field{}, err
	}
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return field{}, errors.New("the file is empty")
	case text[0] == '<':
		return field{}, errors.New("found a web page instead of JSON; check that the file is published at this address")
	}

	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		where := ""
		var syntax *json.SyntaxError
		if errors.As(err, &syntax) {
			where = " on line " + strconv.Itoa(1+bytes.Count(data[:syntax.Offset], []byte("\n")))
		}
		return field{}, errors.New("invalid JSON" + where + ": " + err.Error())
	}
	if _, ok := value.(map[string]any); !ok {
		return field{}, errors.New("the file must hold a JSON object")
	}
	return field{value: value, err: new(error)}, nil
}

func parseFile(root field) File {
	f := File{Version: root.key("version").required().integer()}
	if f.Version != Version {
		root.key("version").fail("is " + strconv.FormatUint(f.Version, 10) + ", but this release reads only version " + strconv.Itoa(Version))
	}
	if f.ChainID = root.key("chainId").required().integer(); f.ChainID == 0 {
		root.key("chainId").fail("must not be 0")
	}
	f.ChainName = root.key("chainName").name()
	for _, url := range root.key("rpcUrls").required().list() {
		f.RPCURLs = append(f.RPCURLs, url.required().url())
	}
	if len(f.RPCURLs) == 0 {
		root.key("rpcUrls").fail("must list at least one URL")
	}
	f.ExplorerURL = root.key("explorerUrl").baseURL()
	parseWalletConnect(root, &f)

	parseThrone(root, &f)
	f.PoolManager = root.key("poolManager").required().address()
	f.Multicall3 = CanonicalMulticall3
	if multicall := root.key("multicall3"); multicall.present() {
		f.Multicall3 = multicall.address()
	}
	f.EthUSDFeed = root.key("ethUsdFeed").address()
	f.Swap = parseSwap(root.key("swap"))
	f.Vaults = parseVaults(root.key("vaults"))
	f.Assay = parseAssay(root.key("assay"))
	f.CodeHashes = parseCodeHashes(root.key("codeHashes"))
	return f
}

func parseThrone(root field, f *File) {
	group := [...]field{root.key("registry"), root.key("hook"), root.key("launcher"), root.key("lens")}
	f.Registry, f.Hook, f.Launcher, f.Lens = group[0].address(), group[1].address(), group[2].address(), group[3].address()

	someGiven := group[0].present() || group[1].present() || group[2].present() || group[3].present()
	for _, member := range group {
		if someGiven && !member.present() {
			member.fail("is missing: give all of registry, hook, launcher and lens, or none")
		}
	}

	f.CoalitionFactory = root.key("coalitionFactory").address()
	f.Profiles = root.key("profiles").address()
	f.LaunchAndBuy = root.key("launchAndBuy").address()
}

func parseCodeHashes(hashes field) map[common.Address]common.Hash {
	if !hashes.present() {
		return nil
	}
	byAddress := map[common.Address]common.Hash{}
	for _, name := range hashes.keys() {
		entry := hashes.key(name)
		hash := entry.required().hash()
		entry.value = name
		byAddress[entry.address()] = hash
	}
	return byAddress
}

// Encode writes the file as indented JSON, which Parse reads back.
func (f *File) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(f, "", "  ")
	if err != nil {
		return nil, err
	}
	if _, err := Parse(data); err != nil {
		return nil, err
	}
	return append(data, '\n'), nil
}
