package cli

import (
	"fmt"
	"math"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"percept-ga/train"
)

// logEvery spaces out the progress lines of a batch log.
const logEvery = 5 * time.Second

// A progress shows generations as a bar on a terminal, and as log lines elsewhere.
type progress struct {
	*app
	bar  *progressbar.ProgressBar
	fold int
	// The time left is judged from the first generation of this call on.
	firstDone      int
	started, shown time.Time
}

func newProgress(a *app) *progress { return &progress{app: a} }

func (p *progress) show(now train.Progress) {
	if now.Fold != p.fold {
		p.end()
		*p = progress{app: p.app, fold: now.Fold}
		p.log.Info().Msgf("training without fold %d", now.Fold)
	}
	if p.started.IsZero() {
		p.firstDone, p.started = now.Done, time.Now()
	}
	pause := logEvery
	if p.terminal {
		pause = 100 * time.Millisecond
	}
	if time.Since(p.shown) < pause && now.Done < now.Total {
		return
	}
	p.shown = time.Now()
	left := "unknown"
	if done := now.Done - p.firstDone; done > 0 {
		left = time.Duration(float64(time.Since(p.started)) / float64(done) * float64(now.Total-now.Done)).Round(time.Second).String()
	}
	if !p.terminal {
		p.log.Info().Float64("best", rounded(now.Best)).Float64("mean", rounded(now.Mean)).Str("time_left", left).
			Msgf("generation %d of %d", now.Done, now.Total)
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(now.Total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(25), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.Describe(fmt.Sprintf("best %.4f, time left %-7s", now.Best, left))
	_ = p.bar.Set(now.Done) // a terminal that has gone is no reason to stop training
}

// end leaves the terminal on a fresh line.
func (p *progress) end() {
	if p.bar != nil {
		fmt.Fprintln(os.Stderr)
	}
}

func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }
