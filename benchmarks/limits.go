package main

import (
	"bytes"
	_ "embed" // for the peers' script
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"percept-ga/internal/bench"
	"percept-ga/internal/kernel"
	"percept-ga/model"
	"percept-ga/raster"
)

//go:embed peers.py
var peers string

// timePeer returns 0 seconds if the job has no peer, or there is no Python.
func timePeer(name string, in *input) (peer string, seconds float64) {
	if *python == "" {
		return "", 0
	}
	command := exec.Command(*python, "-c", peers, name)
	command.Dir, command.Stderr, command.Env = in.folder, os.Stderr, append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	var answer struct {
		Peer    string
		Seconds float64
	}
	must(json.Unmarshal(sure(command.Output()), &answer))
	return answer.Peer, answer.Seconds
}

// floatLimit is the time of some multiply-adds in a matrix product that stays in the cache.
func floatLimit(multiplyAdds float64) (string, float64) {
	const rows, terms, columns = 258, 128, 32
	a, b, c, product := make([]float32, rows*terms), make([]float32, terms*columns), make([]float32, rows*columns), kernel.Dense(rows, terms, columns, false)
	return "its multiply-adds", multiplyAdds * fastest(func() { product.Multiply(c, a, b, kernel.Extra{}) }) / (rows * terms * columns)
}

func integerLimit(multiplyAdds float64) (string, float64) {
	rate := bench.Kernel(300 * time.Millisecond)
	return "its multiply-adds", multiplyAdds / max(rate.Limit, rate.Rate)
}

// decoding is the time in which Go's own decoders read the files that match some patterns.
func decoding(patterns ...string) func(*input) (string, float64) {
	return func(in *input) (string, float64) {
		return "decoding its files", fastest(func() {
			for _, pattern := range patterns {
				for _, path := range sure(filepath.Glob(in.path(pattern))) {
					decode(path)
				}
			}
		})
	}
}

func decode(path string) image.Image {
	decoded, _, err := image.Decode(bytes.NewReader(sure(os.ReadFile(path))))
	return sure(decoded, err)
}

// andNetwork adds the layered model's multiply-adds on the input's images.
func andNetwork(limit func(*input) (string, float64)) func(*input) (string, float64) {
	return func(in *input) (string, float64) {
		working := sure(in.model("layered").Layered.WorkingSize(usualSize, 0))
		_, network := floatLimit(layeredWork * float64(in.count*working.X*working.Y))
		_, seconds := limit(in)
		return "decoding, and its multiply-adds", seconds + network
	}
}

// decodingAndWriting adds to decoding the time in which Go's own encoder, at its quickest, writes the maps of predict.
func decodingAndWriting(in *input) (string, float64) {
	var maps []image.Image
	for _, path := range sure(filepath.Glob(in.path("maps/*.png"))) {
		maps = append(maps, decode(path))
	}
	_, seconds := decoding("fruit/images/*")(in)
	return "Go's decoding and writing", seconds + fastest(func() {
		for _, m := range maps {
			var file bytes.Buffer
			must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, m))
			must(os.WriteFile(in.path("plain.png"), file.Bytes(), 0o666))
		}
	})
}

// readingAndWriting is decodingAndWriting with our own reader and writer.
func readingAndWriting(in *input) (string, float64) {
	paths, m := sure(filepath.Glob(in.path("fruit/images/*"))), in.model("layered")
	var maps []*raster.Map
	for _, path := range paths {
		maps = append(maps, sure(m.Predict(sure(raster.Read(path)), model.Options{}))[0])
	}
	return "our reading and writing", fastest(func() {
		for i, path := range paths {
			sure(raster.Read(path))
			must(maps[i].Write(in.path("plain.png")))
		}
	})
}
