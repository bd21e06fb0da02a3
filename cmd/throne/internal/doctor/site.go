package doctor

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"throne/wasm/text"
)

const (
	fileTimeout = time.Minute
	maxFile     = 16 << 20

	publishAgain = "Publish every file of one release, unchanged, into one folder."
)

var (
	assetName   = regexp.MustCompile(`app\.[0-9a-f]{12}\.[a-z.]*[a-z]`)
	inlineStyle = regexp.MustCompile(`(?s)<style>(.*?)</style>`)
)

// checkSite fetches the page and the files that it names.
func (d *Doctor) checkSite(ctx context.Context) []Check {
	if d.Site == nil {
		return []Check{warn("Once it is published, run this with the site's URL.", "only the deployment file was given, so no host was examined")}
	}
	page, problem := d.download(ctx, "")
	if problem != nil {
		return []Check{*problem}
	}
	names := slices.Compact(slices.Sorted(slices.Values(assetName.FindAllString(string(page), -1))))
	if len(names) == 0 {
		return []Check{fail(publishAgain, "the page beside deployment.json is not Throne's")}
	}

	var problems []Check
	if !secure(d.Site) {
		problems = append(problems, fail("Serve it over HTTPS.", "over plain HTTP, anyone on a visitor's network can change the addresses"))
	}
	if !allowsItsStyle(page) {
		problems = append(problems, fail("Turn off the host's rewriting of HTML, such as minifying.", "the page's style is not the one that its policy allows, so it shows unstyled"))
	}
	for _, name := range append(names, "sw.js") {
		switch content, problem := d.download(ctx, name); {
		case problem != nil:
			problems = append(problems, *problem)
		case bytes.Equal(content, page):
			problems = append(problems, fail(publishAgain, "%s is missing, and the host answers with the page instead", name))
		case !belongs(name, content, names):
			problems = append(problems, fail(publishAgain, "%s is not the file that this page was built with", name))
		}
	}
	return orElse(problems, pass("the page and its %s are of one release", text.Count(len(names)+1, "file")))
}

// secure reports whether browsers trust an address as they do HTTPS, and the site's policy with them.
func secure(address *url.URL) bool {
	return address.Scheme == "https" || address.Hostname() == "127.0.0.1" || address.Hostname() == "localhost"
}

func allowsItsStyle(page []byte) bool {
	style := inlineStyle.FindSubmatch(page)
	if style == nil {
		return false
	}
	sum := sha256.Sum256(style[1])
	return bytes.Contains(page, []byte("sha256-"+base64.StdEncoding.EncodeToString(sum[:])))
}

// belongs holds a file against the names on the page, which carry hashes.
func belongs(name string, content []byte, names []string) bool {
	switch {
	case name == "sw.js": // it keeps those files for use offline
		kept := assetName.FindAllString(string(content), -1)
		return len(kept) > 0 && !slices.ContainsFunc(kept, func(name string) bool { return !slices.Contains(names, name) })
	case strings.HasSuffix(name, ".html"): // the calculator is named after the release
		return true
	}
	sum := sha256.Sum256(content)
	return strings.HasPrefix(name, "app."+hex.EncodeToString(sum[:6]))
}

func (d *Doctor) download(ctx context.Context, name string) ([]byte, *Check) {
	ctx, cancel := context.WithTimeout(ctx, fileTimeout)
	defer cancel()
	address := d.Site.ResolveReference(&url.URL{Path: "./" + name})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, new(unfinished(err))
	}
	request.Header.Set("Accept-Encoding", "identity") // or a program that a host labels as gzip would arrive inflated
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, new(unfinished(err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusGone:
		return nil, new(fail(publishAgain, "%s is missing", address.Redacted()))
	default:
		return nil, new(unfinished(fmt.Errorf("%s answered %d", address.Redacted(), response.StatusCode)))
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxFile))
	if err != nil {
		return nil, new(unfinished(fmt.Errorf("%s: %w", address.Redacted(), err)))
	}
	return content, nil
}
