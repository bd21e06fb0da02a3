package bench

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/deployment"
)

// connect puts the stand-in for the public RPC before a chain, across a new link, and returns the deployment that uses it.
func connect(b *testing.B, chain *devchain.Chain, p profile) (*link, deployment.File) {
	l := &link{profile: p}
	node := testkit.Must(url.Parse(rpcdouble.Start(b, chain.URL).URL))(b)
	file := chain.Deployment
	file.RPCURLs = []string{l.serve(b, httputil.NewSingleHostReverseProxy(node))}
	return l, file
}

// serve returns the URL of a new origin, of which the browser has nothing cached.
func (l *link) serve(b *testing.B, handler http.Handler) string {
	server := httptest.NewServer(l.throttle(handler))
	b.Cleanup(server.Close)
	return server.URL + "/"
}

// built is the site, once a benchmark has needed it.
var built map[string][]byte

// shipped returns the files of the site as it ships, by path. With -short they are only gzipped quickly.
func shipped(b *testing.B) map[string][]byte {
	if built == nil {
		dir, build := b.TempDir(), bundle.Build
		if testing.Short() {
			build = bundle.Draft
		}
		testkit.Check(b, build(b.Context(), testkit.Must(toolchain.Root())(b), dir))
		built = map[string][]byte{}
		for _, entry := range testkit.Must(os.ReadDir(dir))(b) {
			built["/"+entry.Name()] = testkit.Must(os.ReadFile(filepath.Join(dir, entry.Name())))(b)
		}
	}
	return built
}

// buildThrone returns those files for a deployment.
func buildThrone(b *testing.B, file deployment.File) map[string][]byte {
	files := maps.Clone(shipped(b))
	files["/deployment.json"] = testkit.Must(file.Encode())(b)
	return files
}

// staticHost gzips text, lets the browser keep the bundles for good and has it revalidate the rest.
func staticHost(b *testing.B, files map[string][]byte) http.Handler {
	mux := http.NewServeMux()
	for name, content := range files {
		header := map[string]string{
			"Content-Type": mime.TypeByExtension(path.Ext(name)), "Cache-Control": "no-cache", "ETag": fmt.Sprintf(`"%x"`, sha256.Sum256(content)),
		}
		if strings.HasPrefix(name, "/app.") || strings.HasPrefix(name, "/chunk-") {
			header["Cache-Control"] = "max-age=31536000, immutable"
		}
		if extension := path.Ext(name); extension != ".gz" && extension != ".png" && name != "/"+bundle.OfflinePage {
			header["Content-Encoding"], content = "gzip", gzipped(b, content)
		}
		mux.HandleFunc(strings.Replace(name, "index.html", "{$}", 1), func(w http.ResponseWriter, r *http.Request) {
			for key, value := range header {
				w.Header().Set(key, value)
			}
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
		})
	}
	return mux
}

func gzipped(b *testing.B, content []byte) []byte {
	var out bytes.Buffer
	w := testkit.Must(gzip.NewWriterLevel(&out, gzip.BestCompression))(b)
	testkit.Must(w.Write(content))(b)
	testkit.Check(b, w.Close())
	return out.Bytes()
}
