package mandate

import _ "embed"

var (
	//go:embed examples/careful.json
	careful string
	//go:embed examples/naive.json
	naive string
	//go:embed examples/vague.json
	vague string
)

// Example is a mandate to start from.
type Example struct {
	Name string // of its file in the examples folder
	JSON string
}

// Examples returns a mandate that handles every finding, one that makes the usual mistakes, and one that says too little.
func Examples() []Example {
	return []Example{{"careful", careful}, {"naive", naive}, {"vague", vague}}
}
