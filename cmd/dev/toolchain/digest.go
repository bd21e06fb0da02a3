package toolchain

import (
	"crypto/sha256"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Digest hashes the names and contents of the files that match the patterns, which are relative to the root.
// A folder stands for all that it holds.
func Digest(patterns ...string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	tree, hash := os.DirFS(root), sha256.New()
	add := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, path)
		fmt.Fprintf(hash, "%s %x\n", path, sha256.Sum256(data))
		return err
	}
	for _, pattern := range patterns {
		matches, err := fs.Glob(tree, pattern)
		if err != nil {
			return "", err
		}
		for _, match := range matches {
			if err := fs.WalkDir(tree, match, add); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// PackageSources lists, for Digest, the files of a Go package of this module and of those that it imports.
func PackageSources(dir string) ([]string, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	var files []string
	for queue, next := []string{dir}, 0; next < len(queue); next++ {
		pkg, err := build.ImportDir(filepath.Join(root, queue[next]), 0)
		if err != nil {
			return nil, err
		}
		for _, file := range slices.Concat(pkg.GoFiles, pkg.EmbedPatterns) {
			files = append(files, path.Join(queue[next], file))
		}
		for _, imported := range pkg.Imports {
			if dir, ours := strings.CutPrefix(imported, "throne/"); ours && !slices.Contains(queue, dir) {
				queue = append(queue, dir)
			}
		}
	}
	return files, nil
}
