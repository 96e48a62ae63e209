package metric

import (
	"sync"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/raster"
)

// Masks scores the maps of one class against its masks. Ignored pixels count for nothing.
type Masks struct {
	images []Scores

	mu                  sync.Mutex
	targets, background histogram
}

// NewMasks returns a scorer for the given number of images.
func NewMasks(images int) *Masks { return &Masks{images: make([]Scores, images)} }

// Add scores one image. Several threads may call it at once.
func (m *Masks) Add(image int, saliency *raster.Map, mask dataset.Mask) {
	var byLabel [3]histogram
	for i, label := range mask.Pix {
		byLabel[label][saliency.Pix[i]]++
	}
	targets, background := &byLabel[dataset.Target], &byLabel[dataset.Background]
	if mask.Count(dataset.Target) > 0 {
		inside, outside := targets.peak(), background.peak()
		peak := max(inside, outside)
		m.images[image] = Scores{
			{"ap_image", AveragePrecision(targets[:], background[:])},
			{"hit", float64(targets[peak]) / float64(targets[peak]+background[peak])},
			{"score", fitness.MaskScore(float64(inside), float64(outside))},
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.targets.add(targets)
	m.background.add(background)
}

// Images returns each image's scores. One with no target has none.
func (m *Masks) Images() []Scores { return m.images }

// Scores returns nothing if no image has a target, and otherwise:
//
//	ap        average precision over the pixels of all images
//	ap_image  the same for each image with a target, averaged
//	hit       the share of those images whose brightest pixels lie on a target
//	score     the slides' score, averaged over those images; lower is better
func (m *Masks) Scores() Scores {
	means := Mean(m.images)
	if len(means) == 0 {
		return nil
	}
	return append(Scores{{"ap", AveragePrecision(m.targets[:], m.background[:])}}, means...)
}
