package wallet

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/store"
	"throne/wasm/text"
)

const (
	journalVersion = 1
	maxEntries     = 30
	maxTitleLength = 120
	maxTopics      = 4
)

// A journal is the list of transactions, oldest first, and its copy in storage. Storage is shared
// with other tabs and perhaps other sites, so each write changes one entry of what is there now, and
// nothing read from it is ever offered for signing.
type journal struct {
	store   store.Store
	key     string
	entries []Transaction
	unsaved bool
	// forgotten lists the entries that storage refused to give up.
	forgotten []string
}

func newJournal(s store.Store, chainID uint64) journal {
	return journal{store: s, key: "transactions." + strconv.FormatUint(chainID, 10)}
}

func safeTitle(title string) string { return text.Safe(title, maxTitleLength) }

func indexOf(entries []Transaction, id string) int {
	for i := range entries {
		if entries[i].ID == id {
			return i
		}
	}
	return -1
}

func (j *journal) find(id string) *Transaction {
	if i := indexOf(j.entries, id); i >= 0 {
		return &j.entries[i]
	}
	return nil
}

// open records a call that is about to go to the wallet.
func (j *journal) open(review *Review, now time.Time) Transaction {
	entry := Transaction{
		Title: safeTitle(review.Title), Status: Requested, Time: now.Unix(),
		From: review.From, To: review.To, Data: review.Data, Value: amount.JSON(review.Value), Proof: review.Proof,
		ContractAccount: review.contractAccount, Nonce: review.nonce, Searched: review.block,
		Unsigned: review.unsigned, Owners: review.Owners,
		watch: watchState{since: now, due: now.Add(requestedPoll), plan: &review.Plan},
	}
	if review.Owners > 0 {
		entry.Cutoff = review.Cutoff
	}
	for n := now.UnixNano(); entry.ID == "" || j.find(entry.ID) != nil; n++ {
		entry.ID = strconv.FormatInt(n, 36)
	}
	for i := range j.entries { // the node may not have seen the sender's earlier transactions yet
		if earlier := &j.entries[i]; earlier.From == entry.From && earlier.Status == Pending {
			entry.Nonce = max(entry.Nonce, earlier.Nonce+1)
		}
	}
	j.entries = trim(append(j.entries, entry))
	j.save(&entry)
	return entry
}

// adopt takes in the stored entries that this page does not have.
func (j *journal) adopt(now time.Time) {
	stored := j.load()
	// Another tab's request disappears from storage when its user declines it.
	j.entries = slices.DeleteFunc(j.entries, func(entry Transaction) bool {
		return entry.watch.adopted && entry.Status == Requested && indexOf(stored, entry.ID) < 0
	})
	for _, entry := range stored {
		entry.Time = min(entry.Time, now.Unix())
		entry.watch = watchState{since: time.Unix(entry.Time, 0), adopted: true}
		entry.Overdue = entry.Open() && now.Sub(entry.watch.since) > overdueAfter
		switch known := j.find(entry.ID); {
		case entry.Status == Requested && !entry.watched(now): // it was never sent
		case known == nil && !slices.Contains(j.forgotten, entry.ID):
			j.entries = append(j.entries, entry)
		case known != nil && known.watch.adopted && known.Status == Requested:
			*known = entry
		}
	}
	j.entries = trim(j.entries)
}

// load returns the stored entries that make sense. What is damaged or of another version is ignored.
func (j *journal) load() []Transaction {
	var raw []json.RawMessage
	if store.Load(j.store, j.key, journalVersion, &raw) != nil {
		return nil
	}
	var entries []Transaction
	for _, item := range raw[max(0, len(raw)-maxEntries):] {
		var entry Transaction
		if json.Unmarshal(item, &entry) == nil && entry.valid() && indexOf(entries, entry.ID) < 0 {
			entry.Title, entry.Cutoff.What = safeTitle(entry.Title), safeTitle(entry.Cutoff.What)
			entries = append(entries, entry)
		}
	}
	return entries
}

func (t *Transaction) valid() bool {
	switch t.Status {
	case Requested, Unsent, Expired:
	case Pending, Confirmed, Reverted, Ineffective, Replaced:
		if t.Hash == (common.Hash{}) && t.Batch == "" {
			return false
		}
	default:
		return false
	}
	return t.ID != "" && t.Title != "" && t.Time > 0 && t.Searched < 1<<63 && t.Proof.valid()
}

func (e *Event) valid() bool {
	return len(e.Topics) > 0 && len(e.Topics) <= maxTopics && e.Topics[0] != common.Hash{}
}

func (j *journal) save(entry *Transaction) {
	stored := j.load()
	if i := indexOf(stored, entry.ID); i < 0 {
		stored = trim(append(stored, *entry))
	} else {
		stored[i] = *entry
	}
	j.unsaved = store.Save(j.store, j.key, journalVersion, stored) != nil
}

func (j *journal) remove(id string) {
	j.entries = without(j.entries, id)
	if store.Save(j.store, j.key, journalVersion, without(j.load(), id)) != nil {
		j.forgotten = append(j.forgotten, id)
	}
}

func without(entries []Transaction, id string) []Transaction {
	if i := indexOf(entries, id); i >= 0 {
		return slices.Delete(entries, i, i+1)
	}
	return entries
}

// trim keeps maxEntries, giving up the oldest finished ones before any that is open.
func trim(entries []Transaction) []Transaction {
	for len(entries) > maxEntries {
		oldest := 0
		for i := range entries {
			if !entries[i].Open() {
				oldest = i
				break
			}
		}
		entries = without(entries, entries[oldest].ID)
	}
	return entries
}
