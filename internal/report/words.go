package report

import (
	"fmt"
	"math"
	"strings"
)

func (r *run) summary() string {
	state := fmt.Sprintf("finished after %s", counted(r.generations, "generation"))
	if !r.finished {
		state = fmt.Sprintf("unfinished, after %s", counted(r.generations, "generation"))
	}
	summary := fmt.Sprintf("The %s method on %s, %s.", r.Config.Method, shortPath(r.Config.Data), state)
	if r.model != nil && len(r.model.Classes) > 1 {
		summary += " Classes: " + strings.Join(r.model.Classes, ", ") + "."
	}
	return summary
}

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprint(n, " ", thing, "s")
}

func number(value float64) string {
	if math.IsNaN(value) {
		return "–"
	}
	return strings.Replace(fmt.Sprintf("%.3f", value), "-0.000", "0.000", 1)
}
