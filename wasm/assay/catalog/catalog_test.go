package catalog

import (
	"errors"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/deployment"
	"throne/wasm/store"
)

func robinhoodCatalog(t *testing.T, tokens ...deployment.StockToken) Catalog {
	t.Helper()
	c, err := Listed(&deployment.File{ChainID: RobinhoodChainID, Assay: &deployment.Assay{Tokens: tokens}})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestBundledList(t *testing.T) {
	if c := robinhoodCatalog(t); len(c.Assets) != 56 || Bundled(deployment.DemoChainID) != nil {
		t.Errorf("%d tokens", len(c.Assets))
	}
}

func TestTheDeploymentOverridesTheBundle(t *testing.T) {
	own := deployment.StockToken{Symbol: "CRWD", Token: common.Address{1}, Feed: common.Address{2}}
	c := robinhoodCatalog(t, own)
	if asset, _ := c.Find("CRWD"); asset.StockToken != own || len(c.Assets) != 56 {
		t.Errorf("CRWD is %+v among %d", asset, len(c.Assets))
	}
	if _, err := Listed(new(deployment.File)); !errors.Is(err, ErrNotConfigured) {
		t.Errorf("without an assay key: %v", err)
	}
}

func TestFind(t *testing.T) {
	c := robinhoodCatalog(t).with([]deployment.StockToken{
		{Symbol: "NVDA", Token: common.Address{1}}, {Symbol: "TWIN", Token: common.Address{2}}, {Symbol: "TWIN", Token: common.Address{3}},
	})
	nvda := c.bySymbol("NVDA")[0]
	for _, typed := range []string{"NVDA", " nvda\n", "$Nvda", "ＮＶＤＡ", "NVDA\u200b", strings.ToLower(nvda.Token.Hex())} {
		if asset, err := c.Find(typed); err != nil || asset != nvda || asset.Unlisted {
			t.Errorf("Find(%q) = %+v, %v", typed, asset, err)
		}
	}
	for typed, want := range map[string]string{
		"":                          "enter a ticker",
		"NVAD":                      "did you mean NVDA?",
		"google":                    "did you mean GOOGL?",
		"ZZZZZZ":                    "newer tokens)",
		strings.Repeat("W", 39):     "WWW…",
		"TWIN":                      "give an address instead",
		"0x" + nvda.Token.Hex()[3:]: "40",
	} {
		if _, err := c.Find(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q) = %v, want %q", typed, err, want)
		}
	}
}

func TestStorageCannotSupplyAFeedOrMoveAListedToken(t *testing.T) {
	c, cache := robinhoodCatalog(t), new(store.Memory)
	planted := discovered{Tokens: []deployment.StockToken{
		{Symbol: "NEW", Token: common.Address{1}, Feed: common.Address{2}}, {Symbol: "NEW", Token: c.Assets[0].Token},
	}}
	if err := store.Save(cache, c.cacheKey(), cacheVersion, planted); err != nil {
		t.Fatal(err)
	}
	c = c.Cached(cache)
	if asset, err := c.Find("NEW"); err != nil || asset.HasFeed() || !asset.Unlisted || len(c.Assets) != 57 {
		t.Errorf("NEW is %+v among %d: %v", asset, len(c.Assets), err)
	}
}
