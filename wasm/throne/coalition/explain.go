package coalition

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/clone"
	"throne/wasm/throne/bind/factory"
)

// The risks that a page states beside the actions that they concern.
const (
	riskLastSecond = "A stranger who matches the challenger's side in the last second earns up to 10% of it in a day, and members lose 20%."
	RiskAnyone     = "Anyone can take shares, the holder and the organiser included. Staking on both sides fakes a need: in the last second, half the shares cost about 40% of the members' stake."
	RiskLost       = "The throne can be lost again, and the fees with it. Defending it earns no shares, and members who do not defend keep theirs."
	RiskLater      = "This coalition took its members in an earlier challenge. Backing it now earns no share of the fees."
	RiskOrganiser  = "The organiser writes the ticker's profile and can never be replaced. It has no power over members' money."
	RiskImpostor   = "Only an address that this site marks as a coalition is one. Join with the button here: ETH sent straight to its address is a gift to the members."
	RiskTax        = "A token that taxes transfers is taxed three times on its way to you, so less arrives than is shown."
)

var (
	errNotDeployed = errors.New("coalitions are not deployed on this chain")
	errClosed      = errors.New("staking has closed, so nobody can join: wait for the result")
)

// reasons words the errors of the factory and of a coalition. Those of the registry and the hook pass through them.
func reasons() chain.Reasons {
	const internal = "the coalition refused a call that the site should not make: report this as a fault"
	return chain.Reasons{
		factory.FeeTooHighSelector:          ErrFeeTooHigh.Error(),
		factory.GoalTooLowSelector:          errGoalTooLow.Error(),
		factory.InvalidStakeSelector:        "the organiser stakes from 0.01 ETH up to the goal: change the amount",
		factory.NoCutSelector:               "this ticker has no pool that pays fees, so a coalition would earn nothing: challenge for a wallet",
		factory.FailedDeploymentSelector:    internal,
		factory.InsufficientBalanceSelector: internal,

		clone.AboveRoomSelector:                    "the coalition has too little room: enter less",
		clone.TooFewSharesSelector:                 "this stake now earns a smaller share than you reviewed, so nothing was staked: review it again",
		clone.InvalidRecipientSelector:             "a coalition cannot pay itself: enter another address",
		clone.NotFactorySelector:                   internal,
		clone.ReentrancyGuardReentrantCallSelector: "the recipient or the token called back into the coalition: claim to another address, or without the token",
	}
}

func explain(revert []byte) error {
	if full, err := clone.DecodeAboveRoomError(revert); err == nil {
		return errAboveRoom(full.Room)
	}
	return chain.Explain(revert, reasons(), throne.Reasons())
}

func errAboveRoom(room uint256.Int) error {
	if room.IsZero() {
		return errors.New("the coalition is full: only a larger defence makes more room")
	}
	return errors.New("the coalition has room for " + amount.ExactETH(room) + " more: enter that or less")
}

// refusal is the error that a contract would give, for a check made before asking it.
func refusal(selector abi.Selector) error { return explain(selector.With()) }
