package wallet

import (
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/wallet"
)

const maxRDNSLength = 48

const unsavedWarning = "This browser’s storage is blocked or full, so a reload would forget this. The transaction itself is not affected."

var statusNames = map[wallet.Status]string{
	wallet.Requested:   "Unconfirmed",
	wallet.Pending:     "Pending",
	wallet.Confirmed:   "Done",
	wallet.Reverted:    "Reverted",
	wallet.Ineffective: "No effect",
	wallet.Unsent:      "Not sent",
	wallet.Replaced:    "Replaced",
	wallet.Expired:     "Expired",
}

func statusName(tx *wallet.Transaction) string {
	return kit.Pick(tx.Proposed(), "Waiting for owners", statusNames[tx.Status])
}

func tone(tx *wallet.Transaction) string {
	return kit.Pick(tx.Open(), "gold", kit.Pick(tx.Status == wallet.Confirmed, "good", "bad"))
}

func explanation(tx *wallet.Transaction) string { return kit.Sentence(errors.New(tx.Explanation())) }

func hasHash(tx *wallet.Transaction) bool { return tx.Hash != common.Hash{} && !tx.Proposed() }
