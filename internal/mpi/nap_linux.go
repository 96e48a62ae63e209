package mpi

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// nap sleeps without telling Go's scheduler, whose threads would otherwise wake
// to hand the processor over, and take it from a worker. A signal only ends the nap sooner.
func nap(duration time.Duration) {
	length := unix.NsecToTimespec(int64(duration))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&length)), 0, 0)
}
