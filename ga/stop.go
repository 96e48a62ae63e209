package ga

// A Status says whether a search goes on, or why it ended.
type Status string

// The reasons for a search to end.
const (
	Running         Status = "running"
	GenerationLimit Status = "generation limit"
	TargetReached   Status = "target reached"
	Stalled         Status = "stalled"
)

// Progress is how far a search has come. The zero value is its start.
type Progress struct {
	// Generations is the number scored so far.
	Generations int `json:"generations"`
	// Best is the lowest score so far, and Improved the generation that first had it.
	Best     float64 `json:"best"`
	Improved int     `json:"improved"`
}

// Record counts a generation with the given best score, and reports whether that is a new best.
func (p *Progress) Record(best float64) bool {
	p.Generations++
	if p.Generations > 1 && best >= p.Best {
		return false
	}
	p.Best, p.Improved = best, p.Generations
	return true
}

// Stop holds the conditions that end a search.
type Stop struct {
	// Generations is the most to score.
	Generations int
	// Target, if positive, is a score that is good enough.
	Target float64
	// Stall, if positive, is how many generations may pass with no new best.
	Stall int
}

// Status returns Running, or the condition that p meets.
func (s Stop) Status(p Progress) Status {
	switch {
	case p.Generations > 0 && s.Target > 0 && p.Best <= s.Target:
		return TargetReached
	case s.Stall > 0 && p.Generations-p.Improved >= s.Stall:
		return Stalled
	case p.Generations >= s.Generations:
		return GenerationLimit
	}
	return Running
}
