package shape

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

// A fit is a template laid on a scene. Where the template is opaque the scene should be its
// gray in some light, and on its outline a blend of that and the background beside it.
type fit struct {
	*template
	// pose starts from the template's own coordinates.
	pose Pose
	// bulge moves points before the pose does, along x by x² and y², and then along y. The front of a solid shifts so against its outline as it turns.
	bulge [4]float32
	// The light takes a gray to gain·gray + bias + rampX·x + rampY·y.
	gain, bias, rampX, rampY float32
	// spread is the usual size of a residual, and 0 until the light is known.
	spread float32
}

// The unknowns of a step.
const (
	byX = iota
	byY
	byScale
	byAngle
	byStretch
	bySkew
	byBulge
	byGain = iota + 3
	byBias
	byRampX
	byRampY
	unknowns
)

// A sight is a fit on one rung of its scene.
type sight struct {
	*fit
	picture *raster.Grid
	points  []point
	// radius is the template's, in pixels of its own rung. The rest is the pose onto the scene's.
	radius               float32
	x, y, xx, xy, yx, yy float32
}

func (f *fit) on(scene *ladder, rung int) sight {
	p := onto(rung).After(f.pose)
	own := f.rungFor(p.Scale())
	return sight{
		f, scene[rung](), f.plies[own](), float32(f.place.Scale() / spacing(own)),
		float32(p.X), float32(p.Y), float32(p.XX), float32(p.XY), float32(p.YX), float32(p.YY),
	}
}

// meanSquare is that of x on a disc. With it taken off, a bulge does not shift the whole.
const meanSquare = 0.25

func (s *sight) sample(x, y float32) (float32, bool) {
	if s.rounded {
		u, v := x*x-meanSquare, y*y-meanSquare
		x, y = x+s.bulge[0]*u+s.bulge[1]*v, y+s.bulge[2]*u+s.bulge[3]*v
	}
	return s.picture.Sample(s.x+s.xx*x+s.xy*y, s.y+s.yx*x+s.yy*y)
}

// expect returns the gray that the scene should have at a point, and its slopes by the template's pixels.
func (s *sight) expect(p *point) (gray, slopeX, slopeY float32, ok bool) {
	bias, background := s.bias+s.rampX*p.x+s.rampY*p.y, float32(0)
	if p.opacity >= solid {
		return s.gain*p.color + bias, s.gain * p.colorX, s.gain * p.colorY, true
	}
	background, ok = s.sample(p.outX, p.outY)
	bias -= background
	return background + s.gain*p.color + bias*p.opacity, s.gain*p.colorX + bias*p.opacityX, s.gain*p.colorY + bias*p.opacityY, ok
}

// An aligner is the workspace of align.
type aligner struct {
	// rows has, for each point, the derivatives by the unknowns and then the residual.
	rows [pointsAtOnce * kernel.Columns]float32
	sums [unknowns * kernel.Columns]float32
}

// pointsAtOnce is how many rows one product adds up.
const pointsAtOnce = 32

var addProducts = func() *kernel.Product {
	rows := make([]kernel.Offsets, unknowns)
	for i := range rows {
		rows[i] = kernel.Offsets{A: int32(i), Other: int32(i * kernel.Columns)}
	}
	return kernel.NewProduct(rows, []kernel.Offsets{{}}, pointsAtOnce, kernel.Columns, kernel.Columns, kernel.Columns)
}()

// align moves a fit by steps of Gauss and Newton, in which hidden parts count for
// little. Give is how far it may be sheared at no great cost. It returns false if the fit is lost.
func (a *aligner) align(f *fit, scene *ladder, rung, steps int, give float64) bool {
	start := f.pose
	for range steps {
		s, moving := f.on(scene, rung), f.spread > 0
		seen := a.addUp(&s, moving)
		step, ok := a.solve(f, seen, give)
		if !ok || 3*seen < len(s.points) {
			return false
		}
		f.gain, f.bias = f.gain+float32(step[byGain]), f.bias+float32(step[byBias])
		f.rampX, f.rampY = f.rampX+float32(step[byRampX]), f.rampY+float32(step[byRampY])
		for i := range f.bulge {
			f.bulge[i] += float32(step[byBulge+i])
		}
		f.pose = f.pose.After(Pose{
			step[byX], step[byY], 1 + step[byScale] + step[byStretch], step[bySkew] - step[byAngle], step[bySkew] + step[byAngle], 1 + step[byScale] - step[byStretch],
		})
		drift := start.Inverse().After(f.pose)
		if stretch, skew := f.pose.shear(); !(f.gain > 0.1 && math.Hypot(drift.X, drift.Y) < 0.4 && math.Abs(drift.Scale()-1) < 0.3 && math.Hypot(stretch, skew) < 0.25) {
			return false
		}
		const settled = 0.03 // of a pixel
		if moving && float64(s.radius)*(math.Hypot(step[byX], step[byY])+math.Hypot(step[byScale], step[byAngle])) < settled {
			break
		}
	}
	return true
}

