package throne

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne/bind/lens"
)

// An Era is a reign with the challenges fought during it, newest first. Only the first can have won.
type Era struct {
	lens.ReignRow
	Challenges []lens.ChallengeRow
}

// continues reports whether an earlier page has listed the reign too. latestID is the ticker's latest challenge.
func (e *Era) continues(latestID uint64) bool {
	return len(e.Challenges) > 0 && e.Challenges[0].Info.ID != cmp.Or(e.Reign.EndedBy, latestID)
}

// Dynasty is a page of the dynasty log, newest first. A reign with many challenges runs over several pages.
type Dynasty struct {
	Eras []Era
	// Next is where the following page starts. It is zero after the last.
	Next Bookmark
	// Evidence is the read of the reigns.
	Evidence chain.Citation
}

// A Bookmark is a place in a ticker's dynasty log.
type Bookmark struct {
	Reigns      uint64 // how many reigns are still to list
	ChallengeID uint64 // the next challenge to list, or zero
}

// Dynasty is the first page of the log.
func (t *Ticker) Dynasty() Dynasty {
	page := groupEras(t.Reigns, t.Challenges)
	page.Evidence = t.Evidence
	return page
}

// ReadDynasty reads the page at a bookmark, of at most size reigns and size challenges, in one request.
func ReadDynasty(ctx context.Context, r chain.Reader, file *deployment.File, ticker common.Hash, at Bookmark, size uint64) (Dynasty, error) {
	var (
		batch      chain.Batch
		reigns     []lens.ReignRow
		challenges []lens.ChallengeRow
	)
	view := lens.At(file.Lens)
	result := chain.Into(&batch, &reigns, view.Reigns(ticker, amount.New(at.Reigns), amount.New(size)))
	if at.ChallengeID != 0 {
		chain.Into(&batch, &challenges, view.Challenges(amount.New(at.ChallengeID), common.Address{}, amount.New(size)))
	}
	if _, err := r.Read(ctx, &batch); err != nil {
		return Dynasty{}, err
	}
	page := groupEras(reigns, challenges)
	page.Evidence = result.Citation()
	return page, nil
}

func groupEras(reigns []lens.ReignRow, challenges []lens.ChallengeRow) (page Dynasty) {
	var nextID uint64
	if len(challenges) > 0 {
		nextID = challenges[0].Info.ID
	}
	for i, reign := range reigns {
		// A challenge that won, other than the one that ended this reign, belongs to the reign before.
		count := 0
		for count < len(challenges) && (challenges[count].Info.Status != StatusWon || challenges[count].Info.ID == reign.Reign.EndedBy) {
			nextID = challenges[count].Info.PreviousID
			count++
		}
		// A challenge ended every past reign, so one without any is the reign that might have run over, and did not.
		if count > 0 || reign.Reign.EndedBy == 0 {
			page.Eras = append(page.Eras, Era{reign, challenges[:count]})
		}
		challenges = challenges[count:]
		page.Next = Bookmark{reign.Index, nextID}
		if len(challenges) == 0 && nextID != 0 {
			if i+1 == len(reigns) || reigns[i+1].Reign.EndedBy != nextID {
				page.Next.Reigns++ // this reign may have more challenges
			}
			break
		}
	}
	return page
}
