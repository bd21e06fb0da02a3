package devchain

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Community acts on the Throne's add-ons as their users do.
type Community struct {
	Throne
	Factory, Profiles Contract
}

// Community returns the add-ons that c.Deployment names.
func (c *Chain) Community(ctx context.Context) (Community, error) {
	throne, err1 := c.Throne(ctx)
	factory, err2 := c.At(ctx, "CoalitionFactory", c.Deployment.CoalitionFactory)
	profiles, err3 := c.At(ctx, "Profiles", c.Deployment.Profiles)
	return Community{throne, factory, profiles}, errors.Join(err1, err2, err3)
}

// CreateCoalition opens a challenge as a coalition, which the organiser joins with wei.
func (c Community) CreateCoalition(ctx context.Context, organiser common.Address, symbol string, wei *big.Int, feeBps uint16, goal *big.Int) (Contract, error) {
	if _, err := c.Factory.Pay(ctx, organiser, wei, "create", Ticker(symbol), feeBps, goal); err != nil {
		return Contract{}, err
	}
	return c.LatestCoalition(ctx)
}

// LatestCoalition returns the coalition that was created last.
func (c Community) LatestCoalition(ctx context.Context) (Contract, error) {
	count, err := Read[*big.Int](ctx, c.Factory, "coalitionCount")
	if err != nil {
		return Contract{}, err
	}
	if count.Sign() == 0 {
		return Contract{}, errors.New("no coalition has been created")
	}
	page, err := Read[[]common.Address](ctx, c.Factory, "coalitions", big.NewInt(count.Int64()-1), big.NewInt(1))
	if err != nil {
		return Contract{}, err
	}
	return c.chain.At(ctx, "Coalition", page[0])
}
