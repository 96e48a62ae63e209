package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"

	"percept-ga/internal/bench"
	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
	"percept-ga/internal/text"
	"percept-ga/train"
)

type benchCommand struct {
	Folder string `arg:"" optional:"" name:"run" help:"A run folder. Given one, bench says how many ranks that job can use."`
	JSON   bool   `help:"Print each row as a line of JSON."`
}

func (*benchCommand) Help() string { return "Examples:\n\n\tpercept-ga bench\n\tpercept-ga bench run" }

// A listing is a table for people, and the same rows for programs.
type listing struct {
	text string
	rows []any
}

func (r *listing) add(row any, format string, args ...any) {
	if r.text += fmt.Sprintf(format, args...); row != nil {
		r.rows = append(r.rows, row)
	}
}

func (b *benchCommand) Run(a *app) (err error) {
	var r listing
	if b.Folder != "" {
		err = r.advise(b.Folder)
	} else if err = r.kernels(); err == nil {
		err = r.cluster()
	}
	r.add(nil, "Predictions assume cores like these, and a network of %.0f µs a hop and %.0f GB/s.\n", bench.UsualNetwork.Latency*1e6, bench.UsualNetwork.Bandwidth/1e9)
	if err == nil && !b.JSON {
		return a.printTable(r.text)
	}
	for i := 0; err == nil && i < len(r.rows); i++ {
		err = json.NewEncoder(a.out).Encode(r.rows[i])
	}
	return err
}

func (r *listing) kernels() error {
	chosen := kernel.Active()
	r.add(nil, "kernel\t10^9 multiply-adds a second\tshare of the limit\tlimit\n")
	for _, k := range kernel.Available() {
		if err := kernel.Use(k.Name); err != nil {
			return err
		}
		rate := bench.Kernel(time.Second)
		if r.add(rate, "%s\t%.1f", rate.Kernel, rate.Rate/1e9); rate.Limit > 0 {
			r.add(nil, "\t%.0f%%\t%.1f, a bare loop of %s", 100*rate.Rate/rate.Limit, rate.Limit/1e9, rate.Bare)
		}
		r.add(nil, "\n")
	}
	r.add(nil, "\nThe rates are for one core. This machine trains with %s, on %d processors.\n"+
		"On it, percept-ga alone is quickest. For a cluster, percept-ga bench RUN says how many ranks a job can use.\n\n", chosen.Name, parallel.Threads(0))
	return kernel.Use(chosen.Name)
}

func (r *listing) cluster() error {
	r.add(nil, "classic on 192 workers\tmaster\tworker\tnetwork\tpredicted efficiency\n")
	for _, images := range []int{14, 1400} {
		g, err := bench.Cluster(images, 192, bench.UsualNetwork)
		if err != nil {
			return err
		}
		r.add(g, "%d images\t%.3f ms\t%.2f ms\t%.3f ms\t%.0f%%\n", images, g.Master*1e3, g.Worker*1e3, g.Network*1e3, 100*g.Efficiency)
	}
	r.add(nil, "\n")
	return nil
}

func (r *listing) advise(run string) error {
	const maxMegabytes = 16
	var timing train.Timing
	path := filepath.Join(run, train.TimingFile)
	content, err := text.Read(path, maxMegabytes)
	if err == nil && (json.Unmarshal(content, &timing) != nil || timing.Rounds < 1 || timing.Pieces < 1) {
		err = fmt.Errorf("%s is damaged", path)
	}
	if err != nil {
		return fmt.Errorf("%w; give the folder of a layered or classic run that has finished", err)
	}
	forecasts := bench.Forecasts(timing, bench.UsualNetwork)
	r.add(nil, "workers\tpredicted seconds\tefficiency\n")
	for _, f := range forecasts {
		r.add(f, "%d\t%.2f\t%.0f%%\n", f.Workers, f.Seconds, 100*f.Efficiency)
	}
	advised := bench.Advised(forecasts)
	r.add(nil, "\nThis job can use %d ranks: a master and %d workers of one thread. Its work divides into %d pieces.\n", advised+1, advised, timing.Pieces)
	return nil
}