// addUp fills the normal equations, and returns how many points lie in the scene.
func (a *aligner) addUp(s *sight, moving bool) (seen int) {
	*a = aligner{}
	var lever, tolerance, residuals, weights float32
	if moving {
		lever, tolerance = -s.radius, 1/(6*s.spread*s.spread)
	}
	if s.rounded {
		tolerance /= 4 // seen from another side, no part fits closely
	}
	for i := range s.points {
		p := &s.points[i]
		gray, inside := s.sample(p.x, p.y)
		expected, slopeX, slopeY, ok := s.expect(p)
		if !inside || !ok {
			continue
		}
		residual := gray - expected
		weight := 1 / (1 + residual*residual*tolerance) // squared, that is Geman and McClure's
		slopeX, slopeY = slopeX*lever*weight, slopeY*lever*weight
		lit, row := p.opacity*weight, (*[unknowns + 1]float32)(a.rows[seen%pointsAtOnce*kernel.Columns:])
		row[byX], row[byY], row[byScale], row[byAngle] = slopeX, slopeY, slopeX*p.x+slopeY*p.y, slopeY*p.x-slopeX*p.y
		row[byStretch], row[bySkew] = slopeX*p.x-slopeY*p.y, slopeX*p.y+slopeY*p.x
		if s.rounded {
			u, v := p.x*p.x-meanSquare, p.y*p.y-meanSquare
			row[byBulge], row[byBulge+1], row[byBulge+2], row[byBulge+3] = slopeX*u, slopeX*v, slopeY*u, slopeY*v
		}
		row[byGain], row[byBias], row[byRampX], row[byRampY], row[unknowns] = p.color*weight, lit, lit*p.x, lit*p.y, residual*weight
		residuals, weights = residuals+row[unknowns]*row[unknowns], weights+weight*weight
		if seen++; seen%pointsAtOnce == 0 {
			addProducts.Multiply(a.sums[:], a.rows[:], a.rows[:], kernel.Extra{Addend: a.sums[:]})
		}
	}
	clear(a.rows[seen%pointsAtOnce*kernel.Columns:])
	addProducts.Multiply(a.sums[:], a.rows[:], a.rows[:], kernel.Extra{Addend: a.sums[:]})
	s.spread = float32(math.Sqrt(float64(residuals/(weights+1e-9)))) + 1
	return seen
}

// solve returns the step. Weak priors keep it sound where the template says nothing, as a disc does of its angle.
func (a *aligner) solve(f *fit, seen int, give float64) (step [unknowns]float64, ok bool) {
	const usualBulge = 0.2
	var matrix [unknowns * unknowns]float64
	stretch, skew := f.pose.shear()
	// Neighboring residuals are alike, so the points count as a hundred at most.
	variance := float64(f.spread*f.spread) * max(float64(seen)/100, 1)
	for i, prior := range [unknowns]struct{ miss, sigma float64 }{
		{0, 0.3}, {0, 0.3}, {0, 0.2}, {0, 0.3}, {-stretch, give}, {-skew, give},
		{-float64(f.bulge[0]), usualBulge}, {-float64(f.bulge[1]), usualBulge}, {-float64(f.bulge[2]), usualBulge}, {-float64(f.bulge[3]), usualBulge},
		{1 - float64(f.gain), 1}, {0, 1000}, {-float64(f.rampX), 10}, {-float64(f.rampY), 10},
	} {
		row, weight := a.sums[i*kernel.Columns:], variance/(prior.sigma*prior.sigma)
		for j := range unknowns {
			matrix[i*unknowns+j] = float64(row[j])
		}
		const rounding = 1 + 1e-6
		matrix[i*unknowns+i] = matrix[i*unknowns+i]*rounding + weight
		step[i] = float64(row[unknowns]) + weight*prior.miss
	}
	var lapack gonum.Implementation
	if ok = lapack.Dpotf2(blas.Lower, unknowns, matrix[:], unknowns); ok {
		lapack.Dpotrs(blas.Lower, unknowns, 1, matrix[:], unknowns, step[:], 1)
	}
	return step, ok
}
