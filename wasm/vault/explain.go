package vault

import (
	"throne/wasm/chain"
	"throne/wasm/vault/bind/hook"
	"throne/wasm/vault/bind/perk"
)

const (
	notForWallets = "wallets may not call that function of the vault: use another copy of this site"
	badLaunch     = "the vault refused to be set up that way: check the addresses and the pool given to its deployment"
	badRehearsal  = "the vault could not rehearse the swap to find its fee: try again in a moment"
)

var reasons = chain.Reasons{
	hook.NothingToRedeemSelector:          "no pending fees can be redeemed now: someone may just have redeemed them",
	hook.NoCirculatingSupplySelector:      "no PERK is in circulation, so none can be tendered",
	hook.ExceedsCirculatingSupplySelector: "that is more PERK than is in circulation: lower the amount",
	hook.ZeroPayoutSelector:               "that is too little PERK to be paid anything: tender more",
	hook.PayoutTooLowSelector:             "the float fell after your review, so nothing was tendered: review the new payout",
	hook.TenderExpiredSelector:            "the tender's deadline passed before it ran, so nothing was tendered: start it again",
	hook.AskTooSoonSelector:               "someone has already asked this week: wait for the next ask",
	hook.FloatTooSmallSelector:            "the float is below the 0.6 IMD that an ask needs: redeem pending fees or wait for trades",
	hook.TransferFailedSelector:           "a token refused a transfer: check your PERK balance and approval, and whether IMD is paused or blocks your wallet",
	hook.ReentrancySelector:               "the vault was called again in the middle of an action: send one action at a time",
	hook.NotBoundPoolSelector:             "this is not the vault's pool: use another copy of this site",

	hook.NotPoolManagerSelector:     notForWallets,
	hook.NotSelfSelector:            notForWallets,
	hook.HookNotImplementedSelector: notForWallets,

	hook.SimulatedSelector:              badRehearsal,
	hook.SimulationDidNotRevertSelector: badRehearsal,

	hook.ZeroAddressSelector:     badLaunch,
	hook.NotFactorySelector:      badLaunch,
	hook.WrongCurrenciesSelector: badLaunch,
	hook.WrongFeeSelector:        badLaunch,
	hook.AlreadyBoundSelector:    badLaunch,

	perk.InsufficientBalanceSelector:   "the wallet holds too little PERK: lower the amount",
	perk.InsufficientAllowanceSelector: "the PERK approval is too low: start again to approve the right amount",
	perk.TransferToZeroAddressSelector: "PERK cannot be sent to the zero address: choose another",
}
