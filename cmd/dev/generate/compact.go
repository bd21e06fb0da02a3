package main

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"regexp"
	"strconv"
	"strings"
)

// compact rewrites the Build methods that vugugen wrote as calls of ui/render's Writer, which says why.
func compact(source []byte) ([]byte, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	original := func(from, to token.Pos) string {
		return string(source[files.Position(from).Offset:files.Position(to).Offset])
	}

	var out strings.Builder
	copied := file.FileStart
	for _, declaration := range file.Decls {
		method, ok := declaration.(*ast.FuncDecl)
		if !ok || method.Name.Name != "Build" || !strings.Contains(original(method.Pos(), method.Body.Pos()), "vgout") {
			continue
		}
		t := translator{original: original}
		t.statements(method.Body.List)
		if t.err != nil {
			return nil, fmt.Errorf("%s: %w", original(method.Recv.Pos(), method.Recv.End()), t.err)
		}
		fmt.Fprintf(&out, "%s*vugu.BuildOut {\nvg := vgrender.NewWriter(vgin)\nvar vgiterkey any\n_ = vgiterkey\n%sreturn vg.Finish(%s)\n}",
			original(copied, method.Type.Results.Pos()), t.code.String(), t.take(""))
		copied = method.End()
	}
	out.WriteString(original(copied, file.FileEnd))
	return format.Source([]byte(dropUnusedImports(out.String())))
}

// vugugen imports these whether or not they are used, and keeps them with blank variables.
var (
	blankUses      = regexp.MustCompile(`(?m)^(// 'fix' unused imports|var _ (fmt|reflect|vjson|js|log)\.\w+)\n`)
	vugugenImports = map[string]string{
		"fmt": `"fmt"`, "reflect": `"reflect"`, "log": `"log"`, "vjson": `"github.com/vugu/vjson"`, "js": `js "github.com/vugu/vugu/js"`,
	}
)

func dropUnusedImports(source string) string {
	source = blankUses.ReplaceAllString(source, "")
	for name, spec := range vugugenImports {
		if !regexp.MustCompile(`\b` + name + `\.[A-Z]`).MatchString(source) {
			source = strings.Replace(source, "import "+spec+"\n", "", 1)
		}
	}
	const vugu = "import \"github.com/vugu/vugu\"\n"
	return strings.Replace(source, vugu, vugu+"import vgrender "+strconv.Quote("throne/ui/render")+"\n", 1)
}
