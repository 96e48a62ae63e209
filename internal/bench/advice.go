package bench

import (
	"math"

	"percept-ga/train"
)

// A Network is what the predictions assume of a cluster's interconnect.
type Network struct {
	// Latency is the seconds for one hop, and Bandwidth the bytes a second.
	Latency, Bandwidth float64
}

// UsualNetwork is 100-gigabit InfiniBand, with room for the software on top.
var UsualNetwork = Network{Latency: 5e-6, Bandwidth: 10e9}

// exchange returns the seconds that a round spends on the network. Its five
// collectives each cross a binary tree. Large data is cut into parts that
// travel side by side, so each rank moves it about twice. The master then takes a nap to notice.
func (n Network) exchange(bytes float64, workers int) float64 {
	const collectives, nap = 5, 75e-6
	return collectives*math.Ceil(math.Log2(float64(workers+1)))*n.Latency + 2*bytes/n.Bandwidth + nap
}

// A Forecast is the predicted time of a run on some single-threaded workers.
type Forecast struct {
	Workers int     `json:"workers"`
	Seconds float64 `json:"seconds"`
	// Efficiency is the speed-up over one worker, divided by their number.
	Efficiency float64 `json:"efficiency"`
}

// Forecasts predicts from a run's timing how long it would take on other numbers of workers.
func Forecasts(t train.Timing, network Network) (forecasts []Forecast) {
	work := 0.0
	for _, effort := range t.Efforts {
		work += effort.Seconds * float64(effort.Threads)
	}
	for _, workers := range []int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024} {
		if workers > t.Pieces {
			break
		}
		busiest := math.Ceil(float64(t.Pieces)/float64(workers)) / float64(t.Pieces)
		seconds := t.Master + work*busiest + float64(t.Rounds)*network.exchange(float64(t.Bytes)/float64(t.Rounds), workers)
		forecasts = append(forecasts, Forecast{Workers: workers, Seconds: seconds, Efficiency: (t.Master + work) / seconds / float64(workers)})
	}
	return forecasts
}

// Advised returns the most workers that are worth their cost.
func Advised(forecasts []Forecast) (workers int) {
	const leastEfficiency = 0.7
	for _, f := range forecasts {
		if f.Efficiency >= leastEfficiency || workers == 0 {
			workers = f.Workers
		}
	}
	return workers
}
