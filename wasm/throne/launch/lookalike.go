package launch

import "strings"

// confusable lists the characters of a symbol that pass for one another.
var confusable = []string{"O0", "I1L", "S5", "B8", "Z2", "G6"}

// maxLookalikes bounds one check, so that it fits a single request.
const maxLookalikes = 128

// lookalikes returns the symbols that could be mistaken for an upper-case one, those with the fewest
// changes first, and whether that is all of them.
func lookalikes(symbol string) (similar []string, complete bool) {
	queue := []string{symbol}
	seen := map[string]bool{symbol: true}
	for next := 0; next < len(queue); next++ {
		base := queue[next]
		for i := range len(base) {
			for _, twin := range twins(base[i]) {
				variant := base[:i] + string(twin) + base[i+1:]
				if seen[variant] {
					continue
				}
				if len(queue) > maxLookalikes {
					return queue[1:], false
				}
				seen[variant] = true
				queue = append(queue, variant)
			}
		}
	}
	return queue[1:], true
}

func twins(c byte) string {
	for _, group := range confusable {
		if strings.IndexByte(group, c) >= 0 {
			return group
		}
	}
	return ""
}
