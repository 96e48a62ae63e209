package mpi

import (
	"runtime"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// keepSignals returns a function that puts the present signal handlers back.
// MPICH installs its own for USR1 and HUP, in a way that crashes a Go program when the signal comes.
func keepSignals() (restore func()) {
	sigaction, err := purego.Dlsym(purego.RTLD_DEFAULT, "sigaction")
	if err != nil {
		return func() {}
	}
	signals := []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGFPE}
	var pinned runtime.Pinner
	handlers := make([][32]uint64, len(signals)) // room for any system's struct sigaction
	pinned.Pin(&handlers[0])
	for i, s := range signals {
		_, _, _ = purego.SyscallN(sigaction, uintptr(s), 0, uintptr(unsafe.Pointer(&handlers[i])))
	}
	return func() {
		defer pinned.Unpin()
		for i, s := range signals {
			_, _, _ = purego.SyscallN(sigaction, uintptr(s), uintptr(unsafe.Pointer(&handlers[i])), 0)
		}
	}
}
