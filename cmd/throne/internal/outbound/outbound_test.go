package outbound

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"throne/internal/testkit"
)

func TestNoErrorQuotesTheURL(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	for _, path := range []string{"/secret", "/secret%"} {
		response, err := PostJSON(t.Context(), server.Client(), server.URL+path, nil, nil)
		if err == nil {
			response.Body.Close()
		}
		if err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

func TestARedirectIsTheAnswer(t *testing.T) {
	server := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	defer server.Close()
	response := testkit.Must(Get(t.Context(), WithoutRedirects(time.Minute), server.URL))(t)
	defer response.Body.Close()
	if response.StatusCode != http.StatusTemporaryRedirect {
		t.Errorf("the status is %d", response.StatusCode)
	}
}
