package pledge

import (
	"errors"
	"runtime"
	"strings"
	"testing"
)

// badRows are repeated to make lists that cost the most to refuse.
var badRows = map[string]string{
	"opening quote lost": `A","challenger","0.25` + "\n",
	"lines that chain":   `x","` + "\n",
	"chain that breaks":  strings.Repeat(`x","`+"\n", 999) + `x"y` + "\n",
	"unclosed quote":     `"A,challenger,1` + "\n",
	"no side":            "A,maybe,1\n",
	"wrong total":        "Total,challenger,1\n",
	"one long name":      "A b ",
	"one wide row":       "A,",
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestBadListsCostInProportion(t *testing.T) {
	const size, bytesPerByte = 100_000, 200
	for name, row := range badRows {
		for _, top := range []string{header, ""} {
			data := []byte(top + strings.Repeat(row, size/len(row)))
			var err error
			if cost := allocatedBy(func() { _, err = Read(data) }); cost > size*bytesPerByte || err == nil || len(err.Error()) > 20_000 {
				t.Errorf("%s under %q: %d bytes allocated, and an error of %.100v", name, top, cost, err)
			}
		}
	}
}

// Cells are counted because cutting one from the text allocates nothing.
func TestNoCellIsReadMoreThanThrice(t *testing.T) {
	for name, row := range badRows {
		content := strings.Repeat(row, 200_000/len(row))
		rows, read := records{rest: content, separator: ','}, 0
		for rows.next() {
			read += len(rows.cells)
		}
		if written := strings.Count(content, ",") + strings.Count(content, "\n") + 1; read > 3*written {
			t.Errorf("%s: %d cells were read of %d", name, read, written)
		}
	}
}

func TestReadingStopsAfterAHundredBadRows(t *testing.T) {
	for _, row := range []string{badRows["no side"], badRows["wrong total"]} {
		_, err := Read([]byte(header + strings.Repeat(row, 5000)))
		bad, _ := errors.AsType[BadRows](err)
		if len(bad) != 100 || bad[99].Line != 101 || !strings.HasPrefix(err.Error(), "the list has 100 bad rows or more\nline 2: ") {
			t.Errorf("%d rows: %.80v", len(bad), err)
		}
	}
}
