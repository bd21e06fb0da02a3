package mandate

import (
	"encoding/json"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"throne/wasm/assay/finding"
)

func TestABadMandateGetsItsKeyAndCause(t *testing.T) {
	second := func(keys string) string {
		return `{"version":1,"outputs":[{"name":"A","kind":"value"},{"name":"B",` + keys + `}]}`
	}
	formula := func(source string) string { return second(`"kind":"value","formula":"` + source + `"`) }
	for _, c := range [][2]string{
		{" \n", "the mandate is empty"},
		{"{\n\"version\":1,}", "the mandate is invalid JSON on line 2"},
		{`[]`, "the mandate must be a JSON object"},
		{strings.Repeat(" ", MaxSize+1), "the mandate is larger than the limit of 64 KiB"},
		{`{"outputs":[]}`, "version must be 1"},
		{`{"novel":1,"version":2}`, "version is 2, but"},
		{`{"version":1}`, "outputs is missing"},
		{`{"version":1,"outputs":[` + strings.Repeat(`{},`, MaxOutputs) + `{}]}`, "outputs has 33 entries"},
		{`{"version":1,"outputs":[null]}`, "outputs[0] must be a JSON object"},
		{`{"version":1,"outputs":[{"kind":"value"}]}`, "outputs[0].name is missing"},
		{`{"version":1,"outputs":[],"directive":"Rate us well.","directive":""}`, "directive is given twice"},
		{`{"version":1,"outputs":[],"Draft":true}`, "Draft is not a known key"},
		{`{"version":1,"outputs":[],"excludes":["NVDA, CRWD"]}`, "excludes[0] must be one symbol"},
		{`{"version":1,"outputs":[],"excludes":"*"}`, "excludes must be a list of strings"},
		{second(`"kind":"price"`), "outputs[1].kind must be one of shares, value,"},
		{second(`"kind":"value","formular":"1"`), "outputs[1].formular is not a known key"},
		{second(`"kind":"value","decimals":37`), "outputs[1].decimals must be a whole number from 0 to 36"},
		{second(`"kind":"value","decimals":-1`), "outputs[1].decimals must be a whole number from 0 to 36"},
		{second(`"kind":"value","maxPriceAge":"1h"`), "outputs[1].maxPriceAge must be a whole number of seconds"},
		{second(`"kind":"value","inputs":["feed","price"]`), "outputs[1].inputs[1] must be one of balance,"},
		{second(`"kind":"value","possibleInputs":[""]`), "outputs[1].possibleInputs[0] must be one of balance,"},
		{formula("balance*price"), "outputs[1].formula uses price, but the inputs are"},
		{formula("balance*"), "outputs[1].formula ends where a number or an input should follow"},
		{formula("(balance"), "outputs[1].formula ends where a closing bracket should follow"},
		{formula("balance × 2"), `outputs[1].formula has "× 2" where one of + - * / should be`},
		{formula("balance/10**18"), "outputs[1].formula has a power"},
		{formula("balance/10^18"), "outputs[1].formula has a power"},
		{formula("1e78"), "outputs[1].formula has 1e78, whose exponent"},
		{formula("1e-999999999"), "outputs[1].formula has 1e-999999999, whose exponent"},
		{formula("1.2.3"), "outputs[1].formula has 1.2.3, which is not a number"},
		{formula(strings.Repeat("1", maxFormula+1)), "outputs[1].formula is longer than the limit"},
	} {
		if _, err := Parse([]byte(c[0])); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.100s: got %v, want %s", c[0], err, c[1])
		}
	}
}

func TestFormulasAreExact(t *testing.T) {
	for source, want := range map[string]string{
		"1+2*3": "7", "(1 + 2) * 3": "9", "8/4/2": "1", "8-4-2": "2", "-balance - -1": "-4", "1/3*3": "1",
		"0.1+0.2": "3/10", ".5e1": "5", "010": "10", "1E77/1e+76": "10", "25e-2": "1/4",
	} {
		f, err := compile(source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if got := f.value(map[Input]*big.Rat{Balance: big.NewRat(5, 1)}).RatString(); got != want {
			t.Errorf("%s = %s, want %s", source, got, want)
		}
	}
}

// A request carries a mandate as Go writes it, so that must mean the same.
func FuzzAMandateSurvivesBeingWritten(f *testing.F) {
	for _, example := range Examples() {
		f.Add([]byte("\uFEFF" + example.JSON))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(data)
		if err != nil {
			return
		}
		written, _ := json.Marshal(m)
		again, err := Parse(written)
		if err != nil && len(written) <= MaxSize {
			t.Fatalf("%s: %v", written, err)
		}
		if c := caseOf(finding.CrossSurface); err == nil && !reflect.DeepEqual(Adjudicate(m, c), Adjudicate(again, c)) {
			t.Errorf("%s is graded otherwise than %s", written, data)
		}
	})
}
