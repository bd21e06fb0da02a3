package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vugu/html"
	"github.com/vugu/html/atom"
)

// vuguTags lists all that each of vugu's own tags takes.
var vuguTags = map[string][]string{
	"vg-comp":     {"expr", "vg-if"},
	"vg-slot":     {"name"},
	"vg-template": {"vg-if", "vg-for", "vg-key"},
}

// checkTemplate refuses what would leave no trace in the generated code: vugugen passes over it in silence.
func checkTemplate(source []byte) error {
	roots, err := html.ParseFragment(bytes.NewReader(source), &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"})
	for _, root := range roots {
		err = errors.Join(err, checkElement(root))
	}
	return err
}

func checkElement(n *html.Node) (err error) {
	if n.Type != html.ElementNode {
		return nil
	}
	refuse := func(reason string) { err = errors.Join(err, fmt.Errorf("<%s>: %s", n.Data, reason)) }
	for _, a := range n.Attr {
		if !takes(n, a.Key) {
			refuse(a.Key + " would be ignored here; docs/extending.md says what a template may hold")
		}
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		words := child.Type == html.TextNode && strings.TrimSpace(child.Data) != ""
		switch {
		case has(n, "vg-content") && (words || child.Type == html.ElementNode):
			refuse("it has both vg-content and children")
		case words && (n.Data == "pre" || n.Data == "textarea") && whitespace.ReplaceAllString(child.Data, " ") != child.Data:
			refuse("its white space would be collapsed; give the text as vg-content")
		}
		err = errors.Join(err, checkElement(child))
	}
	return err
}

func takes(n *html.Node, attribute string) bool {
	if known, ok := vuguTags[n.Data]; ok {
		return slices.Contains(known, attribute)
	}
	component := strings.Contains(n.Data, ":")
	switch {
	case attribute == "vg-if", attribute == "vg-for":
		return n.Parent != nil
	case attribute == "vg-key":
		return component || has(n, "vg-for")
	case attribute == "vg-var":
		return component
	case attribute == "vg-content", strings.HasPrefix(attribute, "."):
		return !component
	case strings.HasPrefix(attribute, "@"):
		return !strings.Contains(attribute, ".") // there are no modifiers, such as .prevent
	}
	return !strings.HasPrefix(attribute, "vg-")
}

func has(n *html.Node, attribute string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == attribute })
}
