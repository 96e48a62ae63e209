package cli

import (
	"encoding/json"
	"fmt"
	"time"

	"percept-ga/internal/bench"
	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
)

type benchCommand struct {
	JSON bool `help:"Print a line of JSON for each kernel."`
}

func (*benchCommand) Help() string { return "Example:\n\n\tpercept-ga bench" }

// slidesGeneration is the multiply-adds of a generation of the default classic run on 14 square images.
const slidesGeneration = 14 * 600 * 192 * (320*320 + 160*160 + 80*80)

func (b *benchCommand) Run(a *app) error {
	chosen := kernel.Active()
	rows := "kernel\t10^9 multiply-adds a second\tshare of the limit\tlimit\n"
	var inUse bench.Rate
	for _, k := range kernel.Available() {
		if err := kernel.Use(k.Name); err != nil {
			return err
		}
		r := bench.Kernel(time.Second)
		if k == chosen {
			inUse = r
		}
		if b.JSON {
			if err := json.NewEncoder(a.out).Encode(r); err != nil {
				return err
			}
		}
		if rows += fmt.Sprintf("%s\t%.1f", r.Kernel, r.Rate/1e9); r.Limit > 0 {
			rows += fmt.Sprintf("\t%.0f%%\t%.1f, a bare loop of %s", 100*r.Rate/r.Limit, r.Limit/1e9, r.Bare)
		}
		rows += "\n"
	}
	if b.JSON {
		return nil
	}
	processors := parallel.Threads(0)
	return a.printTable(rows + fmt.Sprintf(
		"\nThe rates are for one core. This machine trains with %s, on %d processors.\n"+
			"A classic generation on 14 images takes about %.2f s here, before the cache saves a part of it.\n"+
			"On one machine, run percept-ga alone, or mpirun -np %d: rank 0 needs no core of its own.\n",
		chosen.Name, processors, slidesGeneration/inUse.Rate/float64(processors), processors+1))
}
