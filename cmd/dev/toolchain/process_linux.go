package toolchain

import "syscall"

// The kernel ends a child whose parent had no chance to: after a panic, a test timeout or SIGKILL.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
