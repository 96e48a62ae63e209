package train

import (
	"errors"
	"fmt"
	"path/filepath"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/ga"
	"percept-ga/internal/settings"
	"percept-ga/layered"
	"percept-ga/model"
	"percept-ga/saliency"
	"percept-ga/sparse"
)

// Config is the settings of a run. Start from [Defaults].
type Config struct {
	Data   string       `toml:"data" resume:"free" arg:"" optional:"" help:"Folder of labelled images. percept-ga check shows how it is read."`
	Out    string       `toml:"out" resume:"free" placeholder:"RUN" help:"Folder for the model, the history and the checkpoints."`
	Val    string       `toml:"val" resume:"free" placeholder:"DATA" help:"Labelled images to score the finished model on. They never affect it."`
	Folds  int          `toml:"folds" methods:"layered,classic,color,texture" range:"0,1000" resume:"free" help:"With no val, also train this many models, and score each on the images that it left out."`
	Method model.Method `toml:"method" choices:"layered,classic,color,texture,sparse" help:"How to train."`
	Seed   int64        `toml:"seed" help:"Seed of every random choice."`
	Size   int          `toml:"size" range:"-1,20000" help:"Long side, in pixels, at which to work on images. 0 keeps their size, and -1 leaves it to the method."`
	Gray   bool         `toml:"gray" methods:"layered,classic,color,sparse" negatable:"" help:"Use gray filters, and not RGB."`

	// Options says how to read Data and Val.
	dataset.Options `embed:""`

	Effort float64        `toml:"effort" methods:"layered" range:"0.001,10000" help:"Amount of work, as a multiple of the usual. More is slower and better."`
	Search layered.Search `toml:"search" methods:"layered" choices:"evolve,round,random" help:"How chromosomes are found. The others show what evolution adds."`

	Filters       int                `toml:"filters" methods:"classic,sparse" range:"1,1024" help:"Filters of 8x8 pixels in an individual, or in a sparse basis, which has 64."`
	Population    int                `toml:"population" methods:"classic" range:"2,100000" help:"Individuals in a generation."`
	Generations   int                `toml:"generations" methods:"classic,sparse" range:"1,1000000000" resume:"free" help:"Stop after this many generations. Raise it to extend a run."`
	Target        float64            `toml:"target" methods:"classic" range:"0,1000" resume:"free" help:"Stop once the best score is this low. 0 turns that off."`
	Stall         int                `toml:"stall" methods:"classic" range:"0,1000000000" resume:"free" help:"Stop after this many generations with no better score. 0 turns that off."`
	Density       float64            `toml:"density" methods:"classic" range:"0.01,1" help:"Share of the first generation's genes that are not 0."`
	Basis         string             `toml:"basis" methods:"classic" resume:"free" placeholder:"MODEL" help:"A sparse model, from whose functions the first generation is drawn."`
	Selection     ga.Selection       `toml:"selection" methods:"classic" choices:"roulette,tournament,rank" help:"How mates are picked."`
	Entrants      int                `toml:"entrants" methods:"classic" range:"1,1000" help:"Individuals that meet in a tournament."`
	Crossover     ga.Crossover       `toml:"crossover" methods:"classic" choices:"one-point,two-point,uniform" help:"How mates exchange genes."`
	CrossoverRate float64            `toml:"crossover-rate" methods:"classic" range:"0,1" help:"Share of pairs that exchange genes."`
	Mutations     float64            `toml:"mutations" methods:"classic" range:"0,200000" help:"Mean number of genes that mutate in a child."`
	Elite         int                `toml:"elite" methods:"classic" range:"0,100000" help:"Fittest individuals that pass on unchanged."`
	Sparseness    float64            `toml:"sparseness" methods:"classic,sparse" range:"0,1000" help:"Weight k of the penalty on filters that resemble each other, or on a sparse code's coefficients, where it is 1."`
	Rectifier     saliency.Rectifier `toml:"rectifier" methods:"classic" choices:"auto,half-wave,absolute" help:"How responses become positive. Auto is half-wave for masks, and absolute for fixations."`
	SampleRadius  float64            `toml:"sample-radius" methods:"classic" range:"0,0.25" help:"Radius of the sample round a fixation, as a share of the long side."`
	Cache         int                `toml:"cache" methods:"classic" range:"0,1000000" resume:"free" help:"Megabytes that each worker may keep of surviving filters' maps. 0 turns the cache off."`

	CheckpointSeconds float64 `toml:"checkpoint-seconds" range:"0,100000" resume:"free" help:"Time between checkpoints, and so the most work that a killed run loses."`
	Threads           int     `toml:"threads" range:"0,100000" resume:"free" help:"Most threads for each worker. 0 is its share of the processors."`
}

