package parity

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"throne/cmd/dev/deploy"
	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/assay/bind/guard"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/position"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// cue is how a Puppet answers one function.
type cue struct {
	Selector [4]byte
	Act      uint8
	Reply    []byte
}

// Puppet.Act. Writing state is left to the contract's own tests: Multicall3 permits it and the guard does not.
const (
	actRevert = iota
	actReply
	actBurnGas
	actFlood
)

// replyWords takes decimal or hex literals, and "2^N".
func replyWords(literals ...any) cue {
	c := cue{Act: actReply}
	for _, literal := range literals {
		n, _ := new(big.Int).SetString(fmt.Sprint(literal), 0)
		if power, ok := strings.CutPrefix(fmt.Sprint(literal), "2^"); ok {
			n = new(big.Int).Lsh(big.NewInt(1), uint(math.MustParseUint64(power)))
		}
		c.Reply = append(c.Reply, math.U256Bytes(n)...)
	}
	return c
}

// guardRead is one function with its healthy reply first, then others worth trying.
type guardRead struct {
	puppet    int // token, feed, issuer
	signature string
	cues      []cue
}

func guardReads(now uint64, token common.Address) []guardRead {
	words := func(literals ...any) (cues []cue) {
		for _, literal := range literals {
			cues = append(cues, replyWords(literal))
		}
		return cues
	}
	round := func(id, answer, updatedAt, answeredIn any) cue {
		return replyWords(id, answer, 0, updatedAt, answeredIn)
	}
	const one, price = "1_000_000_000_000_000_000", 77308968340
	reads := []guardRead{
		{0, "balanceOf(address)", words("497226009176632457", 0, 1, "2^230", "2^255", -1)},
		{0, "uiMultiplier()", words(one, "1000775159164630595", "4000000000000000000", 0, 1, -1)},
		{0, "oraclePaused()", words(0, 1, 2)},
		{0, "decimals()", words(18, 0, 6, 36, 37, 255, 256)},
		{0, "newUIMultiplier()", words(one, "4000000000000000000", 0)},
		{0, "effectiveAt()", words(now+580, 0, -1)},
		{0, "uid()", words(7)},
		{0, "paused()", words(0, 1, 2)},
		{1, "decimals()", words(8, 0, 18, 36, 37, 256)},
		{1, "latestRoundData()", []cue{
			round(5, price, now, 5), round(5, 1, now, 6), round(5, "2^200", now, 5), round(5, "2^254", now-200_000, 5),
			round(5, 0, now, 5), round(5, -1, now, 5), round(5, "2^255", now, 5), round(5, price, now, 4), round(5, price, 0, 5),
			round(5, price, now+60, 5), round(5, price, now+61, 5), round(5, price, -1, 5), round(5, price, "2^64", 5),
			round(5, price, now-87_000, 5), round(5, price, now-87_001, 5), round(5, price, now-4200, 5), round(5, price, now-4201, 5),
			round("2^80", price, now, 5), round(5, price, now, "2^80"),
		}},
		{1, "description()", []cue{replyWords(32, 1, "0x58"+strings.Repeat("00", 31))}},
		{2, "tokenAddress(bytes32)", words(token.Hex(), 0, "2^160")},
		{2, "isBlocked(address)", words(0, 1, 2)},
	}
	for i := range reads {
		healthy := reads[i].cues[0].Reply
		reads[i].cues = append(reads[i].cues, cue{Act: actRevert, Reply: healthy}, cue{Act: actReply},
			cue{Act: actReply, Reply: healthy[:len(healthy)-1]}, cue{Act: actFlood, Reply: healthy}, cue{Act: actBurnGas})
	}
	return reads
}

type guardStage struct {
	*testing.T
	client  *chain.Client
	guard   guard.Contract
	puppets [3]devchain.Contract
	reads   []guardRead
	showing []int           // the cue that each read has now
	seen    map[string]bool // reasons that both sides gave
}

func (s *guardStage) direct(choice []int) {
	var scripts [3][]cue
	for i, read := range s.reads {
		if s.showing == nil || s.showing[i] != choice[i] {
			c := read.cues[choice[i]]
			copy(c.Selector[:], crypto.Keccak256([]byte(read.signature)))
			scripts[read.puppet] = append(scripts[read.puppet], c)
		}
	}
	for i, script := range scripts {
		if script != nil {
			_, err := s.puppets[i].Send(s.Context(), devchain.Bob, "direct", script)
			testkit.Check(s.T, err)
		}
	}
	s.showing = choice
}

