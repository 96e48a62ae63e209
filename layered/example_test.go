package layered_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/raster"
)

// square returns a bright square on gray, and its mask.
func square(left, top int) (*raster.Image, dataset.Mask) {
	picture, mask := raster.New(96, 96, 1), dataset.Mask{Image: raster.New(96, 96, 1)}
	copy(picture.Pix, slices.Repeat([]uint8{90}, 96*96))
	for y := top; y < top+16; y++ {
		copy(picture.Row(0, y)[left:], slices.Repeat([]uint8{220}, 16))
		copy(mask.Row(0, y)[left:], slices.Repeat([]dataset.Label{dataset.Target}, 16))
	}
	return picture, mask
}

// Learn from an image that is already in memory, with one shard.
func Example() {
	picture, mask := square(20, 30)
	truths := []layered.Truth{layered.MaskTruth(mask, picture.Size())}
	plan := layered.Plan{Channels: 1, Seed: 1, Search: layered.Evolve}
	plan.Lay([]layered.Census{layered.TakeCensus(truths)}, 0.03)
	shard, err := layered.NewShard(plan, 0, []int{1}, 0, func(int) (*raster.Image, []layered.Truth, error) { return picture, truths, nil })
	if err != nil {
		log.Fatal(err)
	}
	master := layered.NewMaster(plan, 0, shard.Tally)
	for master.Network == nil {
		if _, err := master.Generation(context.Background()); err != nil {
			log.Fatal(err)
		}
	}

	unseen, _ := square(60, 10)
	cells := layered.NewDetector(master.Network).Maps(unseen, true, 0)[0]
	at := func(x, y int) float32 { return cells.Values[y/layered.Cell*cells.Cols+x/layered.Cell] }
	fmt.Printf("on the new square %.0f, where the old one was %.0f\n", at(68, 18), at(28, 38))
	// Output: on the new square 1, where the old one was 0
}
