package promise

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// taggedKeys lists the JSON keys of exported structs, since apidiff reads no tags. Unlike a sample of
// output, it has the keys that are often omitted, and those of files that are only read.
func taggedKeys(pkgs []*types.Package) (lines []string) {
	for _, pkg := range pkgs {
		for _, name := range pkg.Scope().Names() {
			if declared, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && declared.Exported() {
				owner := strings.TrimPrefix(pkg.Path(), "throne/") + "." + name
				lines = append(lines, fieldKeys(owner+": ", declared.Type().Underlying(), nil)...)
			}
		}
	}
	return lines
}

// fieldKeys stops at an exported type, which has lines of its own.
func fieldKeys(prefix string, t types.Type, within []types.Type) (lines []string) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if !t.Obj().Exported() && !slices.Contains(within, types.Type(t)) {
			return fieldKeys(prefix, t.Underlying(), append(within, t))
		}
	case interface{ Elem() types.Type }:
		return fieldKeys(prefix, t.Elem(), within)
	case *types.Struct:
		for i := range t.NumFields() {
			options := strings.Split(reflect.StructTag(t.Tag(i)).Get("json"), ",")
			switch key, field := options[0], t.Field(i); {
			case key == "" && field.Embedded():
				lines = append(lines, fieldKeys(prefix, field.Type(), within)...)
			case key == "" || key == "-" || !field.Exported():
			case slices.Contains(options[1:], "string"):
				lines = append(lines, prefix+"."+key+" quoted")
			default:
				lines = append(append(lines, prefix+"."+key), fieldKeys(prefix+"."+key, field.Type(), within)...)
			}
		}
	}
	return lines
}

// valueKeys lists the path and type of each value in decoded JSON. A null promises only its key.
func valueKeys(path string, value any) (lines []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			lines = append(lines, valueKeys(path+"."+key, member)...)
		}
	case []any:
		for _, element := range value {
			lines = append(lines, valueKeys(path+"[]", element)...)
		}
	case float64:
		return []string{path + " number"}
	case string, bool:
		return []string{fmt.Sprintf("%s %T", path, value)}
	}
	if len(lines) == 0 {
		return []string{path}
	}
	return lines
}

// extends reports whether a line of valueKeys gives a type or members to a path that had none.
func extends(line, path string) bool {
	rest, ok := strings.CutPrefix(line, path)
	return ok && strings.IndexAny(rest, " .[") == 0 && rest != " quoted"
}
