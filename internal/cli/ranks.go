package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"percept-ga/internal/cluster"
	"percept-ga/internal/mpi"
	"percept-ga/train"
)

const workerUsage = "mpirun -np 1 master train DATA --out RUN : -np 3 worker"

// runRank is Main under a launcher.
func (a *app) runRank(launch mpi.Launch, role Role) int {
	// Launchers signal every rank. The master needs its workers to finish the
	// round, and must not die of a warning that comes before training starts.
	a.stopped = stopContext()
	timeout, err := mpi.ParseTimeout(os.Getenv(mpi.TimeoutVariable))
	var world *mpi.World
	if err == nil {
		world, err = launch.Join()
	}
	if err != nil {
		return a.exitAlone(launch.Rank, err)
	}
	var seats atomic.Pointer[[]cluster.Seat]
	world.Watch(timeout, func(peer int, silent time.Duration) {
		where, elsewhere := "", false
		if known := seats.Load(); known != nil && (*known)[peer].Host != "" {
			where, elsewhere = " on "+(*known)[peer].Host, (*known)[peer].Host != (*known)[0].Host
		}
		status := a.exit(fmt.Errorf("rank %d%s has not answered for %v; check its node and the network, and run the same command again to go on from the last checkpoint, with a longer %s if it was only slow",
			peer, where, silent, mpi.TimeoutVariable))
		if elsewhere {
			mpi.EndMpirun()
		}
		// MPI_Abort could wait for the lost rank. Every launcher ends a job in which a rank fails.
		os.Exit(status)
	})

	var failure error
	if a.seats, err = cluster.Seats(world, build()); err == nil {
		seats.Store(&a.seats)
		world.SetCrowd(a.seats[world.Rank()].Crowd)
		if world.Rank() == 0 {
			failure, err = a.lead(world, role)
		} else {
			err = a.serve(world, role)
		}
	}
	if err != nil {
		return a.exitAlone(world.Rank(), err)
	}
	// The message comes first, as a launcher may end this rank once any other has left.
	status := a.exit(failure)
	// All is done by now, so a library that hangs on the way out is not waited for.
	time.AfterFunc(4*timeout, func() { os.Exit(status) })
	return max(status, a.exit(world.Leave()))
}

// exitAlone is exit for ranks that cannot agree on who speaks. The others give
// the launcher time to end them, as it will if rank 0 has failed too.
func (a *app) exitAlone(rank int, err error) int {
	select {
	case <-a.stopped.Done():
		if rank > 0 {
			return 1
		}
	case <-time.After(time.Duration(min(rank, 1)) * 2 * time.Second):
	}
	return a.exit(err)
}

// lead runs the command on rank 0. It returns the command's error, and then MPI's.
func (a *app) lead(world *mpi.World, role Role) (failure, broken error) {
	master := cluster.NewMaster(world, a.seats)
	a.workers = master
	if failure = cluster.SameBuild(a.seats); role == Worker {
		failure = usageError{errors.New("rank 0 is a worker; put the master first, as in: " + workerUsage)}
	}
	if failure == nil {
		failure = a.run(os.Args[1:])
	}
	return failure, master.Stop()
}

// serve works for the master, which reports every error and sets the job's status.
func (a *app) serve(world *mpi.World, role Role) error {
	threads := a.seats[world.Rank()].Threads
	runtime.GOMAXPROCS(threads)
	a.seats[world.Rank()].Take()
	var worker cluster.Worker = train.NewWorker(world.Rank()-1, threads)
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
