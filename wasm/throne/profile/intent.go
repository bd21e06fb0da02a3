package profile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/wallet"
)

// Actions plans the transactions that write profiles and statements. Each intent reads the chain afresh.
type Actions throne.Actions

var (
	errNotHolder = errors.New("only the holder of this throne, or its editor, can write its profile")
	errUnchanged = errors.New("nothing differs from the profile as it stands")
)

// Message returns the call that makes a draft the ticker's profile, or why there is none. A picture that stays is not
// sent again.
func Message(file *deployment.File, t *throne.Ticker, from common.Address, draft Draft) (chain.Message, error) {
	d, err := draft.Parse()
	latest, sameImage := &t.Profile.Profile, bytes.Equal(d.Image, t.Profile.Image)
	switch {
	case !CanWrite(t, from):
		return chain.Message{}, errNotHolder
	case err != nil:
		return chain.Message{}, err
	case sameImage && d.Description == latest.Description && slices.Equal(d.Links, latest.Links) && !Inherited(latest, t.Info.ReignCount):
		return chain.Message{}, errUnchanged
	}
	keep := sameImage && len(d.Image) != 0
	if keep {
		d.Image = nil
	}
	call := profiles.At(file.Profiles).SetProfile(t.Info.Ticker, d.Description, d.Links, d.Image, keep)
	return chain.Message{From: from, To: call.To, Data: call.Data}, nil
}

// Set appends a version of a ticker's profile. The draft is the whole of it: see [DraftOf] to change one part.
func (a Actions) Set(symbol string, draft Draft) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		d, err := draft.Parse()
		if err != nil {
			return wallet.Plan{}, err
		}
		t, err := readTicker(ctx, a.Chain, a.Deployment, symbol, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		message, err := Message(a.Deployment, t, from, d)
		if err != nil {
			return wallet.Plan{}, err
		}

		picture := "None"
		if image, err := ReadImage(d.Image); err == nil && bytes.Equal(d.Image, t.Profile.Image) {
			picture = "Unchanged"
		} else if err == nil {
			picture = image.Summary()
		}
		plan := a.plan(message.Data, profiles.ProfileSetTopic, t.Info.Ticker, wallet.AddressTopic(from))
		plan.Title, plan.Done = "Publish the profile of $"+symbol, "The profile is published."
		plan.Lines = []wallet.Line{{Label: "Picture", Value: picture}, {Label: "Description", Value: oneLine(d.Description)}}
		for _, link := range d.Links {
			plan.Lines = append(plan.Lines, wallet.Line{Label: "Link", Value: link})
		}
		plan.Warnings = []string{Permanent}
		// A picture that is kept is whichever the chain has by then.
		plan.Terms = wallet.Terms{"reign": t.Info.ReignCount, "latestPicture": t.Profile.Profile.ImageID}
		plan.Next = wallet.Link{Label: "Open $" + symbol, Route: throne.Route(symbol)}
		return plan, nil
	}
}

// Post appends a statement to a ticker's live challenge, in the name that [Author] gives. A blank one withdraws the last.
func (a Actions) Post(symbol, statement string) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		stored, err := ParseText(statement)
		if err != nil {
			return wallet.Plan{}, err
		}
		t, err := readTicker(ctx, a.Chain, a.Deployment, symbol, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		author, err := Author(t, from, a.Chain.Clock().Now())
		if err != nil {
			return wallet.Plan{}, err
		}

		id := t.Latest().ID
		plan := a.plan(profiles.At(a.Deployment.Profiles).PostStatement(amount.New(id), author, stored).Data,
			profiles.StatementPostedTopic, wallet.NumberTopic(id), wallet.AddressTopic(author))
		plan.Title, plan.Done = "Post a statement on the challenge for $"+symbol, "Your statement is posted."
		if stored == "" {
			plan.Title, plan.Done = "Withdraw your statement on the challenge for $"+symbol, "Your statement is withdrawn."
		}
		plan.Lines = []wallet.Line{{Label: "In the name of", Value: author.Hex()}, {Label: "Statement", Value: oneLine(stored)}}
		plan.Warnings = []string{Permanent}
		plan.Terms = wallet.Terms{"challenge": id, "author": author}
		return plan, nil
	}
}

