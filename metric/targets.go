package metric

// Targets scores the targets that were found in some images.
type Targets struct{ images []targetCounts }

type targetCounts struct{ right, found, present int }

// NewTargets returns a scorer for the given number of images.
func NewTargets(images int) *Targets { return &Targets{make([]targetCounts, images)} }

// Add takes one image's counts: targets found rightly, found in all, and present. Several threads may call it at once.
func (t *Targets) Add(image, right, found, present int) {
	t.images[image] = targetCounts{right, found, present}
}

// Scores returns:
//
//	precision    the share of the targets found that are there
//	recall       the share of those there that are found
//	f1           their harmonic mean
//	count_error  by how many targets an image's count is off, on average
func (t *Targets) Scores() Scores {
	var right, found, present, off float64
	for _, c := range t.images {
		right, found, present = right+float64(c.right), found+float64(c.found), present+float64(c.present)
		off += float64(max(c.found-c.present, c.present-c.found))
	}
	return Scores{
		{"precision", right / max(found, 1)}, {"recall", right / max(present, 1)},
		{"f1", 2 * right / max(found+present, 1)}, {"count_error", off / float64(len(t.images))},
	}
}
