package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"throne/cmd/dev/toolchain"
)

// stream runs a command with its output on ours.
func stream(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(cmd.Path), err)
	}
	return nil
}

// runAtRoot runs a program in the repository's top folder, with env added to the environment.
func runAtRoot(ctx context.Context, env []string, program string, args ...string) error {
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	cmd := toolchain.Command(ctx, dir, program, args...)
	cmd.Env = append(os.Environ(), env...)
	return stream(cmd)
}

func generate(ctx context.Context, args ...string) error {
	return runAtRoot(ctx, nil, "go", append([]string{"run", "./cmd/dev/generate"}, args...)...)
}
