package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"percept-ga/internal/settings"
	"percept-ga/train"
)

type setting struct{ Key, Value string }

// settingsOf returns those that bear on the model.
func settingsOf(c train.Config) (all []setting) {
	c.Rebase(shortPath)
	for _, field := range settings.Fields(&c) {
		if field.UsedBy(string(c.Method)) && !slices.Contains([]string{"out", "val", "folds", "threads", "cache", "checkpoint-seconds"}, field.Key) {
			if value := strings.Trim(field.Text(), `"`); value != "" && value != "[]" {
				all = append(all, setting{field.Key, value})
			}
		}
	}
	return all
}

// A runTable groups the runs that differ only by their seeds.
type runTable struct {
	// Keys has the settings in which the groups differ.
	Keys   []string
	Score  string
	Groups []*group
}

type group struct {
	Values      []string
	Runs, Seeds []string
	// Score is the mean over the seeds.
	Score  estimate
	scores []float64
	// Training says that a run learned from the images. A draft is in a group of its own.
	Training, Draft bool
}

func newRunTable(runs []*run, scores *scoreTable) *runTable {
	table, values := &runTable{}, make([]map[string]string, len(runs))
	if scores != nil {
		table.Score = scores.Columns[0]
	}
	for i, r := range runs {
		values[i] = map[string]string{}
		for _, s := range settingsOf(r.Config) {
			values[i][s.Key] = s.Value
		}
	}
	for _, field := range settings.Fields(&train.Config{}) {
		var given []string
		for i, r := range runs {
			if field.UsedBy(string(r.Config.Method)) {
				given = append(given, values[i][field.Key])
			}
		}
		if field.Key != "seed" && len(slices.Compact(given)) > 1 {
			table.Keys = append(table.Keys, field.Key)
		}
	}
	for i, r := range runs {
		var own []string
		for _, key := range table.Keys {
			own = append(own, cmp.Or(values[i][key], "–"))
		}
		at := slices.IndexFunc(table.Groups, func(g *group) bool { return slices.Equal(g.Values, own) && r.finished && !g.Draft })
		if at < 0 {
			at, table.Groups = len(table.Groups), append(table.Groups, &group{Values: own, Draft: !r.finished})
		}
		g, seed := table.Groups[at], strconv.FormatInt(r.Config.Seed, 10)
		// A run that repeats a seed is no new evidence.
		if g.Runs = append(g.Runs, r.name); !slices.Contains(g.Seeds, seed) {
			if g.Seeds = append(g.Seeds, seed); r.row != nil {
				g.scores, g.Training = append(g.scores, r.row.Cells[0].Value), g.Training || r.row.Training
			}
		}
		g.Score = newEstimate(g.scores)
	}
	return table
}
