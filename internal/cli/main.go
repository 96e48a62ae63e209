// Package cli is the command line of percept-ga, master and worker.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"percept-ga/internal/cluster"
	"percept-ga/internal/mpi"
	"percept-ga/train"
)

// A Role says which ranks a program may be.
type Role int

// The roles of the three programs.
const (
	Either Role = iota
	Master
	Worker
)

const workerUsage = "mpirun -np 1 master train DATA --out RUN : -np 3 worker"

// stopSignals make the master write a checkpoint and end the job.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGHUP}

// A usageError is a wrong call, which has status 2.
type usageError struct{ error }

// Main runs a program, and returns its exit status.
func Main(role Role) int {
	a := newApp()
	launch := mpi.Launched()
	if launch.Size == 1 {
		if role == Worker {
			return a.exit(usageError{errors.New("a worker takes its work from a master; start both, as in: " + workerUsage)})
		}
		return a.exit(a.run(os.Args[1:]))
	}
	world, err := launch.Join()
	if err != nil {
		// With no MPI the ranks cannot agree on who speaks. If rank 0 has failed too, the launcher ends the rest meanwhile.
		time.Sleep(time.Duration(min(launch.Rank, 1)) * 2 * time.Second)
		return a.exit(err)
	}
	var failure error
	if a.seats, err = cluster.Seats(world); err == nil {
		world.SetCrowd(a.seats[world.Rank()].Crowd)
		if world.Rank() == 0 {
			failure, err = a.lead(world, role)
		} else {
			err = a.serve(world, role)
		}
	}
	if err != nil {
		a.exit(err)
		world.Abort()
	}
	// The message comes first, as a launcher may end this rank once any other has left.
	status := a.exit(failure)
	return max(status, a.exit(world.Leave()))
}

// lead runs the command on rank 0. It returns the command's error, and then MPI's.
func (a *app) lead(world *mpi.World, role Role) (failure, broken error) {
	master := cluster.NewMaster(world)
	a.workers = master
	if role == Worker {
		failure = usageError{errors.New("rank 0 is a worker; put the master first, as in: " + workerUsage)}
	} else {
		failure = a.run(os.Args[1:])
	}
	return failure, master.Stop()
}

// serve works for the master, which reports every error and sets the job's status.
func (a *app) serve(world *mpi.World, role Role) error {
	// Launchers signal every rank, and the master needs its workers to finish the round.
	signal.Ignore(stopSignals...)
	threads := a.seats[world.Rank()].Threads
	runtime.GOMAXPROCS(threads)
	var worker cluster.Worker = train.NewWorker(world.Rank()-1, world.Size()-1, threads)
	if role == Master {
		worker = refusal{fmt.Errorf("rank %d is a second master; start only one, as in: %s", world.Rank(), workerUsage)}
	} else if role == Worker && len(os.Args) > 1 {
		worker = refusal{fmt.Errorf("a worker takes no arguments; give them to the master, as in: %s", workerUsage)}
	}
	return cluster.Serve(world, worker)
}

// A refusal is a rank that can do no work, and tells the master why.
type refusal struct{ reason error }

func (r refusal) Answer(context.Context, []byte) ([]byte, error) { return nil, r.reason }

func (r refusal) Tally(context.Context, []byte, []int64, []int32) error { return r.reason }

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
