package stencil

import (
	"strings"

	"github.com/vugu/html"
)

// A Node is an element or, without a Tag, a text.
type Node struct {
	Tag        string            `json:"tag"`
	Text       string            `json:"text"`
	Attributes map[string]string `json:"attributes"`
	Children   []*Node           `json:"children"`
}

// Parse returns the <main> of a rendered page, without what is hidden.
func Parse(page string) (*Node, error) {
	_, main, _ := strings.Cut(page, "<main")
	document, err := html.Parse(strings.NewReader("<main" + main))
	if err != nil {
		return nil, err
	}
	body := document.FirstChild.LastChild
	return convert(body.FirstChild), nil
}

func convert(source *html.Node) *Node {
	if source.Type == html.TextNode {
		return &Node{Text: source.Data}
	}
	n := &Node{Tag: source.Data, Attributes: map[string]string{}}
	for _, attribute := range source.Attr {
		n.Attributes[attribute.Key] = attribute.Val
	}
	delete(n.Attributes, "data-key") // the renderer's own
	for child := source.FirstChild; child != nil; child = child.NextSibling {
		converted := convert(child)
		if _, hidden := converted.Attributes["hidden"]; !hidden {
			n.Children = append(n.Children, converted)
		}
	}
	return n
}

// identity is the same for nodes that may come from one place in a template.
func (n *Node) identity() string { return n.Tag + "." + n.Attributes["class"] + "#" + n.firstID() }

// firstID tells apart two forms that differ only in their fields.
func (n *Node) firstID() string {
	id := n.Attributes["id"]
	for i := 0; id == "" && i < len(n.Children); i++ {
		id = n.Children[i].firstID()
	}
	return id
}

// onlyText returns the content of an element that holds no other.
func (n *Node) onlyText() (content string, ok bool) {
	for _, child := range n.Children {
		if child.Tag != "" {
			return "", false
		}
		content += child.Text
	}
	return content, true
}

// A place is one child of an element, as it was seen in the renderings that have it.
type place struct {
	identity string
	seen     []sighting
}

// places lines up the children of the same element in all renderings.
func places(parents []sighting) (all []*place) {
	for _, parent := range parents {
		all = weave(all, parent)
	}
	return all
}

// weave adds a parent's children to the known places, keeping the order of both and matching as many as it can.
func weave(known []*place, parent sighting) (woven []*place) {
	children := parent.node.Children
	identities := make([]string, len(children))
	for j, child := range children {
		identities[j] = child.identity()
	}
	// score[i][j] is the best that known[i:] and children[j:] can do. An element counts for more than the spaces round it.
	score := make([][]int, len(known)+1)
	score[len(known)] = make([]int, len(children)+1)
	matched := func(i, j int) int {
		if known[i].identity != identities[j] {
			return -1
		}
		return 1 + 4*min(len(children[j].Tag), 1) + score[i+1][j+1]
	}
	for i := len(known) - 1; i >= 0; i-- {
		score[i] = make([]int, len(children)+1)
		for j := len(children) - 1; j >= 0; j-- {
			score[i][j] = max(score[i+1][j], score[i][j+1], matched(i, j))
		}
	}

	i := 0
	for j, child := range children {
		for i < len(known) && score[i][j] != matched(i, j) && score[i][j] != score[i][j+1] {
			woven, i = append(woven, known[i]), i+1
		}
		next := &place{identity: identities[j]}
		if i < len(known) && score[i][j] == matched(i, j) {
			next, i = known[i], i+1
		}
		next.seen = append(next.seen, sighting{parent.view, child})
		woven = append(woven, next)
	}
	return append(woven, known[i:]...)
}
