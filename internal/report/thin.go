package report

import "slices"

// A thinner keeps evenly spaced values of a stream of any length, and the last.
type thinner[T any] struct {
	most, seen, halvings int
	kept, last           []T
}

func (t *thinner[T]) add(value T) {
	if t.last = append(t.last[:0], value); t.seen%(1<<t.halvings) == 0 {
		t.kept, t.last = append(t.kept, value), t.last[:0]
	}
	if t.seen++; len(t.kept) > t.most {
		for i := 0; i < len(t.kept); i += 2 {
			t.kept[i/2] = t.kept[i]
		}
		t.kept, t.halvings = t.kept[:t.most/2+1], t.halvings+1
	}
}

func (t *thinner[T]) all() []T { return slices.Concat(t.kept, t.last) }

// evenly returns at most so many values, from the first to the last.
func evenly[T any](values []T, most int) (some []T) {
	if len(values) <= most {
		return values
	}
	for i := range most {
		some = append(some, values[i*(len(values)-1)/max(most-1, 1)])
	}
	return some
}
