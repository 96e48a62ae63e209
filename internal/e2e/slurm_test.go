package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// withSLURM starts a SLURM for the length of a test.
func withSLURM(t *testing.T) {
	needRoot(t)
	need(t, "slurmctld")
	need(t, "mpirun.openmpi")
	need(t, "mpirun.mpich")
	// The command says where the configuration is, and then waits for its input to close.
	cluster := exec.Command(repository+"/scripts/with-slurm", "sh", "-c", `echo "$SLURM_CONF"; cat`)
	input, err := cluster.StdinPipe()
	must(t, err)
	output, err := cluster.StdoutPipe()
	must(t, err)
	must(t, cluster.Start())
	t.Cleanup(func() {
		must(t, input.Close())
		must(t, cluster.Wait())
	})
	said := make([]byte, 1<<16)
	n, err := output.Read(said)
	if must(t, err); !strings.HasSuffix(string(said[:n]), "slurm.conf\n") {
		t.Fatalf("SLURM did not start:\n%s", said[:n])
	}
	t.Setenv("SLURM_CONF", strings.TrimSpace(string(said[:n])))
}

// submit submits a shipped script, and returns the job's number and a function that waits for its log.
func submit(t *testing.T, options, script, settings, out string) (id string, finish func() string) {
	data, flags, _ := strings.Cut(settings, " ")
	log := t.TempDir() + "/log"
	id = strings.TrimSpace(succeed(t, work, "sbatch --parsable --output", log, options, repository+"/deploy/slurm/"+script, data, out, flags))
	return id, func() string {
		eventually(t, "job "+id+" to end", func() bool { return succeed(t, work, "squeue --noheader") == "" })
		content, err := os.ReadFile(log)
		must(t, err)
		if states := succeed(t, work, "squeue --noheader --states=all --format=%T --jobs", id); strings.ReplaceAll(states, "COMPLETED\n", "") != "" {
			t.Fatalf("job %s is %s:\n%s", id, states, content)
		}
		return string(content)
	}
}

func TestSLURM(t *testing.T) {
	withSLURM(t)
	for pmi, settings := range map[string]string{"pmix": "fruit --effort 0.5 --restart --no-report", "pmi2": "fruit --method classic --size 90 --population 20 --generations 1200"} {
		t.Run("warned, requeued and resumed with "+pmi, func(t *testing.T) {
			t.Setenv("PERCEPT_GA_PMI", pmi)
			out := t.TempDir()
			id, finish := submit(t, "--ntasks=3 --nodes=1", "ranks.sbatch", settings, out)
			awaitTraining(t, out)
			succeed(t, work, "scancel --batch --signal=USR1", id)
			log := finish()
			if !strings.Contains(log, "the work so far is saved") || !strings.Contains(log, "going on with the run") || results(t, out) != trained(t, "percept-ga %s", settings) {
				t.Errorf("the job did not stop and go on to the same files:\n%s", log)
			}
		})
	}

	t.Run("a rank a node", func(t *testing.T) {
		// PMIx cannot serve several nodes that are one host.
		t.Setenv("PERCEPT_GA_PMI", "pmi2")
		out := t.TempDir()
		_, finish := submit(t, "--nodes=3", "nodes.sbatch", jobs[0], out)
		if log := finish(); !strings.Contains(log, "workers=2") || results(t, out) != trained(t, "percept-ga %s", jobs[0]) {
			t.Error(log)
		}
	})

	t.Run("an array of seeds", func(t *testing.T) {
		out := t.TempDir()
		_, finish := submit(t, "--array=1,7", "seeds.sbatch", jobs[0], out)
		if log := finish(); results(t, out+"/seed-7") != trained(t, "percept-ga %s --seed 7", jobs[0]) || results(t, out+"/seed-1") == results(t, out+"/seed-7") {
			t.Error(log)
		}
	})

	t.Run("the walk in the docs", walkToACluster)

	t.Run("srun without MPI", func(t *testing.T) {
		output, status := run(t, work, "srun --mpi=none --kill-on-bad-exit=1 --ntasks=3 percept-ga train", jobs[0], "--out", t.TempDir())
		failsOnce(t, "srun --mpi=pmix", output, status)
	})
}
