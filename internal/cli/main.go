// Package cli is the command line of percept-ga, master and worker.
package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"

	"percept-ga/internal/mpi"
)

// A Role says which ranks a program may be.
type Role int

// The roles of the three programs.
const (
	Either Role = iota
	Master
	Worker
)

// version is set by the Makefile.
var version string

// build names what must be the same on every rank, for all to compute the same bits.
func build() string {
	info, _ := debug.ReadBuildInfo() // a module always has it
	return cmp.Or(version, info.Main.Version) + " for " + runtime.GOARCH
}

// A usageError is a wrong call, which has status 2.
type usageError struct{ error }

// Main runs a program, and returns its exit status.
func Main(role Role) int {
	a := newApp()
	if launch := mpi.Launched(); launch.Size != 1 {
		return a.runRank(launch, role)
	}
	if role == Worker && slices.ContainsFunc(os.Args[1:], func(arg string) bool { return arg == "-h" || arg == "--help" }) {
		return a.exit(a.printf("A worker takes no arguments, and does what its master says. Example:\n\n\t%s\n", workerUsage))
	}
	if role == Worker {
		return a.exit(usageError{errors.New("a worker takes its work from a master; start both, as in: " + workerUsage)})
	}
	return a.exit(a.run(os.Args[1:]))
}

// exit reports an error, and returns the status that goes with it.
func (a *app) exit(err error) int {
	if err == nil {
		return 0
	}
	a.log.Error().Msg(err.Error())
	if errors.As(err, &usageError{}) {
		return 2
	}
	return 1
}

// stopSignals make the master write a checkpoint and end the job.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGHUP}

// stopContext returns a context that ends with the first stop signal. A second
// Ctrl-C ends the process at once; a scheduler's repeated signals do not.
func stopContext() context.Context {
	underNohup := func(s os.Signal) bool { return s == syscall.SIGHUP && signal.Ignored(s) }
	ctx, _ := signal.NotifyContext(context.Background(), slices.DeleteFunc(slices.Clone(stopSignals), underNohup)...)
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt) })
	return ctx
}
