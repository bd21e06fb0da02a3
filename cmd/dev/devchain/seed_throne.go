package devchain

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/deploy"
)

const (
	reigning   uint8 = 0
	challenger uint8 = 1

	untilFinal = 4 * Day // the window and the timelock
)

// seedThrone deploys with the production script and gives each ticker a different present:
//
//	THRONE  a few swaps, never challenged; the Deployer holds it
//	CROWN   busy trading, four reigns, a failed challenge and a live one, which the challenger leads
//	OTTER   a live challenge that leads below quorum and closes soon
//	MOON    a won challenge that waits for someone to finalize it
//	TULIP   in the cooldown after a failed challenge
//	ACORN   just launched, never traded
func seedThrone(ctx context.Context, c *Chain, history *timeline) error {
	if _, err := c.RunScript(ctx, Deployer, deploy.ThroneDemo(Deployer)); err != nil {
		return err
	}
	throne, err := c.Throne(ctx)
	if err != nil {
		return err
	}

	s := story{ctx, throne, history, "THRONE"}
	s.buy(6*Day, Trader, "1")
	s.buy(3*Day, Alice, "0.5")
	s.sell(30*Hour, Trader, "25000000")
	s.buy(9*Hour, Bob, "0.25")
	s.sell(2*Hour, Alice, "10000000")

	s.launch(84*Day, Alice, "Crown Jewels", "CROWN", 100)
	s.trade(83*Day, 6*Day, 14)
	s.challenge(66*Day, Bob, stake{Carol, challenger, "0.3"}, stake{Alice, reigning, "0.2"}).finalize().claim(Bob, Carol, Alice)
	s.claimFees(60*Day, Alice)
	s.challenge(47*Day, Dave, stake{Dave, challenger, "0.24"}, stake{Bob, reigning, "0.4"}, stake{Erin, reigning, "0.15"}).finalize().claim(Bob, Dave)
	s.challenge(33*Day, Alice, stake{Alice, challenger, "0.8"}, stake{Bob, reigning, "0.5"}).finalize().claim(Alice, Bob)
	s.claimFees(25*Day, Bob)
	s.challenge(16*Day, Carol, stake{Dave, challenger, "0.6"}, stake{Carol, challenger, "0.5"}, stake{Alice, reigning, "0.9"}).finalize().claim(Carol, Alice)
	s.buy(20*Hour, Dave, "0.6")
	s.challenge(26*Hour, Erin, stake{Carol, reigning, "0.3"}, stake{Erin, challenger, "0.25"}, stake{Bob, challenger, "0.15"}, stake{Alice, reigning, "0.05"})

	s.launch(40*Day, Dave, "Otter Club", "OTTER", 200)
	s.trade(39*Day, 12*Day, 4)
	s.challenge(63*Hour, Bob, stake{Bob, challenger, "0.02"}, stake{Dave, reigning, "0.01"})

	s.launch(28*Day, Erin, "Moon Harbour", "MOON", 50)
	s.trade(27*Day, 10*Day, 3)
	s.challenge(5*Day, Dave, stake{Dave, challenger, "0.11"}, stake{Erin, reigning, "0.04"})

	s.launch(19*Day, Bob, "Tulip Exchange", "TULIP", 500)
	s.trade(18*Day, 8*Day, 3)
	s.challenge(5*Day, Carol, stake{Bob, reigning, "0.06"}).finalize()

	s.launch(3*Hour, Carol, "Acorn", "ACORN", 100)
	return seedCommunity(ctx, c, history)
}

// A story puts one ticker's events on the timeline. Times are seconds before the present.
type story struct {
	ctx     context.Context
	throne  Throne
	history *timeline
	symbol  string
}

// launch turns the story to a new ticker.
func (s *story) launch(ago uint64, holder common.Address, name, symbol string, cutBps uint16) {
	s.symbol = symbol
	s.history.ago(ago, func() error { return s.throne.Launch(s.ctx, holder, name, symbol, cutBps) })
}

func (s story) buy(ago uint64, from common.Address, eth string) {
	s.history.ago(ago, func() error { return s.throne.Buy(s.ctx, from, s.symbol, Ether(eth)) })
}

func (s story) sell(ago uint64, from common.Address, tokens string) {
	s.history.ago(ago, func() error { return s.throne.Sell(s.ctx, from, s.symbol, Ether(tokens)) })
}

// trade has the Trader buy at intervals, and sell a part some hours after each.
func (s story) trade(ago, interval, rounds uint64) {
	bought := [...]string{"2", "0.7", "1.2", "0.4", "1.6"}
	sold := [...]string{"40000000", "55000000", "20000000", "35000000"}
	for round := range rounds {
		s.buy(ago-round*interval, Trader, bought[round%uint64(len(bought))])
		s.sell(ago-round*interval-7*Hour, Trader, sold[round%uint64(len(sold))])
	}
}

func (s story) claimFees(ago uint64, holder common.Address) {
	s.history.ago(ago, func() error {
		_, err := s.throne.Hook.Send(s.ctx, holder, "claim", common.Address{})
		return err
	})
}

type stake struct {
	from common.Address
	side uint8
	eth  string
}

// A contest is a challenge in a story. Its id is known once the opening has run.
type contest struct {
	story
	opened uint64
	id     *big.Int
}

// challenge has the candidate open a challenge. The stakes follow, five hours apart.
func (s story) challenge(ago uint64, candidate common.Address, stakes ...stake) *contest {
	c := &contest{story: s, opened: ago}
	s.history.ago(ago, func() (err error) {
		c.id, err = s.throne.Challenge(s.ctx, candidate, s.symbol, candidate)
		return err
	})
	for i, stake := range stakes {
		s.history.ago(ago-uint64(i+1)*5*Hour, func() error {
			_, err := s.throne.Registry.Pay(s.ctx, stake.from, Ether(stake.eth), "stake", c.id, stake.side)
			return err
		})
	}
	return c
}

func (c *contest) finalize() *contest {
	c.afterTimelock(Trader, "finalize")
	return c
}

func (c *contest) claim(stakers ...common.Address) {
	for _, staker := range stakers {
		c.afterTimelock(staker, "claimStake")
	}
}

func (c *contest) afterTimelock(from common.Address, method string) {
	c.history.ago(c.opened-untilFinal-Hour, func() error {
		_, err := c.throne.Registry.Send(c.ctx, from, method, c.id)
		return err
	})
}
