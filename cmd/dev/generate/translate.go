package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"throne/ui/render"
)

// booleanAttributes take a bool in a template. Every other attribute, and vg-content, takes a string.
var booleanAttributes = []string{"autofocus", "checked", "data-modal", "data-once", "disabled", "hidden", "open", "readonly", "required", "selected"}

// plumbing starts the statements whose work the Writer does by itself.
var plumbing = []string{
	"vgout = ", "vgout.Out = ", "vgout.Components = ", "var vgn ", "vgn := ", "vgn = &vugu.VGNode{Component:",
	"vgparent := ", "_ = vgparent", "vgparent.AppendChild(", "return",
}

var whitespace = regexp.MustCompile(`[ \t\n]+`)

// translator turns the body of one Build method into calls of a Writer named vg.
type translator struct {
	original func(from, to token.Pos) string
	code     strings.Builder
	markup   string // not yet passed to the Writer
	places   int
	depth    int // of ifs and loops
	err      error
}

func (t *translator) source(n ast.Node) string { return t.original(n.Pos(), n.End()) }

func (t *translator) emit(format string, args ...any) { fmt.Fprintf(&t.code, format+"\n", args...) }

func (t *translator) refuse(code string) {
	t.err = cmp.Or(t.err, fmt.Errorf("the renderer has no support for %s", code))
}

func (t *translator) step(kind byte, argument string) {
	t.markup += string(kind) + argument + render.StepEnd
}

// take returns the pending markup, and a name after it, as a Go literal.
func (t *translator) take(name string) string {
	literal := strconv.Quote(t.markup + name)
	t.markup = ""
	return literal
}

func (t *translator) flush() {
	if t.markup != "" {
		t.emit("vg.Markup(%s)", t.take(""))
	}
}

func (t *translator) statements(list []ast.Stmt) {
	for _, s := range list {
		t.statement(s)
	}
}

func (t *translator) statement(s ast.Stmt) {
	text := t.source(s)
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	switch s := s.(type) {
	case *ast.BlockStmt:
		t.block(s.List)
		return
	case *ast.IfStmt:
		t.control(s, s.Body, s.Else)
		return
	case *ast.RangeStmt:
		t.control(s, s.Body, nil)
		return
	case *ast.ForStmt:
		t.control(s, s.Body, nil)
		return
	}

	switch {
	case slices.ContainsFunc(plumbing, starts), text == "var vgiterkey interface{}", text == "_ = vgiterkey" && t.depth == 0:
	case starts("vgn = "):
		t.node(first[*ast.CompositeLit](s))
	case starts("vgn.AddAttrInterface("):
		args := first[*ast.CallExpr](s).Args
		name, method := unquote(args[0]), "Attribute"
		if slices.Contains(booleanAttributes, name) {
			method = "Flag"
		}
		t.emit("vg.%s(%s, %s)", method, t.take(name), t.source(args[1]))
	case starts(`vgn.SetInnerHTML(vugu.HTML("`):
		if literal := first[*ast.BasicLit](s); text != "vgn.SetInnerHTML(vugu.HTML("+literal.Value+"))" {
			t.refuse(text)
		} else if html := unquote(literal); html != "" {
			t.step(render.StepHTML, strings.ReplaceAll(whitespace.ReplaceAllString(html, " "), "&#39;", "'"))
		}
	case starts("vgn.SetInnerHTML("):
		t.emit("vg.Content(%s, %s)", t.take(""), t.source(first[*ast.CallExpr](s).Args[0]))
	case starts("vgn.DOMEventHandlerSpecList"):
		spec := fields(first[*ast.CompositeLit](s))
		t.emit("vg.On(%s, %s)", t.take(unquote(spec["EventType"])), t.source(spec["Func"]))
	case starts("vgcomp.") && strings.HasPrefix(t.source(s.(*ast.AssignStmt).Rhs[0]), "vugu.NewBuilderFunc("):
		t.emit("%s = vg.Slot(func(vg *vgrender.Writer) {", t.source(s.(*ast.AssignStmt).Lhs[0]))
		t.statements(first[*ast.FuncLit](s).Body.List)
		t.flush()
		t.emit("})")
	case starts("vgn."), starts("vgout."):
		t.refuse(text)
	default: // a component's field or a loop's variable
		t.emit("%s", text)
	}
}