// SetEditor lets one other account write profiles and statements for the sender. Zero removes the editor.
func (a Actions) SetEditor(editor common.Address) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		if !a.Deployment.HasProfiles() {
			return wallet.Plan{}, ErrNotDeployed
		}
		contract := profiles.At(a.Deployment.Profiles)
		current, err := chain.Get(ctx, a.Chain, contract.EditorOf(from))
		if err = cmp.Or(err, CheckEditor(from, current, editor)); err != nil {
			return wallet.Plan{}, err
		}

		plan := a.plan(contract.SetEditor(editor).Data, profiles.EditorSetTopic, wallet.AddressTopic(from), wallet.AddressTopic(editor))
		plan.Title, plan.Done = "Remove your editor", "You have no editor now."
		if editor != (common.Address{}) {
			plan.Title, plan.Done = "Name an editor", "Your editor is named."
			plan.Lines = []wallet.Line{{Label: "Editor", Value: editor.Hex()}}
			plan.Warnings = []string{"An editor can write the profile of every throne that you hold, and post statements in your name. It cannot touch your money."}
		}
		if current != (common.Address{}) {
			plan.Lines = append(plan.Lines, wallet.Line{Label: "No longer your editor", Value: current.Hex()})
		}
		plan.Terms = wallet.Terms{"editor": current}
		return plan, nil
	}
}

// CheckEditor is why an account, whose editor is current, has no use for naming next, or nil.
func CheckEditor(account, current, next common.Address) error {
	switch {
	case next == account:
		return errors.New("you can write for yourself already: name another wallet")
	case next != current:
		return nil
	case current == common.Address{}:
		return errors.New("you have no editor to remove")
	}
	return errors.New("that wallet is your editor already")
}

func (a Actions) plan(data []byte, topics ...common.Hash) wallet.Plan {
	to := a.Deployment.Profiles
	return wallet.Plan{To: to, Data: data, Proof: wallet.Event{Address: to, Topics: topics}, Explain: reasons().Explain, Contracts: []common.Address{a.Deployment.Lens}}
}

func oneLine(stored string) string { return cmp.Or(strings.ReplaceAll(stored, "\n", " "), "None") }

// reasons words the contract's errors.
func reasons() chain.Reasons {
	const unstored = "the chain could not store this: try again with more gas"
	return chain.Reasons{
		profiles.UnknownTickerSelector:                  "no such ticker is registered: check the spelling",
		profiles.NotHolderSelector:                      errNotHolder.Error(),
		profiles.NotAuthorSelector:                      "this wallet does not write for that author: check that it is the right account",
		profiles.NotBackerSelector:                      errNotBacker.Error(),
		profiles.StatementsClosedSelector:               errStatementsClosed.Error(),
		profiles.TextTooLongSelector:                    "the text is over 1,000 bytes: shorten it",
		profiles.TooManyLinksSelector:                   "a profile has at most 4 links: leave some out",
		profiles.InvalidLinkSelector:                    "a link must start with https:// and have at most 200 characters",
		profiles.ImageTooLargeSelector:                  "the picture is over 8,192 bytes: make it smaller",
		profiles.TwoImagesSelector:                      "the picture cannot be both kept and replaced: choose one",
		profiles.UnknownVersionSelector:                 "there is no such version of the profile: look up the ticker again",
		profiles.UnknownStatementSelector:               "there is no such statement: look up the ticker again",
		profiles.SafeCastOverflowedUintDowncastSelector: "a number is more than the contract can hold: report this as a fault",
		profiles.Create2EmptyBytecodeSelector:           unstored,
		profiles.FailedDeploymentSelector:               unstored,
		profiles.InsufficientBalanceSelector:            unstored,
	}
}
