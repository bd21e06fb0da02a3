package devchain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/deploy"
)

const (
	crowdPerTransaction = 150 // stays under the gas cap
	crowdListedAssets   = 50  // as in the demo, the others are found in the factory's logs
)

// Crowd is the size of a busy chain. All but Assets are at least 1.
type Crowd struct {
	Tickers int // THRONE, then T1, T2 and so on
	Reigns  int // of THRONE; after the first, reign n is Usurper(n)'s
	Stakers int // in THRONE's live challenge: the opener, and one each with 1, 2, 3… millionths of an ETH
	Assets  int // Stock Tokens; every tenth is not one share
}

// Usurper returns the holder of a Crowd's nth reign.
func Usurper(n int) common.Address { return common.BigToAddress(big.NewInt(0xc0de0000 + int64(n))) }

// CrowdForTest is ForTest with that crowd on the chain. Its clock goes on from TestTime.
func CrowdForTest(t testing.TB, size Crowd) *Chain {
	t.Helper()
	return startForTest(t, func(ctx context.Context) (*Chain, error) {
		return recipe{
			name:    fmt.Sprintf("crowd-%d-%d-%d-%d", size.Tickers, size.Reigns, size.Stakers, size.Assets),
			genesis: TestTime - uint64(size.Reigns)*untilFinal, present: TestTime,
			play: func(c *Chain) error {
				return errors.Join(c.PinTime(ctx), c.crowdThrone(ctx, size), c.crowdAssay(ctx, size.Assets))
			},
		}.start(ctx, nil)
	})
}

func (c *Chain) crowdThrone(ctx context.Context, size Crowd) error {
	if _, err := c.RunScript(ctx, Deployer, deploy.ThroneDemo(Deployer)); err != nil {
		return err
	}
	crowd, err := c.Deploy(ctx, Deployer, "StandInCrowd", c.Deployment.Registry)
	if err != nil {
		return err
	}
	if err := c.SetBalance(ctx, crowd.Address, Ether("1000000")); err != nil {
		return err
	}
	// The reigns come first: anvil copies its whole state for each block.
	for reign := 1; reign <= size.Reigns; reign++ {
		if err := c.RPC(ctx, nil, "evm_setNextBlockTimestamp", TestTime-Hour-(size.Reigns-reign)*untilFinal); err != nil {
			return err
		}
		if _, err := crowd.Send(ctx, Trader, "usurp", Ticker("THRONE"), Usurper(reign+1)); err != nil {
			return err
		}
	}
	return errors.Join(sendNumbers(ctx, crowd, "stake", size.Stakers-1), sendNumbers(ctx, crowd, "register", size.Tickers-1))
}

// sendNumbers passes the numbers from 1 to last to a method that takes a list.
func sendNumbers(ctx context.Context, crowd Contract, method string, last int) error {
	var numbers []*big.Int
	for n := range int64(last) {
		numbers = append(numbers, big.NewInt(n+1))
	}
	for group := range slices.Chunk(numbers, crowdPerTransaction) {
		if _, err := crowd.Send(ctx, Trader, method, group); err != nil {
			return err
		}
	}
	return nil
}

// ChallengeCrowd opens a challenge on each of a Crowd's first tickers, T1 and on, many to a block.
func (c *Chain) ChallengeCrowd(ctx context.Context, tickers int) error {
	contracts, err := c.Throne(ctx)
	if err != nil {
		return err
	}
	multicall := Contract{Address: c.Deployment.Multicall3, name: "Multicall3", chain: c}
	if multicall.ABI, err = abi.JSON(strings.NewReader(payingMulticall)); err != nil {
		return err
	}
	type call struct {
		Target       common.Address
		AllowFailure bool
		Value        *big.Int
		CallData     []byte
	}
	calls, bond := make([]call, tickers), Ether("0.01")
	for i := range calls {
		calls[i] = call{Target: contracts.Registry.Address, Value: bond}
		if calls[i].CallData, err = contracts.Registry.ABI.Pack("openChallenge", Ticker(fmt.Sprint("T", i+1)), Newcomer); err != nil {
			return err
		}
	}
	for group := range slices.Chunk(calls, crowdPerTransaction) {
		if _, err := multicall.Pay(ctx, Trader, new(big.Int).Mul(bond, big.NewInt(int64(len(group)))), "aggregate3Value", group); err != nil {
			return err
		}
	}
	return nil
}

const payingMulticall = `[{"type": "function", "name": "aggregate3Value", "stateMutability": "payable", "inputs": [{"type": "tuple[]", "components": [
	{"name": "target", "type": "address"}, {"name": "allowFailure", "type": "bool"}, {"name": "value", "type": "uint256"}, {"name": "callData", "type": "bytes"}]}]}]`

func (c *Chain) crowdAssay(ctx context.Context, assets int) error {
	issuer, err := c.DeployStocks(ctx)
	if err != nil {
		return err
	}
	stocks := make([]Stock, assets)
	for i := range stocks {
		stocks[i] = Stock{Symbol: fmt.Sprintf("S%d", i+1), Unlisted: i >= crowdListedAssets}
		if !stocks[i].Unlisted {
			stocks[i].Price8, stocks[i].FeedAge = big.NewInt(100e8), Hour
		}
		if i%10 == 0 {
			stocks[i].Multiplier = Ether("2")
		}
	}
	return issuer.Issue(ctx, stocks...)
}