// control writes a loop or an if, with its else branch if there is one.
func (t *translator) control(s ast.Stmt, body *ast.BlockStmt, otherwise ast.Stmt) {
	t.flush()
	t.emit("%s{", t.original(s.Pos(), body.Pos()))
	t.depth++
	t.statements(body.List)
	t.depth--
	t.flush()
	switch otherwise := otherwise.(type) {
	case *ast.IfStmt:
		t.code.WriteString("} else ")
		t.control(otherwise, otherwise.Body, otherwise.Else)
	case *ast.BlockStmt:
		t.code.WriteString("} else ")
		t.control(otherwise, otherwise, nil)
	default:
		t.emit("}")
	}
}

func (t *translator) block(list []ast.Stmt) {
	switch opening := t.source(list[0]); {
	case strings.HasPrefix(opening, "vgparent := "):
		t.step(render.StepEnter, "")
		t.statements(list)
		t.step(render.StepLeave, "")
	case strings.HasPrefix(opening, "b, err := vjson.Marshal("):
		name, method := unquote(fields(first[*ast.CompositeLit](list[2]))["Key"]), "Checked"
		if name == "value" {
			method = "Value"
		}
		t.emit("vg.%s(%s, %s)", method, t.take(name), t.source(first[*ast.CallExpr](list[0]).Args[0]))
	case strings.HasPrefix(opening, "var vgcomp vugu.Builder = "):
		t.emit("vg.Mount(%s, %s)", t.take(""), t.source(first[*ast.ValueSpec](list[0]).Values[0]))
	case strings.HasPrefix(opening, "vgcompKey := "):
		// After the key come the look-up, the creation and the registration; then the fields.
		t.places++
		kind, iteration := t.source(first[*ast.TypeAssertExpr](list[1]).Type), t.source(first[*ast.CallExpr](list[0]).Args[1])
		call := fmt.Sprintf("vg.Component(%s, %d, %s, (%s)(nil))", t.take(""), t.places, iteration, kind)
		const withoutFields = 7
		if len(list) == withoutFields {
			t.emit("%s", call)
			return
		}
		t.emit("{\nvgcomp := %s.(%s)", call, kind)
		t.statements(list[4:])
		t.emit("}")
	default:
		t.refuse(opening)
	}
}

func (t *translator) node(literal *ast.CompositeLit) {
	node := fields(literal)
	switch t.source(node["Type"]) {
	case "vugu.VGNodeType(1)":
		t.step(render.StepText, whitespace.ReplaceAllString(unquote(node["Data"]), " "))
	case "vugu.VGNodeType(3)":
		t.step(render.StepElement, unquote(node["Data"]))
		if attributes, ok := node["Attr"].(*ast.CompositeLit); ok {
			for _, element := range attributes.Elts {
				attribute := fields(element.(*ast.CompositeLit))
				t.step(render.StepAttribute, unquote(attribute["Key"])+"="+unquote(attribute["Val"]))
			}
		}
	case "vugu.VGNodeType(4)": // a comment
	default:
		t.refuse(t.source(literal))
	}
}

// first returns the first node of a type within root.
func first[T ast.Node](root ast.Node) (found T) {
	for n := range ast.Preorder(root) {
		if found, ok := n.(T); ok {
			return found
		}
	}
	return found
}

func fields(literal *ast.CompositeLit) map[string]ast.Expr {
	byName := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		pair := element.(*ast.KeyValueExpr)
		byName[pair.Key.(*ast.Ident).Name] = pair.Value
	}
	return byName
}

// unquote returns the value of a string literal, or "" for an absent one.
func unquote(e ast.Expr) (value string) {
	if literal, ok := e.(*ast.BasicLit); ok {
		value, _ = strconv.Unquote(literal.Value)
	}
	return value
}
