package pages

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/test/safedouble"
	"throne/test/walletdouble"
	"throne/wasm/wallet"
)

// openAsSafe opens a live challenge with a wallet that proposes to a Safe, and cannot say what became of a proposal.
func openAsSafe(t *testing.T) (*pagetest.Tab, *safedouble.Safe, *devchain.Chain) {
	site, node := demo(t)
	safe := safedouble.Deploy(t, node)
	proposer := walletdouble.NewNative(node, safe.Address)
	proposer.On(sendOne, func(ctx context.Context, params json.RawMessage) (any, error) {
		var call [1]walletdouble.Call
		if err := json.Unmarshal(params, &call); err != nil {
			return nil, err
		}
		proposal, err := safe.Propose(ctx, safedouble.Call{To: call[0].To, Value: call[0].Value.ToInt().String(), Data: call[0].Data.String()})
		return proposal.Hash, err
	})
	tab := site.Open(t, "#/t/OTTER")
	connect(tab, proposer)
	return tab, safe, node
}

func proposeStake(tab *pagetest.Tab) {
	tab.Fill("Your stake", "0.1")
	tab.Click("Stake for the challenger")
	tab.SeeIn("flow", "Staking closes on", "Unless the owners execute this before then")
	tab.Click("confirm")
	tab.SeeIn("flow", "Waiting for owners: 2 must sign it")
	tab.Click("Close")
}

func TestOfTwoLikeProposalsOnlyTheExecutedOneIsDone(t *testing.T) {
	tab, safe, _ := openAsSafe(t)
	proposeStake(tab)
	proposeStake(tab)

	tab = tab.Reload()
	tab.Click("2 pending")
	tab.See("Waiting for owners", "Staking closes on")
	tab.SeeNo(safe.Queue()[0].Hash.Hex()[:10])
	executed := testkit.Must(safe.Execute(safe.Queue()[0], devchain.Alice, devchain.Carol))(t)
	if list := awaitStatuses(tab, wallet.Pending, wallet.Confirmed); list[1].Hash != executed {
		t.Errorf("it was followed to %s, want %s", list[1].Hash, executed)
	}
}

func TestAProposalExpiresWhenStakingCloses(t *testing.T) {
	tab, safe, node := openAsSafe(t)
	proposeStake(tab)
	testkit.Check(t, node.Skip(t.Context(), 3*devchain.Day))
	if _, err := safe.Execute(safe.Queue()[0], devchain.Alice, devchain.Bob); err == nil {
		t.Fatal("the stake could still be placed")
	}
	tab.See("Its time ran out before the owners executed it")
	awaitStatuses(tab.Reload(), wallet.Expired)
}

func TestTheFileSavedFromAReviewMakesTheWholeSaleInASafe(t *testing.T) {
	site, node := demo(t)
	safe := safedouble.Deploy(t, node)
	s := openFirstSale(t, site, node, safe.Address)
	s.start()
	s.SeeIn("flow", "Step 1")
	var file struct {
		ChainID string
		Meta    struct {
			Name                   string
			CreatedFromSafeAddress common.Address
		}
		Transactions []safedouble.Call
	}
	testkit.Check(t, json.Unmarshal([]byte(s.Download("Save as a file for Safe").Content), &file))
	s.SeeIn("flow", "Saved, and nothing was sent", "The trade expires on")
	if file.ChainID != "31337" || file.Meta.CreatedFromSafeAddress != safe.Address || !strings.HasPrefix(file.Meta.Name, "Sell") {
		t.Errorf("the file reads %+v", file)
	}
	proposal := testkit.Must(safe.Propose(t.Context(), file.Transactions...))(t)
	testkit.Must(safe.Execute(proposal, devchain.Bob, devchain.Carol))(t)
	s.wantSold()
	s.wantPrompts(0, 0, 0)
}