func (s *guardStage) compare(token, feed common.Address, heartbeat uint64) {
	holder, issuer, beat := devchain.Alice, s.puppets[2].Address, *uint256.NewInt(heartbeat)
	asset := catalog.Asset{StockToken: deployment.StockToken{Symbol: "X", Token: token, Feed: feed, Heartbeat: heartbeat}}
	snapshot, err := reading.Read(s.Context(), s.client, &catalog.Catalog{Factory: issuer, AccessRegistry: issuer},
		reading.Query{Assets: []catalog.Asset{asset}, Holder: &holder})
	testkit.Check(s.T, err)
	r, now := snapshot.Readings[0], snapshot.Head.Time

	var (
		shares   guard.ShareEquivalentsResult
		value    guard.PositionValueResult
		usable   guard.FeedUsableResult
		schedule guard.ScheduledChangeResult
		genuine  guard.IsGenuineResult
		free     guard.TransferableResult
	)
	b := chain.Batch{Block: snapshot.Head.Number}
	chain.Into(&b, &shares, s.guard.ShareEquivalents(token, holder))
	chain.Into(&b, &value, s.guard.PositionValue(token, holder, feed, beat))
	chain.Into(&b, &usable, s.guard.FeedUsable(feed, beat))
	chain.Into(&b, &schedule, s.guard.ScheduledChange(token))
	chain.Into(&b, &genuine, s.guard.IsGenuine(token, issuer))
	chain.Into(&b, &free, s.guard.Transferable(token, holder, issuer))
	_, err = s.client.Read(s.Context(), &b)
	testkit.Check(s.T, err)

	agree := func(function string, fault rules.Fault, reason string, sameFigures bool) {
		if s.seen[string(fault)] = true; string(fault) != strings.TrimPrefix(reason, "feed unusable: ") || !sameFigures {
			s.Errorf("cues %v, %s: Go says %q and the guard %q; same figures: %v", s.showing, function, fault, reason, sameFigures)
		}
	}
	count, fault := r.Token.SharesDown(r.Balance)
	agree("shareEquivalents", fault, shares.Reason, count == shares.Shares)
	worth, fault := r.Token.ValueDown(r.Balance, &r.Feed, now)
	agree("positionValue", fault, value.Reason, fault != "" || *worth == value.ValueUsd8)
	_, fault = r.Feed.PriceDown(now)
	agree("feedUsable", fault, usable.Reason, true)
	fault = r.Token.ScheduleFault()
	agree("scheduledChange", fault, schedule.Reason,
		fault != rules.Scheduled || *r.Token.NewMultiplier == schedule.NewMultiplier && *r.Token.EffectiveAt == schedule.EffectiveAt)
	agree("isGenuine", r.Token.OriginFault(), genuine.Reason, true)
	agree("transferable", r.Token.TransferFault(r.Blocked), free.Reason, true)

	p := position.Judge(r, holder, snapshot.Head)
	if (p.ShareConfidence == position.High) != (shares.Safe && genuine.Genuine) ||
		(p.Confidence == position.High) != (value.Safe && genuine.Genuine && p.Checks.FeedMatches) {
		s.Errorf("cues %v: the position is %s where the guard says %+v and %+v", s.showing, p.Confidence, shares, value)
	}
}

func TestAssayRulesAgreeWithTheGuard(t *testing.T) {
	t.Parallel()
	c := devchain.ForTest(t)
	s := &guardStage{T: t, client: httprpc.NewClient(c.Deployment), seen: map[string]bool{}}
	testkit.Check(s.T, c.PinTime(t.Context()))
	deployed, err := c.RunScript(t.Context(), devchain.Bob, deploy.Guard())
	testkit.Check(s.T, err)
	s.guard = guard.At(deployed["guard"])
	for i := range s.puppets {
		s.puppets[i], err = c.Deploy(t.Context(), devchain.Bob, "Puppet")
		testkit.Check(s.T, err)
	}
	_, now, err := c.Head(t.Context())
	testkit.Check(s.T, err)
	token, feed := s.puppets[0].Address, s.puppets[1].Address
	s.reads = guardReads(now, token)

	for i, read := range s.reads {
		for n := range read.cues {
			choice := make([]int, len(s.reads))
			choice[i] = n
			s.direct(choice)
			s.compare(token, feed, 0)
		}
	}

	// Overflow takes a large answer and few decimals together, so every such pair is tried on a large balance.
	const balance, feedDecimals, round = 0, 8, 9
	for d := range s.reads[feedDecimals].cues[:3] {
		for n := range s.reads[round].cues[:4] {
			choice := make([]int, len(s.reads))
			choice[balance], choice[feedDecimals], choice[round] = 4, d, n
			s.direct(choice)
			s.compare(token, feed, 0)
		}
	}

	// Several faults at once test their order. Two reads that burn all gas would fail a whole multicall.
	random := rand.New(rand.NewPCG(8056, 4663))
	for range 200 {
		choice := make([]int, len(s.reads))
		for i, read := range s.reads {
			if random.IntN(5) < 2 {
				choice[i] = random.IntN(len(read.cues) - 2)
			}
		}
		s.direct(choice)
		s.compare(token, feed, []uint64{0, 3600, 1<<53 - 1}[random.IntN(3)])
	}

	s.direct(make([]int, len(s.reads)))
	for _, absent := range []common.Address{{}, {19: 2}, {19: 4}, devchain.Carol} {
		s.compare(absent, feed, 0)
		s.compare(token, absent, 0)
	}

	const guardReasons = 32
	if delete(s.seen, ""); len(s.seen) != guardReasons {
		t.Errorf("the cases reached %d of %d reasons: %q", len(s.seen), guardReasons, slices.Sorted(maps.Keys(s.seen)))
	}
}
