// Package layered is the default method: layers of ternary Haar filters, each
// reading the maps of the one before, and a fitted read-out.
//
// A [Master] keeps the filters, and each worker's [Shard] keeps a part of the
// images. Training has two forces:
//
//   - Gradients, measured by the shards on random crops, find what response
//     each map should have. They move its leanings: a real number for each gene.
//   - Evolution finds the ternary chromosomes that give that response. Layer by
//     layer, the shards measure what the genes see, and a genetic algorithm with
//     gradient-guided mutations searches for each filter. The later layers then
//     adapt to what it found.
//
// The result is a [Network], which a [Detector] runs on images of any size.
// Package train drives all this from a data folder, on threads or over MPI.
package layered
