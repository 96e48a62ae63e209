package model_test

import (
	"cmp"
	"os"
	"testing"

	"percept-ga/model"
	"percept-ga/raster"
)

// BenchmarkPredict times one decoded image on one core: the file IMAGE with the model MODEL, or else a drawn one.
func BenchmarkPredict(b *testing.B) {
	m, err := model.Load(cmp.Or(os.Getenv("MODEL"), storedLayered))
	picture := redSquare(320, 255)
	if path := os.Getenv("IMAGE"); err == nil && path != "" {
		picture, err = raster.Read(path)
	}
	for err == nil && b.Loop() {
		_, err = m.Predict(picture, model.Options{Threads: 1})
	}
	if err != nil {
		b.Fatal(err)
	}
}
