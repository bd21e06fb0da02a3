package bundle

import (
	"net/http"
	"path"
	"strings"
)

// Handler serves a built site the way a plain static host does.
func Handler(dir string) http.Handler {
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lifetime := "no-cache"
		if strings.HasPrefix(path.Base(r.URL.Path), "app.") {
			lifetime = "max-age=31536000, immutable"
		}
		w.Header().Set("Cache-Control", lifetime)
		if path.Base(r.URL.Path) == safeManifest {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		files.ServeHTTP(w, r)
	})
}
