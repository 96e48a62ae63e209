package fitness_test

import (
	"fmt"

	"percept-ga/fitness"
	"percept-ga/ga"
)

// The score of a map whose brightest target is four times its brightest background.
func Example() {
	const k = 0.1
	twoFilters := ga.Chromosome{1, 1, 0, 0, 0, 1, -1, 0}
	fmt.Printf("%.2f\n", fitness.MaskScore(200, 50)+k*fitness.Sparseness(twoFilters, 4))
	// Output: 0.30
}
