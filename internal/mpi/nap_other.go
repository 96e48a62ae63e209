//go:build !linux

package mpi

import "time"

func nap(duration time.Duration) { time.Sleep(duration) }
