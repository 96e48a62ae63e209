package dataset_test

import (
	"fmt"
	"log"
	"os"

	"percept-ga/dataset"
	"percept-ga/internal/scenes"
)

func Example() {
	folder, err := os.MkdirTemp("", "")
	if err == nil {
		defer os.RemoveAll(folder)
		err = scenes.Draw(folder, scenes.Gaze, 0, 2) // stands in for your own data
	}
	if err != nil {
		log.Panic(err)
	}

	set, err := dataset.Open(folder)
	if err != nil {
		log.Panic(err)
	}
	for _, sample := range set.Samples {
		fmt.Println(sample.Name, "has", len(sample.Fixations), set.Task)
	}
	// Output:
	// gaze-000 has 40 fixations
	// gaze-001 has 40 fixations
}
