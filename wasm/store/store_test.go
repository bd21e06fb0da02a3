package store_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"throne/wasm/store"
)

func TestSavedValuesComeBackUntilDeleted(t *testing.T) {
	var s store.Memory
	if err := store.Save(&s, "k", 2, []int{1, 2}); err != nil {
		t.Fatal(err)
	}
	if text, _ := s.Get("k"); text != `{"version":2,"value":[1,2]}` {
		t.Errorf("stored %s", text)
	}
	var got []int
	if err := store.Load(&s, "k", 2, &got); err != nil || !slices.Equal(got, []int{1, 2}) {
		t.Errorf("loaded %v, %v", got, err)
	}
	if err := s.Delete("k"); err != nil {
		t.Fatal(err)
	}
	if err := store.Load(&s, "k", 2, &got); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("after Delete: %v", err)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]error{
		``:                          store.ErrCorrupt,
		`null`:                      store.ErrCorrupt,
		`[1]`:                       store.ErrCorrupt,
		`{"version":1}`:             store.ErrCorrupt,
		`{"version":1,"value":"x"}`: store.ErrCorrupt,
		`{"version":2,"value":[1]}`: store.ErrVersion,

		strings.Repeat(" ", store.MaxValueSize+1): store.ErrTooLarge,
	} {
		var s store.Memory
		if err := s.Set("k", text); err != nil {
			t.Fatal(err)
		}
		if err := store.Load(&s, "k", 1, new([]int)); !errors.Is(err, want) {
			t.Errorf("%.30q: got %v, want %v", text, err, want)
		}
	}
}

func TestSaveRefusesWhatLoadWouldRefuse(t *testing.T) {
	err := store.Save(new(store.Memory), "k", 1, strings.Repeat("x", store.MaxValueSize))
	if !errors.Is(err, store.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
