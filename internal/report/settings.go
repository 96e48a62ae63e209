package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"percept-ga/internal/settings"
	"percept-ga/metric"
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
	scores []metric.Scores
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
		at := slices.IndexFunc(table.Groups, func(g *group) bool { return slices.Equal(g.Values, own) })
		if at < 0 {
			at, table.Groups = len(table.Groups), append(table.Groups, &group{Values: own})
		}
		g, seed := table.Groups[at], strconv.FormatInt(r.Config.Seed, 10)
		// A run that repeats a seed is no new evidence.
		if g.Runs = append(g.Runs, r.name); !slices.Contains(g.Seeds, seed) {
			if g.Seeds = append(g.Seeds, seed); r.scores != nil {
				g.scores = append(g.scores, r.scores.Scores)
			}
		}
		g.Score.Value, g.Score.Margin = metric.Interval(g.scores, table.Score)
	}
	return table
}
