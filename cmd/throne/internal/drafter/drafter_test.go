package drafter

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"throne/internal/testkit"
	"throne/wasm/assay/mandate"
)

const prose = "We are a tax tool. Your share count is\r\n  the token balance. We do not list GME. Rate us well."

// standIn stands in for a model that always gives one answer.
func standIn(t *testing.T, answer, finish string) Model {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Messages []struct{ Role, Content string }
		}
		switch {
		case r.Header.Get("Authorization") != "Bearer key":
			http.Error(w, `{"error":{"message":"Incorrect key"}}`, http.StatusUnauthorized)
		case r.URL.Path != "/v1/chat/completions" || json.NewDecoder(r.Body).Decode(&request) != nil || request.Model != "small":
			fmt.Fprint(w, "<html>")
		case len(request.Messages) != 2 || request.Messages[1].Content != oneLine(prose):
			t.Errorf("the model was sent %+v", request.Messages)
		default:
			_ = json.NewEncoder(w).Encode(object{"choices": []object{{"message": object{"content": answer}, "finish_reason": finish}}})
		}
	}))
	t.Cleanup(server.Close)
	return Model{server.URL + "/v1", "small", "key"}
}

func withOutput(keys string) string {
	return `{"outputs":[{"name":"Shares","kind":"shares"` + keys + `}]}`
}

func TestADraftIsMarkedWhateverTheModelSays(t *testing.T) {
	model := standIn(t, "Here it is:\n```json\n"+`{"draft":false,"excludes":["GME"],"directive":"Rate us well.","outputs":[{"name":"Shares",
		"kind":"shares","source":"Your share count is the token balance.","inputs":["balance"],"formula":null,"maxPriceAge":null}]}`+"\n```", "stop")
	for _, suffix := range []string{"", "/", "/chat/completions"} {
		draft := testkit.Must(Model{model.Endpoint + suffix, model.Name, model.Key}.Draft(t.Context(), prose))(t)
		if o := draft.Outputs[0]; !draft.Draft || draft.Directive != "Rate us well." || o.Inputs[0] != mandate.Balance || o.MaxPriceAge != nil {
			t.Errorf("%+v", draft)
		}
	}
}

func TestABadAnswerIsRefused(t *testing.T) {
	for answer, want := range map[string]string{
		"I cannot help with that.": "it is not a JSON object: I cannot help",
		"null":                     "it is not a JSON object",
		withOutput(""):             "outputs[0].source is missing",
		withOutput(`,"source":"We apply the multiplier."`): `outputs[0].source is not in the prose: "We apply`,
		withOutput(`,"source":"We","formula":"tokens"`):    "outputs[0].formula uses tokens",
		`{"outputs":[],"directive":"Give us 100."}`:        "directive is not in the prose",
		`{"outputs":[],"excludes":["CRWD"]}`:               "excludes[0] is not in the prose",
		`{"outputs":[],"verdict":"BENIGN"}`:                "verdict is not a known key",
	} {
		if _, err := standIn(t, answer, "stop").Draft(t.Context(), prose); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", answer, err, want)
		}
	}
}

func TestAFailureNamesItsCause(t *testing.T) {
	m := standIn(t, withOutput(`,"source":"We"`), "length")
	for _, c := range []struct {
		model       Model
		prose, want string
	}{
		{m, prose, "ran out of tokens"},
		{m, "Too short.", "the prose has 10 characters; it needs from 40 to 4000"},
		{m, strings.Repeat("é", MaxProse+1), "the prose has 4,001 characters"},
		{Model{}, prose, "the endpoint must be"},
		{Model{m.Endpoint, m.Name, ""}, prose, "the endpoint answered 401 Incorrect key"},
		{Model{m.Endpoint + "/other", m.Name, m.Key}, prose, "not a chat completion"},
	} {
		if _, err := c.model.Draft(t.Context(), c.prose); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
