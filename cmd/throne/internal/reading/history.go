package reading

import (
	"context"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/status"
)

// History is a ticker's dynasty log.
type History struct {
	At
	Symbol     string   `json:"symbol"`
	Token      Currency `json:"token"`
	ReignCount uint64   `json:"reignCount"`
	Reigns     []Reign  `json:"reigns"` // newest first
}

// Reign is a reign with the challenges fought during it, newest first.
type Reign struct {
	status.Reign
	Challenges []*Challenge `json:"challenges"`
}

// History reads a ticker's reigns, after the newest skip and at most limit of them. A limit of zero is none.
func (s Source) History(ctx context.Context, typed string, skip, limit uint64) (*History, error) {
	r, err := s.pin()
	if err != nil {
		return nil, err
	}
	t, err := Ticker(ctx, r, s.Deployment, typed, common.Address{})
	if err != nil {
		return nil, err
	}
	h := &History{At: at(t.Head), Symbol: t.Info.Symbol, Token: currencyOf(t.Asset()), ReignCount: t.Info.ReignCount, Reigns: []Reign{}}
	newest, older := h.ReignCount-min(skip, h.ReignCount), uint64(0)
	if limit != 0 {
		older = newest - min(limit, newest)
	}
	for page := t.Dynasty(); newest > 0; {
		for i := range page.Eras {
			if era := &page.Eras[i]; older <= era.Index && era.Index < newest {
				if err := h.add(era); err != nil {
					return nil, err
				}
			}
		}
		if page.Next.Reigns <= older || len(page.Eras) == 0 {
			break
		}
		s.progress(h.ReignCount-page.Next.Reigns, h.ReignCount-older)
		if page, err = throne.ReadDynasty(ctx, r, s.Deployment, t.Info.Ticker, page.Next, throne.MaxRows); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// HistoryCSV is the whole log, as the site exports it.
func (s Source) HistoryCSV(ctx context.Context, typed string) (throne.Export, error) {
	r, err := s.pin()
	if err != nil {
		return throne.Export{}, err
	}
	t, err := Ticker(ctx, r, s.Deployment, typed, common.Address{})
	if err != nil {
		return throne.Export{}, err
	}
	return t.ExportLog(ctx, r, s.Chain, s.Deployment, func(done uint64) {
		if done < t.Info.ReignCount {
			s.progress(done, t.Info.ReignCount)
		}
	})
}

// add joins up a reign whose challenges run over several pages.
func (h *History) add(era *throne.Era) error {
	if len(h.Reigns) == 0 || h.Reigns[len(h.Reigns)-1].Number != era.Index+1 {
		h.Reigns = append(h.Reigns, Reign{status.Reign{
			Number: era.Index + 1, Controller: era.Reign.Controller.Hex(), From: era.Reign.From, To: era.Reign.To, EndedBy: era.Reign.EndedBy,
			Earned: status.Pair{ETH: amount.JSON(era.EarnedEth), Token: amount.JSON(era.EarnedToken)},
		}, []*Challenge{}})
	}
	reign := &h.Reigns[len(h.Reigns)-1]
	for i := range era.Challenges {
		c, err := challengeOf(&era.Challenges[i].Info)
		if err != nil {
			return err
		}
		reign.Challenges = append(reign.Challenges, c)
	}
	return nil
}

func (h *History) Write(w io.Writer) {
	fmt.Fprintf(w, "$%s has had %s.\n\n", h.Symbol, text.Count(int(h.ReignCount), "reign"))
	row(w, "WHAT", "WHO", "FROM", "TO", "RESULT")
	for _, r := range h.Reigns {
		row(w, fmt.Sprint("Reign ", r.Number), r.Controller, text.Date(r.From), dateOrNow(r.To),
			"earned "+ether.short(r.Earned.ETH)+" and "+h.Token.short(r.Earned.Token))
		for _, c := range r.Challenges {
			row(w, fmt.Sprint("  Challenge ", c.ID), c.Candidate, text.Date(c.OpenedAt), dateOrNow(c.FinalizedAt),
				c.Result+", "+ether.short(c.ChallengerStake)+" against "+ether.short(c.ReigningStake))
		}
	}
	if len(h.Reigns) > 0 {
		if oldest := h.Reigns[len(h.Reigns)-1].Number; oldest > 1 {
			fmt.Fprintf(w, "\nFor earlier reigns, pass --skip %d or --limit 0.\n", h.ReignCount-oldest+1)
		}
	}
	h.write(w)
}

func dateOrNow(unix uint64) string {
	if unix == 0 {
		return "now"
	}
	return text.Date(unix)
}
