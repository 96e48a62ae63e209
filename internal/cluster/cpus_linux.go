package cluster

import "golang.org/x/sys/unix"

func usableCPUs() (ids []int) {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set) // with an empty set, the rank gets one thread
	for id := 0; len(ids) < set.Count(); id++ {
		if set.IsSet(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func keepTo(id int) {
	var set unix.CPUSet
	set.Set(id)
	_ = unix.SchedSetaffinity(0, &set) // a worker that roams is only slower
}
