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
	targets, background [raster.White + 1]int64
}

// NewMasks returns a scorer for the given number of images.
func NewMasks(images int) *Masks { return &Masks{images: make([]Scores, images)} }

// MaskScores returns one image's ap_image, hit and score, or nothing if it has no target.
func MaskScores(saliency *raster.Map, mask dataset.Mask) Scores {
	return countByLabel(saliency, mask).scores()
}

type labelHistograms [dataset.Target + 1]histogram

func countByLabel(saliency *raster.Map, mask dataset.Mask) *labelHistograms {
	h, values := &labelHistograms{}, saliency.Pix[:len(mask.Pix)]
	for i, label := range mask.Pix {
		if label < dataset.Ignored {
			h[label][values[i]]++
		}
	}
	return h
}

func (h *labelHistograms) scores() Scores {
	targets, background := &h[dataset.Target], &h[dataset.Background]
	inside, outside := targets.peak(), background.peak()
	if targets[inside] == 0 {
		return nil
	}
	peak := max(inside, outside)
	return Scores{
		{"ap_image", AveragePrecision(targets[:], background[:])},
		{"hit", float64(targets[peak]) / float64(targets[peak]+background[peak])},
		{"score", fitness.MaskScore(float64(inside), float64(outside))},
	}
}

// Add scores one image. Several threads may call it at once.
func (m *Masks) Add(image int, saliency *raster.Map, mask dataset.Mask) {
	h := countByLabel(saliency, mask)
	m.images[image] = h.scores()
	m.mu.Lock()
	defer m.mu.Unlock()
	for value := range m.targets {
		m.targets[value] += int64(h[dataset.Target][value])
		m.background[value] += int64(h[dataset.Background][value])
	}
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
