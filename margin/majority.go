package margin

import "slices"

// majorities keeps one of each set of equal rows, in the class that most of them have.
// Classes that tie each keep theirs, and so no ball holds it.
func majorities(byClass [][][]float32) [][][]float32 {
	type row struct {
		point []float32
		class int
	}
	var rows []row
	for class, points := range byClass {
		for _, point := range points {
			rows = append(rows, row{point, class})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return slices.Compare(a.point, b.point) })
	kept, votes := make([][][]float32, len(byClass)), make([]int, len(byClass))
	for len(rows) > 0 {
		equal, most := 0, 0
		for ; equal < len(rows) && slices.Equal(rows[equal].point, rows[0].point); equal++ {
			votes[rows[equal].class]++
			most = max(most, votes[rows[equal].class])
		}
		for _, r := range rows[:equal] {
			if votes[r.class] == most {
				kept[r.class] = append(kept[r.class], r.point)
			}
			votes[r.class] = 0
		}
		rows = rows[equal:]
	}
	return kept
}
