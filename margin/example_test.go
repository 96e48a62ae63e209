package margin_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"percept-ga/margin"
)

func Example() {
	// Length and weight.
	x := mat.NewDense(4, 2, []float64{7, 150, 8, 170, 18, 120, 20, 130})
	c, err := margin.Fit(context.Background(), x, []string{"apple", "apple", "banana", "banana"}, margin.Options{Margin: 0.2})
	if err != nil {
		log.Fatal(err)
	}
	others := mat.NewDense(2, 2, []float64{19, 124, 25, 4000})
	fmt.Println(c.Predict(others, 0))
	fmt.Println(c.PredictStrictly(others, 0))
	// Output:
	// [banana apple] <nil>
	// [banana unknown] <nil>
}
