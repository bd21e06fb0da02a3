package prove

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const triageFile = proofsDir + "/slither.txt"

// parseTriage counts the findings that each key explains. A run of keys must end in a reason, on lines that start with "=".
func parseTriage(text string) (map[string]int, error) {
	explained, waiting := map[string]int{}, 0
	for i, line := range strings.Split(text+"\n", "\n") {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "= "):
			waiting = 0
		case line != "" && line[0] != '#':
			key, times, several := strings.Cut(line, " x")
			count, err := strconv.Atoi(times)
			if !several || err != nil {
				key, count = line, 1
			}
			explained[key] += count
			waiting = i + 1
		case waiting != 0:
			return nil, fmt.Errorf(`%s:%d: no "= reason" follows`, triageFile, waiting)
		}
	}
	return explained, nil
}

func compare(findings []finding, explained map[string]int) error {
	found := map[string][]string{}
	for _, f := range findings {
		found[f.key()] = append(found[f.key()], strings.TrimSpace(f.Description))
	}
	var faults []string
	for _, key := range slices.Sorted(maps.Keys(found)) {
		if all := found[key]; len(all) > explained[key] {
			faults = append(faults, fmt.Sprintf("%s: %d found, %d explained\n%s", key, len(all), explained[key], strings.Join(all, "\n")))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(explained)) {
		if len(found[key]) < explained[key] {
			faults = append(faults, key+": explained, but no longer found")
		}
	}
	if len(faults) > 0 {
		return fmt.Errorf("the findings differ from %s\n\n%s", triageFile, strings.Join(faults, "\n\n"))
	}
	return nil
}
