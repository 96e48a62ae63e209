//go:build !linux

package cluster

import "runtime"

func usableCPUs() (ids []int) {
	for id := range runtime.NumCPU() {
		ids = append(ids, id)
	}
	return ids
}

// keepTo does nothing, as macOS binds no threads.
func keepTo(int) {}
