package chain

// maxQuiet is the longest that a chain is believed to have made no block, in seconds.
const maxQuiet = 10 * 60

// Deadline returns the chain time that lies some seconds ahead, for a transaction to carry.
//
// On a quiet chain Now can be so late that such a deadline has already passed. So here, and only
// here, the device's date counts if it is ahead, unless by so much that it must be wrong.
func (c *Clock) Deadline(seconds uint64) uint64 {
	now, device := c.Now(), uint64(max(c.timer.Now().Unix(), 0))
	if now < device && device-now <= maxQuiet {
		now = device
	}
	return now + seconds
}
