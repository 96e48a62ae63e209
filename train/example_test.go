package train_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/train"
)

func Example() {
	folder, err := os.MkdirTemp("", "")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(folder)

	config := train.Defaults(model.MethodLayered)
	config.Effort = 0.1
	config.Data, config.Val, err = scenes.Split(folder+"/scenes", scenes.Fruit) // stands in for your own folders
	if err != nil {
		log.Panic(err)
	}
	result, err := train.Run(context.Background(), config, train.Options{})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println("finds the fruit in unseen scenes:", result.Validation.Scores.Get("ap") > 0.95)
	// Output: finds the fruit in unseen scenes: true
}
