package mutate

import (
	"testing"

	"throne/cmd/dev/toolchain"
)

// The mutation run is too slow for every change, so this notices at once when an edit strands a mutant.
func TestEveryListedMutantFitsItsSource(t *testing.T) {
	root, err := toolchain.Root()
	if err != nil {
		t.Fatal(err)
	}
	sections, err := Sections()
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range sections {
		if _, err := load(root, section); err != nil {
			t.Error(err)
		}
	}
}
