package percept

import (
	"cmp"
	"math"
	"slices"
)

// A Tracker gives the targets of a video their ids. The zero value is ready.
type Tracker struct {
	tracks []track
	last   int
}

// A track is where a target was last seen, and its speed in pixels a frame.
type track struct {
	id        int
	label     string
	at, speed Point
	size      float64
	// unseen counts the frames since, and sightings those in which it was seen.
	unseen, sightings int
}

// patience is how many frames a target may go unseen and keep its id.
const patience = 15

// Follow sets the ids of the next frame's targets. Each takes that of the
// track of its label and about its size that was heading nearest, or else a new one.
func (t *Tracker) Follow(targets []Target) {
	type pair struct {
		track, target int
		cost          float64
	}
	var pairs []pair
	middles := make([]Point, len(targets))
	for i := range targets {
		middles[i] = targets[i].middle()
	}
	for i := range t.tracks {
		k := &t.tracks[i]
		k.unseen++
		x, y := k.at.X+k.speed.X*float64(k.unseen), k.at.Y+k.speed.Y*float64(k.unseen)
		for j, target := range targets {
			size := max(target.Width, target.Height)
			if gap := math.Hypot(middles[j].X-x, middles[j].Y-y) / max(size, k.size); target.Label == k.label && gap < 1.5 && max(size, k.size) < 2*min(size, k.size) {
				pairs = append(pairs, pair{i, j, gap + 0.05*float64(k.unseen)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.cost, b.cost) })
	for _, p := range pairs {
		if k := &t.tracks[p.track]; k.unseen > 0 && targets[p.target].ID == 0 {
			k.see(&targets[p.target])
		}
	}
	t.tracks = slices.DeleteFunc(t.tracks, func(k track) bool { return k.unseen > patience })
	for i := range targets {
		if targets[i].ID == 0 {
			t.last++
			t.tracks = append(t.tracks, track{id: t.last, label: targets[i].Label})
			t.tracks[len(t.tracks)-1].see(&targets[i])
		}
	}
}

func (k *track) see(target *Target) {
	at := target.middle()
	if k.sightings > 0 {
		trust := max(1/float64(k.sightings), 0.5)
		k.speed.X += trust * ((at.X-k.at.X)/float64(k.unseen) - k.speed.X)
		k.speed.Y += trust * ((at.Y-k.at.Y)/float64(k.unseen) - k.speed.Y)
	}
	target.ID, k.at, k.size = k.id, at, max(target.Width, target.Height)
	k.unseen, k.sightings = 0, k.sightings+1
}
