package keeper

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/internal/signer"
	"throne/internal/disk"
	"throne/wasm/amount"
	"throne/wasm/deployment"
)

const journalVersion = 1

// Journal is the keeper's state. A transaction is entered, and the file written, before any node sees it.
type Journal struct {
	Version  int            `json:"version"`
	ChainID  uint64         `json:"chainId"`
	Registry common.Address `json:"registry"`
	Wallet   common.Address `json:"wallet"`
	// Defences is by ticker. One stays when its budget is no longer given, so that what it spent is not forgotten.
	Defences map[string]*defence `json:"defences"`
	// Transactions are in the order of signing. Of those with one nonce, at most one can be mined.
	Transactions []*entry `json:"transactions"`

	path string // empty if it must not be written
}

type defence struct {
	Budget amount.JSON `json:"budget"`
	// Holder is who held the throne when this budget was first given.
	Holder common.Address `json:"holder"`
	// Spent is what was staked in challenges that are over, whose transactions have left the journal.
	Spent amount.JSON `json:"spent"`
}

// entry is a transaction that was signed, whether or not it was ever sent.
type entry struct {
	purpose
	Title string `json:"title"`
	signer.Signed
	SignedAt uint64 `json:"signedAt"` // in chain time
	// Outcome is Confirmed, Reverted or Replaced while the chain has used the nonce, and otherwise empty.
	Outcome string `json:"outcome,omitempty"`
}

// OpenJournal reads the journal at path, or starts one, and keeps other keepers from it until release.
func OpenJournal(path string, file *deployment.File, wallet common.Address) (j *Journal, release func(), err error) {
	release, err = disk.TryLock(path + ".lock")
	if errors.Is(err, disk.ErrLocked) {
		return nil, nil, fmt.Errorf("another keeper is running with %s: stop it first", path)
	} else if err != nil {
		return nil, nil, fmt.Errorf("cannot save the keeper's state: %w; name another file with --state", err)
	}
	if j, err = ReadJournal(path, file, wallet); err == nil {
		j.path = path
		err = j.save() // fail now, and not when a defence is due
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return j, release, nil
}

// ReadJournal is OpenJournal for a dry run. It takes no lock, and the file is never written.
func ReadJournal(path string, file *deployment.File, wallet common.Address) (*Journal, error) {
	j := new(Journal)
	err := disk.ReadJSON(path, j)
	if errors.Is(err, fs.ErrNotExist) {
		return &Journal{
			Version: journalVersion, ChainID: file.ChainID, Registry: file.Registry, Wallet: wallet, Defences: map[string]*defence{}, Transactions: []*entry{},
		}, nil
	}
	if err == nil {
		err = j.check(file, wallet)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the state in %s, and left it as it is: %w; restore it, or name another file with --state, which starts each budget anew", path, err)
	}
	return j, nil
}

func (j *Journal) check(file *deployment.File, wallet common.Address) error {
	switch {
	case j.Version != journalVersion || j.Defences == nil || j.Transactions == nil:
		return fmt.Errorf("it is not a keeper's state of version %d", journalVersion)
	case j.ChainID != file.ChainID || j.Registry != file.Registry || j.Wallet != wallet:
		return errors.New("it belongs to another chain, registry or wallet")
	}
	errDamaged := errors.New("a part of it is missing")
	for _, d := range j.Defences {
		if d == nil {
			return errDamaged
		}
	}
	for _, e := range j.Transactions {
		if e == nil || len(e.Raw) == 0 || e.Kind == stake && j.Defences[e.Symbol] == nil {
			return errDamaged
		}
	}
	return nil
}

func (j *Journal) save() error {
	if j.path == "" {
		return nil
	}
	if err := disk.WriteJSON(j.path, j); err != nil {
		return fmt.Errorf("cannot save the keeper's state, so nothing is sent: %w", err)
	}
	return nil
}

// enter keeps a transaction only if the file does too.
func (j *Journal) enter(e *entry) error {
	j.Transactions = append(j.Transactions, e)
	err := j.save()
	if err != nil {
		j.Transactions = j.Transactions[:len(j.Transactions)-1]
	}
	return err
}

// latest is the last transaction that was signed with a nonce, or nil.
func (j *Journal) latest(nonce uint64) *entry {
	for _, e := range slices.Backward(j.Transactions) {
		if e.Nonce == nonce {
			return e
		}
	}
	return nil
}

func (j *Journal) signedBeyond(nonce uint64) bool {
	return slices.ContainsFunc(j.Transactions, func(e *entry) bool { return e.Nonce > nonce })
}
