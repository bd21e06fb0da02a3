package assay

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/assay/agent"
	"throne/wasm/assay/mandate"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// Attestations shows what the validation registry holds on one agent. It verifies none of it: that takes the document
// behind each answer, and an EVM.
type Attestations struct {
	kit.Wired
	Asked string // the id in the route, if any

	typed string
	err   error
	shown bool
	live  kit.Live[dossier]
	page  int
}

type dossier struct {
	agent.Agent
	agent.List
	unknown error
}

// Init looks up the agent that the route names.
func (c *Attestations) Init() {
	if c.typed = c.Asked; c.typed != "" && c.App.Host != nil {
		c.submit()
	}
}

func (c *Attestations) submit() {
	c.live.Stop()
	registries, err := agent.Of(&c.App.Deployment)
	id, errID := agent.ParseID(c.typed)
	if c.err, c.shown, c.page = cmp.Or(err, errID), false, 0; c.err != nil {
		return
	}
	name := "assay/agent/" + strconv.FormatUint(id, 10)
	c.App.Host.ReplaceRoute("#/" + name)
	c.shown = true
	c.live.Start(c.App, name, func(ctx context.Context, r chain.Reader, _ common.Address) (d dossier, err error) {
		d.Agent, err = registries.Agent(ctx, r, id)
		if _, unknown := errors.AsType[*agent.UnknownError](err); unknown {
			return dossier{unknown: err}, nil
		}
		if err == nil {
			d.List, err = registries.OfAgent(ctx, r, id)
		}
		return d, err
	})
}

func (c *Attestations) count() string {
	list := &c.live.Value.List
	if list.Total == 0 {
		return "It has asked for no attestation."
	}
	return "It has asked for " + text.Count(list.Total, "attestation") +
		kit.Pick(list.Total > len(list.Validations), "; these are the newest "+strconv.Itoa(len(list.Validations)), "") +
		". This page does not verify answers: each is its validator's word until the command beside it passes."
}

// answer gives a tone only to bad news: anyone can be a validator, and say anything.
func answer(v agent.Validation) badge {
	if v.Response == nil {
		return badge{"Not answered", ""}
	}
	tone := kit.Pick(v.Response.Tag == mandate.MaterialMisstatement.Tag(), "bad", "")
	return badge{"Score " + strconv.Itoa(int(v.Response.Score)), tone}
}

func verifyCommand(v agent.Validation) string {
	return "throne assay attestation verify " + v.RequestHash.Hex()
}
