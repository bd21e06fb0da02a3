package unsigned

import (
	"time"

	"throne/internal/safefile"
	"throne/wasm/chain"
)

// SafeFile returns the calls as a file for Safe's Transaction Builder. It adds a warning for each that would stop
// working while the owners sign.
func (tx *Transaction) SafeFile(created time.Time) []byte {
	batch := safefile.Batch{ChainID: tx.ChainID, Safe: tx.From, Created: created}
	for i := range tx.steps {
		step := &tx.steps[i]
		batch.Name, batch.Calls = step.Title, append(batch.Calls, chain.Message{To: step.To, Data: step.Data, Value: step.Value})
		if step.Cutoff.At != 0 {
			tx.Warn(step.Cutoff.Warning())
		}
	}
	return batch.Encode()
}
