package kernel

import (
	"math"

	"percept-ga/internal/kernel/layout"
)

func multiplyPlain(c, a, b, bias, addend []float32, rows, runs []Offsets, terms, stepA, stepB int, floor float32) {
	for ; len(rows) > 0; rows = rows[layout.Rows:] {
		var block [layout.Rows][Columns]float32
		for i, row := range rows[:layout.Rows] {
			sums := &block[i]
			*sums = [Columns]float32(bias)
			for n := 0; len(addend) > 0 && n < Columns; n++ {
				sums[n] += addend[int(row.Other)+n]
			}
			for _, run := range runs {
				for k := range terms {
					factor := a[int(row.A)+int(run.A)+k*stepA]
					for n, other := range (*[Columns]float32)(b[int(run.Other)+k*stepB:]) {
						sums[n] = fused(factor, other, sums[n])
					}
				}
			}
		}
		for i, row := range rows[:layout.Rows] {
			for n, sum := range block[i] {
				if c[int(row.Other)+n] = floor; sum > floor {
					c[int(row.Other)+n] = sum
				}
			}
		}
	}
}

// fused returns a·b + c, rounded once.
func fused(a, b, c float32) float32 {
	const dropped = 1<<28 - 1
	product := float64(a) * float64(b) // exact
	sum := product + float64(c)
	if bits := math.Float64bits(sum); bits&dropped == 0 {
		// The sum may lie halfway between two float32s only because it was rounded. Step back toward the truth.
		share := sum - product
		if lost := (product - (sum - share)) + (float64(c) - share); lost > 0 || lost < 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
	}
	return float32(sum)
}

func gatePlain(gradients, activations, sums []float32) {
	for pixel := 0; pixel < len(gradients); pixel += len(sums) {
		for i := range sums {
			if !(activations[pixel+i] > 0) {
				gradients[pixel+i] = 0
			}
			sums[i] += gradients[pixel+i]
		}
	}
}

func addRoundedPlain(sums []int32, values []float32, scale, limit float32) {
	for i, value := range values {
		sums[i] += int32(math.RoundToEven(float64(min(max(value*scale, -limit), limit))))
	}
}
