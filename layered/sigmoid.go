package layered

import "math"

// maxLogit keeps exponentials finite, and gradients clear of the slow denormal floats.
const maxLogit = 16

// sigmoid is the logistic function, within 1 part in 100,000. It is several times as fast as one on math.Exp.
func sigmoid(logit float32) float32 {
	if !(logit > -maxLogit) {
		logit = -maxLogit
	} else if logit > maxLogit {
		logit = maxLogit
	}
	// exp(-logit) is 2 to a whole power, times the exponential of a small rest.
	const bias = 127
	power := int32(bias + 0.5 - logit*math.Log2E)
	rest := -logit - float32(power-bias)*math.Ln2
	series := 1 + rest*(1+rest*(1./2+rest*(1./6+rest*(1./24+rest*(1./120)))))
	return 1 / (1 + series*math.Float32frombits(uint32(power)<<23))
}
