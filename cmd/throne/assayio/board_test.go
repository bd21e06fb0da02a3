package assayio

import (
	"bytes"
	"encoding/json"
	"os"
	"runtime"
	"strings"
	"testing"

	"throne/internal/testkit"
)

func TestABoardOfEmptyItemsIsRefusedCheaply(t *testing.T) {
	const size = 4 << 20
	for _, c := range [][3]string{
		{`"findings": [`, "{},", "{}]}"},
		{`"findings": [{"id": "A", "evidence": [`, "null,", "null]}]}"},
		{`"findings": [], "other": 1e999, "chainNotes": [`, "0,", "0]}"},
	} {
		saved := `{"version": 1, "blockNumber": "7", ` + c[0] + strings.Repeat(c[1], size/len(c[1])) + c[2]
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadBoard(strings.NewReader(saved))
		runtime.ReadMemStats(&after)
		if cost := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "limit of 200,000 items") || cost > 16*size {
			t.Errorf("%s%s…: %v, after allocating %d bytes", c[0], c[1], err, cost)
		}
	}
}

func TestAFindingNeedsAnID(t *testing.T) {
	_, err := ReadBoard(strings.NewReader(strings.Replace(smallBoard, "}]", "}, {}]", 1)))
	if err == nil || !strings.Contains(err.Error(), `finding 2 has no "id"`) {
		t.Errorf("got %v", err)
	}
}

// FuzzReadBoard checks that a board that is accepted can be judged, and is written and read again unchanged.
func FuzzReadBoard(f *testing.F) {
	f.Add([]byte(smallBoard))
	f.Add(testkit.Must(os.ReadFile("../../../test/formats/testdata/v1/board.json"))(f))
	f.Fuzz(func(t *testing.T, saved []byte) {
		b, err := ReadBoard(bytes.NewReader(saved))
		if err != nil {
			return
		}
		b.Degraded(b)
		first := testkit.Must(json.Marshal(Publish(b)))(t)
		again := testkit.Must(ReadBoard(bytes.NewReader(first)))(t)
		if second := testkit.Must(json.Marshal(Publish(again)))(t); !bytes.Equal(first, second) {
			t.Fatalf("%s became %s", first, second)
		}
	})
}
