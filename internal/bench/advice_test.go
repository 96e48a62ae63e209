package bench

import (
	"math"
	"testing"

	"percept-ga/train"
)

func TestForecastsWorkedByHand(t *testing.T) {
	// 24 seconds of work in 12 pieces, 1 of the master's, and a free network.
	timing := train.Timing{Master: 1, Rounds: 1, Pieces: 12, Efforts: []train.Effort{{Seconds: 6, Threads: 2}, {Seconds: 12, Threads: 1}}}
	forecasts := Forecasts(timing, Network{Bandwidth: 1})
	want := map[int]float64{1: 25, 2: 13, 3: 9, 4: 7, 6: 5, 8: 5, 12: 3}
	for _, f := range forecasts {
		if math.Abs(f.Seconds-want[f.Workers]) > 1e-3 {
			t.Errorf("%d workers take %v, want %v", f.Workers, f.Seconds, want[f.Workers])
		}
	}
	if len(forecasts) != len(want) || Advised(forecasts) != 6 {
		t.Errorf("the advice is %d, from %v", Advised(forecasts), forecasts)
	}
}
