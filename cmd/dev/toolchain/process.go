package toolchain

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Command prepares a program to run in dir. When ctx ends, it and all that it started are stopped.
func Command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.SysProcAttr = childAttributes()
	cmd.SysProcAttr.Setpgid = true
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// Foreground keeps cmd in the terminal's process group, where it can prompt and where Ctrl-C reaches it.
func Foreground(cmd *exec.Cmd) {
	cmd.SysProcAttr.Setpgid = false
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
}

// Output runs cmd and returns its standard output. On failure the error holds all that cmd printed.
func Output(cmd *exec.Cmd) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.Bytes(), fmt.Errorf("%w\n%s", failure(cmd, err), strings.TrimSpace(stdout.String()+stderr.String()))
	}
	return stdout.Bytes(), nil
}

// Stream runs cmd with its output on ours.
func Stream(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return failure(cmd, err)
	}
	return nil
}

// RunAtRoot streams a program that runs in the repository's top folder, with env added to its environment.
func RunAtRoot(ctx context.Context, env []string, program string, args ...string) error {
	cmd, err := atRoot(ctx, env, program, args)
	if err != nil {
		return err
	}
	return Stream(cmd)
}

// OutputAtRoot is RunAtRoot for a program whose output is wanted.
func OutputAtRoot(ctx context.Context, env []string, program string, args ...string) ([]byte, error) {
	cmd, err := atRoot(ctx, env, program, args)
	if err != nil {
		return nil, err
	}
	return Output(cmd)
}

func atRoot(ctx context.Context, env []string, program string, args []string) (*exec.Cmd, error) {
	root, err := Root()
	cmd := Command(ctx, root, program, args...)
	cmd.Env = append(os.Environ(), env...)
	return cmd, err
}

// failure names the program with its first argument, as in "forge build".
func failure(cmd *exec.Cmd, err error) error {
	words := append([]string{filepath.Base(cmd.Path)}, cmd.Args[1:min(2, len(cmd.Args))]...)
	return fmt.Errorf("%s: %w", strings.Join(words, " "), err)
}
