package chain

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Citation is the evidence for a figure: a call, and the bytes it returned at a block.
type Citation struct {
	ChainID   uint64         `json:"chainId"`
	Block     uint64         `json:"block"`
	To        common.Address `json:"contract"`
	Signature string         `json:"signature"` // a label for people; Data is what is run
	Data      hexutil.Bytes  `json:"calldata"`
	Result    hexutil.Bytes  `json:"result"`
	Reverted  bool           `json:"reverted,omitempty"` // Result is then the revert data
	// Source is the URL that answered, or WalletSource. It is never stored, because a URL may hold a key.
	Source string `json:"-"`
}

// WalletSource is the Source of a read that the wallet answered.
const WalletSource = "wallet"

// Function returns the signature without its parameters.
func (c Citation) Function() string {
	name, _, _ := strings.Cut(c.Signature, "(")
	return name
}

// Command returns a shell command that repeats the call with Foundry's cast and prints Result.
func (c Citation) Command(rpcURL string) string {
	return "cast call " + c.To.Hex() + " --data " + c.Data.String() +
		" --block " + strconv.FormatUint(c.Block, 10) + " --rpc-url " + shellQuote(rpcURL)
}

// shellQuote percent-encodes whatever is special inside single quotes in any common shell, or to a
// terminal. For a URL that changes nothing.
func shellQuote(url string) string {
	quoted := []byte{'\''}
	for _, c := range []byte(url) {
		if c <= ' ' || c > '~' || c == '\'' || c == '\\' {
			quoted = append(quoted, "%"+strings.ToUpper(common.Bytes2Hex([]byte{c}))...)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '\''))
}

// Outcome is what came of running a citation again.
type Outcome string

// The outcomes. Only Reproduced is a pass.
const (
	Reproduced Outcome = "reproduced"
	Mismatch   Outcome = "mismatch"
	PrunedAway Outcome = "pruned"    // the node no longer keeps the block
	Unchecked  Outcome = "unchecked" // the node did not answer
)

// Verdict is the outcome for one citation.
type Verdict struct {
	Outcome Outcome
	Result  []byte // what came back, if anything did
	Err     error  // why nothing did
}

// Reproduce runs citations again, each at its own block, and compares the bytes. Those of one block
// are read as one batch, with repeated calls sent once. Use Only to choose the endpoint.
func (c *Client) Reproduce(ctx context.Context, citations []Citation) []Verdict {
	verdicts := make([]Verdict, len(citations))
	for i, first := range citations {
		if verdicts[i].Outcome != "" {
			continue
		}
		if first.Block == 0 || first.ChainID != c.config.ChainID {
			verdicts[i] = Verdict{Outcome: Unchecked, Err: errForeignCitation}
			continue
		}
		b := Batch{Block: first.Block}
		entries := map[string]*entry{}
		var members []int
		for j, citation := range citations {
			if citation.Block == first.Block && citation.ChainID == first.ChainID {
				members = append(members, j)
				if key := citation.key(); entries[key] == nil {
					entries[key] = b.add(citation.To, citation.Signature, citation.Data)
				}
			}
		}
		_, err := c.Read(ctx, &b)
		for _, j := range members {
			verdicts[j] = judge(citations[j], entries[citations[j].key()].citation, err)
		}
	}
	return verdicts
}

var errForeignCitation = errors.New("the citation names no block of this chain")

func (c Citation) key() string { return string(c.To[:]) + string(c.Data) }

func judge(cited, again Citation, err error) Verdict {
	switch {
	case KindOf(err) == Pruned:
		return Verdict{Outcome: PrunedAway, Err: err}
	case err != nil:
		return Verdict{Outcome: Unchecked, Err: err}
	case cited.Reverted != again.Reverted || !bytes.Equal(cited.Result, again.Result):
		return Verdict{Outcome: Mismatch, Result: again.Result}
	}
	return Verdict{Outcome: Reproduced, Result: again.Result}
}
