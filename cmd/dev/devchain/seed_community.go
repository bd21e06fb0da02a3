package devchain

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// seedCommunity gives some of seedThrone's tickers a profile, and adds two:
//
//	GUILD  a coalition of Alice, Bob and Dave reigns and has income; only Bob has claimed
//	HIVE   a live challenge by Carol's coalition, which is behind and has room
func seedCommunity(ctx context.Context, c *Chain, history *timeline) error {
	community, err := c.Community(ctx)
	if err != nil {
		return err
	}
	s := gathering{story{ctx, community.Throne, history, "THRONE"}, community}
	s.profile(6*Day, Deployer, emblem{8, gold}, "The first ticker. Its throne can be challenged at any time, so try taking it.")

	s.symbol = "CROWN"
	s.profile(82*Day, Alice, emblem{5, crimson}, "Crown Jewels: a token for people who like shiny things.", "https://crown.example/")
	s.profile(58*Day, Bob, emblem{6, crimson}, "Under new management. Fees now pay for a weekly newsletter.", "https://crown.example/letters")
	s.profile(10*Day, Carol, emblem{7, crimson}, "Crown Jewels, fourth reign.\nHalf of the fees go to art for the community.",
		"https://crown.example/", "https://chat.example/crown")

	s.symbol = "OTTER"
	s.profile(38*Day, Dave, emblem{3, teal}, "Otters hold hands while they sleep, and so do we.", "https://otter.example/")

	s.launch(36*Day, Operator, "Makers' Guild", "GUILD", 300)
	s.profile(35*Day, Operator, emblem{4, slate}, "A token for people who make things.")
	s.trade(35*Day, 4*Day, 9)
	guild := s.coalition(22*Day, Alice, "0.2", 500, "2")
	guild.state(1*Hour, "The holder has kept every fee. Join, and they will be shared among all who back this.")
	guild.join(9*Hour, Bob, "0.3")
	guild.defend(30*Hour, Operator, "0.6")
	guild.join(60*Hour, Dave, "0.25")
	guild.send(untilFinal+2*Hour, Bob, "claimStake", Bob)
	guild.send(12*Day, Bob, "claimFees", common.Address{}, Bob, true)
	s.profile(17*Day, Alice, emblem{12, teal}, "Run by its members, who share the fees.", "https://guild.example/")

	s.launch(15*Day, Operator, "Beehive", "HIVE", 200)
	s.profile(14*Day, Operator, emblem{6, gold}, "Busy since launch.", "https://hive.example/")
	s.trade(14*Day, 3*Day, 5)
	hive := s.coalition(18*Hour, Carol, "0.1", 300, "1")
	hive.state(1*Hour, "One wallet takes all of the hive's fees. If we win, every member gets a share.")
	hive.join(4*Hour, Erin, "0.15")
	hive.defend(11*Hour, Operator, "0.3")
	return nil
}

// A gathering is a story with the add-ons.
type gathering struct {
	story
	community Community
}

func (s gathering) profile(ago uint64, writer common.Address, mark emblem, description string, links ...string) {
	s.history.ago(ago, func() error {
		image, err := mark.png()
		if err == nil {
			_, err = s.community.Profiles.Send(s.ctx, writer, "setProfile", Ticker(s.symbol), description, links, image, false)
		}
		return err
	})
}

// A campaign is a coalition in a story. Its times count from the opening, which sets its contract and id.
type campaign struct {
	gathering
	opened    uint64
	organiser common.Address
	contract  Contract
	id        *big.Int
}

func (s gathering) coalition(ago uint64, organiser common.Address, eth string, feeBps uint16, goal string) *campaign {
	c := &campaign{gathering: s, opened: ago, organiser: organiser}
	s.history.ago(ago, func() (err error) {
		if c.contract, err = s.community.CreateCoalition(s.ctx, organiser, s.symbol, Ether(eth), feeBps, Ether(goal)); err == nil {
			c.id, err = Read[*big.Int](s.ctx, c.contract, "id")
		}
		return err
	})
	return c
}

func (c *campaign) at(after uint64, send func() (Receipt, error)) {
	c.history.ago(c.opened-after, func() error {
		_, err := send()
		return err
	})
}

func (c *campaign) join(after uint64, member common.Address, eth string) {
	c.at(after, func() (Receipt, error) { return c.contract.Pay(c.ctx, member, Ether(eth), "join", new(big.Int)) })
}

func (c *campaign) defend(after uint64, defender common.Address, eth string) {
	c.at(after, func() (Receipt, error) {
		return c.throne.Registry.Pay(c.ctx, defender, Ether(eth), "stake", c.id, reigning)
	})
}

func (c *campaign) state(after uint64, text string) {
	c.at(after, func() (Receipt, error) {
		return c.community.Profiles.Send(c.ctx, c.organiser, "postStatement", c.id, c.contract.Address, text)
	})
}

func (c *campaign) send(after uint64, member common.Address, method string, args ...any) {
	c.at(after, func() (Receipt, error) { return c.contract.Send(c.ctx, member, method, args...) })
}
