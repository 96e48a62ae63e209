// Command benchmarks times every command and public package on one core, on small, usual and
// ten-times inputs, and ranks the gaps to a peer or a limit. Run it with `make bench`.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"text/tabwriter"
	"time"

	"percept-ga/internal/kernel"
)

var (
	program = flag.String("program", "bin/percept-ga", "the program whose commands are timed")
	python  = flag.String("python", "", "a Python with OpenCV and scikit-learn, to time the peers")
	only    = flag.String("only", "", "a regular expression for the names of the jobs to time")
	profile = flag.String("cpuprofile", "", "a file for the profile of the packages' jobs")
)

// A job is one thing to time.
type job struct {
	name string
	// prepare readies the work on one input, and returns it.
	prepare func(in *input) func()
	// limit, if set, returns what no program could beat, and its seconds.
	limit func(in *input) (string, float64)
}

type result struct {
	name    string
	seconds [3]float64
	against string
	gap     float64
}

func must(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func sure[T any](value T, err error) T {
	must(err)
	return value
}

// fastest returns the least seconds of some calls, since noise only ever adds.
func fastest(work func()) float64 {
	best := time.Duration(1<<63 - 1)
	for start := time.Now(); time.Since(start) < 400*time.Millisecond; {
		began := time.Now()
		work()
		best = min(best, time.Since(began))
	}
	return best.Seconds()
}

func main() {
	flag.Parse()
	folder := sure(os.MkdirTemp("", "percept-ga-benchmarks"))
	defer os.RemoveAll(folder)
	inputs := newInputs(folder)
	runtime.GOMAXPROCS(1)
	if *profile != "" {
		must(pprof.StartCPUProfile(sure(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	for i, k := range kernel.Available() {
		if i == 0 || k.Name == "avx2" {
			must(kernel.Use(k.Name))
			show(k.Name, timeJobs(inputs))
		}
	}
}

func timeJobs(inputs []*input) (results []result) {
	for _, j := range slices.Concat(packageJobs, commandJobs()) {
		if !regexp.MustCompile(*only).MatchString(j.name) {
			continue
		}
		r := result{name: j.name}
		for i, in := range inputs {
			r.seconds[i] = fastest(j.prepare(in))
			if in.name == "usual" {
				r.against, r.gap = gap(j, in, r.seconds[i])
			}
		}
		log.Printf("%s: %.3g s", r.name, r.seconds[1])
		results = append(results, r)
	}
	return results
}

func gap(j job, in *input, seconds float64) (against string, ratio float64) {
	against, floor := timePeer(j.name, in)
	if floor == 0 && j.limit != nil {
		against, floor = j.limit(in)
	}
	if floor == 0 {
		return "", 0
	}
	return against, seconds / floor
}

func show(kernelName string, results []result) {
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(b.gap, a.gap) })
	text := fmt.Sprintf("on %s, in ms\tsmall\tusual\tten times\tgrowth\tgap\tto\n", kernelName)
	for _, r := range results {
		gap := ""
		if r.gap > 0 {
			gap = fmt.Sprintf("%.2f×", r.gap)
		}
		text += fmt.Sprintf("%s\t%.2f\t%.2f\t%.1f\t%.1f×\t%s\t%s\n", r.name, 1e3*r.seconds[0], 1e3*r.seconds[1], 1e3*r.seconds[2], r.seconds[2]/r.seconds[1], gap, r.against)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	sure(fmt.Fprint(table, text))
	must(table.Flush())
}
