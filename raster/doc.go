// Package raster holds the two pixel layouts that every other package shares:
// an [Image] goes in, and a [Map] comes out. It reads, resizes and writes them.
//
// Resizing is in integers, so it gives the same pixels on every processor.
package raster
