// Package model loads, saves and runs trained models: images in, maps out.
//
// A [Model] holds no time, host, path or rank count, so one seed and one data
// set give one file. It is safe for use by several goroutines at once.
package model
