// Package metric says how well maps match masks or fixations, by the measures
// that papers report. It works on maps at the images' own size, from any model.
package metric
