package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

// jobs are short runs that cover each method with generations, and both kinds of label.
var jobs = []string{
	"fruit --method classic --size 90 --population 20 --generations 8",
	"gaze --method classic --size 90 --population 20 --generations 8 --gray",
	"fruit --effort 0.001",
	"gaze --method sparse --size 90 --filters 6 --generations 2",
}

// eachMPI runs a test with the launcher of each MPI, up to its -np.
func eachMPI(t *testing.T, test func(t *testing.T, mpirun string)) {
	for name, flags := range map[string]string{"openmpi": "--oversubscribe -np", "mpich": "-np"} {
		t.Run(name, func(t *testing.T) {
			need(t, "mpirun."+name)
			test(t, "mpirun."+name+" "+flags)
		})
	}
}

// trained runs a job through a command line in which %s stands for "train DATA ...", and returns the model and the history.
func trained(t *testing.T, line, job string) string {
	t.Helper()
	out := t.TempDir()
	succeed(t, work, fmt.Sprintf(line, "train "+job+" --no-report --out "+out))
	return results(t, out)
}

func results(t *testing.T, out string) (files string) {
	t.Helper()
	for _, name := range []string{"model.json", "history.jsonl"} {
		content, err := os.ReadFile(filepath.Join(out, name))
		must(t, err)
		files += string(content)
	}
	return files
}

func sameBytes(t *testing.T, lines ...string) {
	t.Helper()
	for _, job := range jobs {
		want := trained(t, "percept-ga %s --threads 1", job)
		for _, line := range lines {
			// The plain kernel has to imitate fused multiply-adds, which takes a layered run most of a minute.
			if strings.Contains(line, "plain") && !strings.Contains(job, "--method") && os.Getenv("PERCEPT_GA_SLOW") == "" {
				continue
			}
			if trained(t, line, job) != want {
				t.Errorf("%q differs from one thread, on %s", line, job)
			}
		}
	}
}

func TestThreadsAndKernelsGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	lines := []string{"percept-ga %s --threads 2", "master %s"}
	for _, k := range kernel.Available() {
		lines = append(lines, "percept-ga %s --kernel "+k.Name)
	}
	sameBytes(t, lines...)
}

func TestColorAndTextureGiveTheSameBytesOnRanks(t *testing.T) {
	t.Parallel()
	eachMPI(t, func(t *testing.T, mpirun string) {
		for _, job := range []string{"fruit --method color", "gaze --method texture"} {
			if trained(t, mpirun+" 4 percept-ga %s", job) != trained(t, "percept-ga %s --threads 1", job) {
				t.Errorf("4 ranks differ from one thread, on %s", job)
			}
		}
	})
}

func TestRanksGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	eachMPI(t, func(t *testing.T, mpirun string) {
		sameBytes(t, mpirun+" 1 percept-ga %s", mpirun+" 2 percept-ga %s", mpirun+" 4 percept-ga %s", mpirun+" 7 percept-ga %s",
			mpirun+" 1 master %s : -np 3 worker")
	})
}

func TestBadInputGetsOneMessageOnAnyRanks(t *testing.T) {
	t.Parallel()
	var dir string
	blacken := func(side int, names ...string) error {
		for _, name := range names {
			if err := raster.New(side, side, 1).Write(dir + name); err != nil {
				return err
			}
		}
		return nil
	}
	const picture, mask = "images/fruit-002.png", "masks/fruit-002.png"
	faults := []struct {
		message, flags string
		status         int
		cause          func() error
	}{
		{picture + " has no mask", "", 1, func() error { return os.Remove(dir + mask) }},
		{mask + ": cannot read", "", 1, func() error { return os.Truncate(dir+mask, 60) }},
		{picture + ": cannot read", "", 1, func() error { return os.Truncate(dir+picture, 600) }},
		{mask + " is 9×9", "", 1, func() error { return blacken(9, mask, "masks/fruit-003.png") }},
		{"no mask has a target", "", 1, func() error {
			names, _ := fs.Glob(os.DirFS(dir), "*/*.png")
			return blacken(20, names...)
		}},
		{picture + ": at 5×5 pixels the image is smaller than a filter", "", 1, func() error { return blacken(5, picture, mask) }},
		{"population is 1", "--method classic --population 1", 2, func() error { return nil }},
	}
	check := func(t *testing.T, launcher string) {
		for _, fault := range faults {
			dir = t.TempDir() + "/"
			must(t, os.CopyFS(dir, os.DirFS(work+"/fruit")))
			must(t, fault.cause())
			output, status := run(t, dir, launcher, "percept-ga train . --out run", fault.flags)
			if status != fault.status || strings.Count(output, " ERR ") != 1 || !strings.Contains(output, fault.message) {
				t.Errorf("want status %d and one error with %q; got status %d and\n%s", fault.status, fault.message, status, output)
			}
		}
	}
	check(t, "")
	eachMPI(t, func(t *testing.T, mpirun string) { check(t, mpirun+" 4") })
}

func TestRolesInTheWrongPlaceAreRefused(t *testing.T) {
	t.Parallel()
	eachMPI(t, func(t *testing.T, mpirun string) {
		for message, line := range map[string]string{"rank 0 is a worker": "2 worker", "rank 1 is a second master": "3 master train fruit --out " + t.TempDir()} {
			if output, status := run(t, work, mpirun, line); status == 0 || strings.Count(output, message) != 1 {
				t.Errorf("%s: status %d and\n%s", line, status, output)
			}
		}
	})
}
