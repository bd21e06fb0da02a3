package bundle

import (
	"bytes"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// The footer links to these two. They ship with the site, so every mirror has the ones that belong to its release.
const (
	manualPage    = "manual.html"
	sourceArchive = "throne-source.tar.gz"
)

// listedPage finds the pages of docs/ in the README's table, which gives their order.
var listedPage = regexp.MustCompile(`(?m)(?:^\| |, )\[[^]]+\]\(docs/([\w-]+)\.md\)`)

type chapter struct {
	ID, Title string
	Body      template.HTML
}

// manual joins the pages of docs/ into one.
func manual(root string) ([]byte, error) {
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err != nil {
		return nil, err
	}
	var chapters []chapter
	for _, match := range listedPage.FindAllSubmatch(readme, -1) {
		id := string(match[1])
		if slices.ContainsFunc(chapters, func(c chapter) bool { return c.ID == id }) {
			continue
		}
		source, err := os.ReadFile(filepath.Join(root, "docs", id+".md"))
		if err != nil {
			return nil, err
		}
		c, err := newChapter(id, source)
		if err != nil {
			return nil, err
		}
		chapters = append(chapters, c)
	}

	public := filepath.Join(root, "public")
	style, err := minifyCSS(filepath.Join(public, "css", "base.css"), filepath.Join(public, "manual.css"))
	if err != nil {
		return nil, err
	}
	layout, err := template.ParseFiles(filepath.Join(public, manualPage))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, map[string]any{
		"Policy": "default-src 'none'; img-src 'self'; style-src " + allow(style), "Style": template.CSS(style), "Chapters": chapters,
	})
	return out.Bytes(), err
}

// newChapter puts a page's headings one level down, and its anchors and links under its own name.
func newChapter(id string, source []byte) (chapter, error) {
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	)
	document := markdown.Parser().Parse(text.NewReader(source))
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Heading:
			if anchor, _ := node.AttributeString("id"); entering {
				node.Level++
				node.SetAttributeString("id", []byte(id+"."+string(anchor.([]byte))))
			}
		case *ast.Link:
			if entering {
				node.Destination = []byte(withinManual(id, string(node.Destination)))
			}
		}
		return ast.WalkContinue, nil
	})
	var body bytes.Buffer
	if err == nil {
		err = markdown.Renderer().Render(&body, source, document)
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(string(source), "# "), "\n")
	// What scrolls sideways must be within a keyboard's reach.
	reachable := strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`)
	return chapter{id, title, template.HTML(reachable.Replace(body.String()))}, err
}

// withinManual is where a link of the page from leads. One to a file of the repository leads to the source.
func withinManual(from, link string) string {
	file, anchor, _ := strings.Cut(link, "#")
	page, isPage := strings.CutSuffix(file, ".md")
	switch {
	case strings.Contains(file, "://"):
		return link
	case file == "":
		page = from
	case !isPage || strings.Contains(page, "/"):
		return sourceArchive
	}
	return strings.TrimSuffix("#"+page+"."+anchor, ".")
}