// AutoSize is the Size that leaves the choice to the method.
const AutoSize = -1

// maxGenes bounds a population, which every worker holds and every checkpoint stores.
const maxGenes = 20_000_000

// Defaults returns the default settings of a method.
func Defaults(method model.Method) Config {
	c := Config{
		Options: dataset.Defaults(), Method: method, Seed: 1, CheckpointSeconds: 10, Size: AutoSize, Effort: 1, Search: layered.Evolve,
		Filters: 3, Population: 200, Generations: 100, Density: 0.1,
		Selection: ga.Roulette, Entrants: 3, Crossover: ga.OnePoint, CrossoverRate: 0.9, Mutations: 1.5, Elite: 2,
		Sparseness: 0.1, Rectifier: "auto", SampleRadius: fitness.SampleRadius, Cache: 256,
	}
	if method == model.MethodSparse {
		c.Filters, c.Sparseness = 64, 1
	}
	return c
}

// Check returns an error that names the first bad setting.
func (c Config) Check() error {
	for _, field := range settings.Fields(&c) {
		if err := field.Check(); err != nil && field.UsedBy(string(c.Method)) {
			return err
		}
	}
	genes := c.Population * c.Filters * saliency.FilterGenes(c.channels())
	switch {
	case c.Size > 0 && c.Size < saliency.Side:
		return fmt.Errorf("size is %d, smaller than a filter; give at least %d, or 0 to keep the images' size", c.Size, saliency.Side)
	case c.Folds == 1:
		return errors.New("folds is 1, which leaves nothing to train on; give at least 2")
	case c.Folds > 0 && c.Val != "":
		return errors.New("both val and folds are set; remove one")
	case c.Method == model.MethodSparse && (c.Filters > sparse.MaxFunctions || c.Folds > 0):
		return fmt.Errorf("a sparse basis has at most %d filters, and no folds; lower filters, and give val for scores", sparse.MaxFunctions)
	case c.Elite >= c.Population:
		return fmt.Errorf("elite is %d, which leaves no children in a population of %d; lower elite, or raise population", c.Elite, c.Population)
	case c.Method == model.MethodClassic && genes > maxGenes:
		return fmt.Errorf("population and filters make %d genes, past the limit of %d; lower either", genes, maxGenes)
	}
	return nil
}

func (c Config) checkGenerations(done int) error {
	if done > c.Generations {
		return fmt.Errorf("it has %d generations already; --generations %[1]d ends it there", done)
	}
	return nil
}

// Breeder returns the operators of the classic method.
func (c Config) Breeder() ga.Breeder {
	return ga.Breeder{
		Selection: c.Selection, Entrants: c.Entrants, Crossover: c.Crossover, CrossoverRate: c.CrossoverRate, Mutations: c.Mutations, Elite: c.Elite,
	}
}

// TOML returns the settings as a commented file.
func (c Config) TOML() []byte { return settings.TOML(&c, string(c.Method)) }

// Rebase rewrites each path that is set.
func (c *Config) Rebase(rewrite func(path string) string) {
	for _, path := range []*string{&c.Data, &c.Out, &c.Val, &c.Basis} {
		if *path != "" {
			*path = rewrite(*path)
		}
	}
}

// absolute returns the settings with paths that hold from any folder.
func (c Config) absolute() Config {
	c.Rebase(func(path string) string {
		if full, err := filepath.Abs(path); err == nil {
			return full
		}
		return path
	})
	return c
}

func (c Config) channels() int {
	if c.Gray {
		return 1
	}
	return 3
}
