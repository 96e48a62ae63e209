package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/kernel"
)

// quick has the flags that shorten each method's training.
var quick = map[string]string{"layered": "--effort 0.25", "classic": "--generations 5", "sparse": "--generations 25"}

// run runs a command line in the input's folder, on one thread. In it, @method stands for a trained model.
func (in *input) run(line string) {
	args := strings.Fields(line)
	for i, arg := range args {
		if arg == "percept-ga" {
			args[i] = sure(filepath.Abs(*program))
		} else if method, ok := strings.CutPrefix(arg, "@"); ok {
			args[i] = in.trained(method)
		}
	}
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = in.folder, append(os.Environ(), "GOMAXPROCS=1", "PERCEPT_GA_KERNEL="+kernel.Active().Name,
		"OMPI_MCA_rmaps_base_oversubscribe=1", "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe")
	if output, err := command.CombinedOutput(); err != nil {
		log.Panicf("%s: %v\n%s", line, err, output)
	}
}

// trained returns the path of a method's model of the usual input, and makes it the first time.
func (in *input) trained(method string) string {
	path := in.usual.path("trained-" + method)
	switch {
	case files.Exists(path):
	case method == "shape":
		in.usual.run("percept-ga teach targets --out " + path)
	case method == "margin":
		in.usual.run("percept-ga margin fit table.csv --out " + path)
	default:
		in.usual.run("percept-ga train fruit --no-report --method " + method + " " + quick[method] + " --out " + path)
	}
	return path
}

// command makes a job of a line, which is also its name. What it writes to "out" is removed first.
func command(line string, limit func(*input) (string, float64)) job {
	return job{name: line, limit: limit, prepare: func(in *input) func() {
		for _, arg := range strings.Fields(line) {
			if method, ok := strings.CutPrefix(arg, "@"); ok {
				in.trained(method)
			}
		}
		return func() {
			must(os.RemoveAll(in.path("out")))
			must(os.RemoveAll(in.path("percept-ga.toml")))
			in.run(line)
		}
	}}
}

func training(launcher, method string, limit func(*input) (string, float64)) job {
	j := command(launcher+"percept-ga train fruit --no-report --out out --method "+method+" "+quick[method], limit)
	j.name = strings.TrimSpace(launcher + "percept-ga train, " + method + " " + quick[method])
	return j
}

func commandJobs() []job {
	labelled, images := decoding("fruit/*/*"), decoding("fruit/images/*")
	jobs := []job{
		command("percept-ga --version", nil),
		command("percept-ga init fruit", nil),
		command("percept-ga check fruit", labelled),
		command("percept-ga check fruit --out out", nil),
		training("", "layered", nil),
		training("", "classic", func(in *input) (string, float64) {
			return integerLimit(5 * 200 * classicWork * 320 * 240 * float64(in.count))
		}),
		training("", "color", nil),
		training("", "texture", nil),
		training("", "sparse", nil),
		command("percept-ga predict @layered fruit/images --out maps", decodingAndWriting),
		command("percept-ga predict @layered fruit/images --out out", readingAndWriting),
		command("percept-ga predict @layered fruit/images --out out --npy", andNetwork(images)),
		command("percept-ga predict @layered clip.y4m --out out", nil),
		command("percept-ga eval @layered fruit", andNetwork(labelled)),
		command("percept-ga eval center gaze", images),
		command("percept-ga report @layered --val fruit", nil),
		command("percept-ga export @layered --out out", nil),
		command("percept-ga teach targets --out out", nil),
		command("percept-ga perceive @shape fruit/images --out out", nil),
		command("percept-ga perceive @layered fruit/images --out out", andNetwork(images)),
		command("percept-ga perceive itti-koch clip.y4m --scan-path 5 --out out", nil),
		command("percept-ga margin fit table.csv --out out", nil),
		command("percept-ga margin predict @margin table.csv", nil),
		command("percept-ga bench @layered", nil),
		command("percept-ga demo --out out", nil),
	}
	if _, err := exec.LookPath("mpirun"); err != nil {
		log.Print("there is no mpirun, so ranks are not timed")
		return jobs
	}
	return append(jobs, training("mpirun -np 2 ", "layered", nil), training("mpirun -np 2 ", "classic", nil))
}
