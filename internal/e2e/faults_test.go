package e2e

import (
	"cmp"
	"math/rand/v2"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestARankThatStopsAnsweringEndsTheJob(t *testing.T) {
	t.Setenv("PERCEPT_GA_TIMEOUT", "2s")
	eachMPI(t, func(t *testing.T, mpirun string) {
		for _, rank := range []int{0, 2} {
			out := t.TempDir()
			j := start(t, mpirun, "4 percept-ga train", endless, "--out", out)
			if awaitTraining(t, out); !j.signal(rank, syscall.SIGSTOP) {
				t.Fatal("no such rank")
			}
			output, status := j.wait(t)
			failsOnce(t, "ERR rank "+strconv.Itoa(rank), output, status)
		}
	})
}

func TestARankThatIsOnlyBusyDoesNot(t *testing.T) {
	t.Setenv("PERCEPT_GA_TIMEOUT", "1s")
	eachMPI(t, func(t *testing.T, mpirun string) {
		// This generation is several billion multiply-adds, on the slowest kernel.
		succeed(t, work, mpirun, "2 percept-ga train fruit --method classic --population 14 --generations 1 --kernel plain --threads 1 --out", t.TempDir())
	})
}

func TestSignalsSaveTheWorkSoFar(t *testing.T) {
	eachMPI(t, func(t *testing.T, mpirun string) {
		for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGHUP} {
			if s == syscall.SIGHUP && signal.Ignored(s) {
				continue // under nohup, the program rightly goes on
			}
			out := t.TempDir()
			j := start(t, mpirun, "3 percept-ga train", endless, "--checkpoint-seconds 1000 --out", out)
			awaitTraining(t, out)
			for rank := 2; rank >= 0; rank-- {
				j.signal(rank, s)
			}
			output, status := j.wait(t)
			failsOnce(t, "the work so far is saved", output, status)
			if checkpoint, _ := os.ReadFile(out + "/checkpoint.json"); !strings.Contains(string(checkpoint), `"generations":`) || strings.Contains(string(checkpoint), `"generations":0`) {
				t.Errorf("after %v the checkpoint has no generation", s)
			}
		}
	})
}

// TestKillsLoseNothing makes 2 kills for each MPI and method, or PERCEPT_GA_KILLS.
func TestKillsLoseNothing(t *testing.T) {
	t.Parallel()
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("PERCEPT_GA_KILLS"), "2"))
	must(t, err)
	rng := rand.New(rand.NewPCG(1, 1))
	for _, settings := range []string{"fruit --method classic --size 90 --population 20 --generations 300", "fruit --effort 0.15"} {
		want := trained(t, "percept-ga %s", settings)
		eachMPI(t, func(t *testing.T, mpirun string) {
			out := t.TempDir()
			for left := kills; ; {
				ranks := 2 + rng.IntN(3)
				j := start(t, mpirun, strconv.Itoa(ranks), "percept-ga train", settings, "--no-report --checkpoint-seconds 0.02 --out", out)
				killed := false
				if left > 0 {
					time.Sleep(time.Duration(rng.IntN(1000)) * time.Millisecond)
					if killed = j.signal(rng.IntN(2)*rng.IntN(ranks), syscall.SIGKILL); killed {
						left--
					}
				}
				output, status := j.wait(t)
				if status != 0 && !killed {
					t.Fatalf("a resume failed:\n%s", output)
				}
				if status == 0 {
					if results(t, out) != want {
						t.Fatalf("the files differ from an undisturbed run's, on %s", settings)
					}
					if out = t.TempDir(); left == 0 {
						return
					}
				}
			}
		})
	}
}

func TestRanksThatDisagreeAreRefused(t *testing.T) {
	t.Parallel()
	other, copied := t.TempDir(), t.TempDir()
	succeed(t, repository, "go build -ldflags=-X=percept-ga/internal/cli.version=other -o", other, "./cmd/worker")
	succeed(t, work, "cp -r fruit", copied)
	succeed(t, copied, "cp fruit/images/fruit-000.png fruit/images/fruit-003.png")
	eachMPI(t, func(t *testing.T, mpirun string) {
		for message, last := range map[string]string{"runs version other": other + "/worker", "fruit-003.png or its labels differ between rank 2": "-wdir " + copied + " worker"} {
			output, status := run(t, work, mpirun, "1 master train fruit --out", t.TempDir(), ": -np 1 worker : -np 1", last)
			failsOnce(t, message, output, status)
		}
	})
}

func TestAFullDiskEndsTheJobAndLosesNothing(t *testing.T) {
	needRoot(t)
	const settings = "fruit --method classic --size 24 --population 4 --generations 1500"
	want := trained(t, "percept-ga %s", settings)
	eachMPI(t, func(t *testing.T, mpirun string) {
		disk := t.TempDir()
		succeed(t, work, "mount -t tmpfs -o size=96k tmpfs", disk)
		defer succeed(t, work, "umount", disk)
		output, status := run(t, work, mpirun, "3 percept-ga train", settings, "--checkpoint-seconds 0.01 --out", disk)
		failsOnce(t, "no space left on device; make room", output, status)
		succeed(t, work, "mount -o remount,size=9m", disk)
		if succeed(t, work, "percept-ga train", settings, "--out", disk); results(t, disk) != want {
			t.Error("the files differ from an undisturbed run's")
		}
	})
}

func TestThe193RanksOfTheSlides(t *testing.T) {
	need(t, "mpirun.openmpi")
	if os.Getenv("PERCEPT_GA_SLOW") == "" {
		t.Skip("this test takes a minute on two cores; set PERCEPT_GA_SLOW")
	}
	t.Setenv("PERCEPT_GA_TIMEOUT", "2m")
	for _, settings := range []string{"fruit --method classic --generations 3", "fruit --effort 0.001"} {
		out := t.TempDir()
		output := succeed(t, work, "mpirun.openmpi --oversubscribe -np 193 percept-ga train", settings, "--out", out)
		if !strings.Contains(output, "192 of 192 workers at work") || results(t, out) != trained(t, "percept-ga %s", settings) {
			t.Errorf("on %s, a worker was idle or the files differ:\n%s", settings, output)
		}
	}
}
