package watch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// StateVersion is the format of State.
const StateVersion = 1

// State is what a watcher must remember across a restart.
type State struct {
	Version  int                  `json:"version"`
	ChainID  uint64               `json:"chainId"`
	Registry common.Address       `json:"registry"`
	Tickers  map[string]*Progress `json:"tickers"`
	// Seen is the id up to which PollAll has taken up every challenge. It is nil until then.
	Seen *uint64 `json:"seen,omitempty"`
}

// NewState returns the state of a watcher that has not run.
func NewState(file *deployment.File) *State {
	return &State{Version: StateVersion, ChainID: file.ChainID, Registry: file.Registry, Tickers: map[string]*Progress{}}
}

// Check is why a stored state cannot be used with a deployment, or nil.
func (s *State) Check(file *deployment.File) error {
	switch {
	case s.Version != StateVersion || s.Tickers == nil:
		return fmt.Errorf("it is not a watcher's state of version %d", StateVersion)
	case s.ChainID != file.ChainID || s.Registry != file.Registry:
		return errors.New("it belongs to another chain or registry")
	}
	return nil
}

// Progress is how far a ticker has been reported.
type Progress struct {
	// Through is the last challenge whose every event was delivered.
	Through uint64 `json:"through"`
	// Delivered are the events of the challenge after it.
	Delivered []string `json:"delivered"`
	// Last is the watcher's last word, which each poll holds against the chain.
	Last word `json:"last,omitzero"`
	// Corrections counts the reorgs that undid one. It is part of each id, so that none stands for two events.
	Corrections int `json:"corrections,omitzero"`
}

// word is what an event said of a challenge, and the block that it was read at.
type word struct {
	Challenge       uint64         `json:"challenge"` // zero if that challenge is gone
	OpenedAt        uint64         `json:"openedAt"`
	Candidate       common.Address `json:"candidate"`
	ChallengerStake amount.JSON    `json:"challengerStake"`
	ReigningStake   amount.JSON    `json:"reigningStake"`
	ChallengerWins  bool           `json:"challengerWins"`
	Block           uint64         `json:"block"`
	BlockTime       uint64         `json:"blockTime"`

	// stake is the place of the last lead change among the stakes, in a word that is not exact.
	stake int
}

func wordOf(c *lens.ChallengeInfo, e *Event, head chain.Head) word {
	return word{
		Challenge: c.ID, OpenedAt: c.OpenedAt, Candidate: c.Candidate,
		ChallengerStake: e.ChallengerStake, ReigningStake: e.ReigningStake, ChallengerWins: e.ChallengerWins,
		Block: head.Number, BlockTime: head.Time,
	}
}

// lastWord works out what it can from the ids where Last is empty, as in the state of the first release.
func (p *Progress) lastWord() word {
	if p.Last != (word{}) {
		return p.Last
	}
	last := word{Challenge: p.Through}
	for _, id := range p.Delivered {
		challenge, kind, _ := strings.Cut(id, "-")
		last.Challenge, _ = strconv.ParseUint(challenge, 10, 64)
		if stake, ok := strings.CutPrefix(kind, LeadChanged+"-"); ok {
			last.stake, _ = strconv.Atoi(stake)
			last.ChallengerWins = !last.ChallengerWins // the bond alone never wins
		}
	}
	return last
}

// exact reports whether it has the challenge's opening and stakes, and not only what ids tell.
func (w *word) exact() bool { return w.OpenedAt != 0 }

// about tells a challenge from another that a reorg has given the same id.
func (w *word) about(c *lens.ChallengeInfo) bool {
	return w.Challenge == c.ID && (!w.exact() || w.OpenedAt == c.OpenedAt && w.Candidate == c.Candidate)
}

func (w *word) totals() settle.Stakes {
	return settle.Stakes{Reigning: uint256.Int(w.ReigningStake), Challenger: uint256.Int(w.ChallengerStake)}
}
