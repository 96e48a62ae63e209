package mpi

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// mpiruns are the programs that "mpirun" links to.
var mpiruns = []string{"orterun", "prterun", "prte", "mpiexec.hydra"}

// EndMpirun makes the mpirun that started this process give up, if it runs on
// this node. With a node cut off, it would otherwise wait for that node for many minutes.
func EndMpirun() {
	// MPICH's has a proxy between it and its ranks.
	for _, pid := range []int{os.Getppid(), parentOf(os.Getppid())} {
		if program, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid)); !slices.Contains(mpiruns, filepath.Base(program)) {
			continue
		}
		// The pauses let our message through, and as with Ctrl-C, it only stops waiting when asked again.
		for range 3 {
			time.Sleep(200 * time.Millisecond)
			if syscall.Kill(pid, syscall.SIGINT) != nil {
				break
			}
		}
		return
	}
}

func parentOf(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "\nPPid:\t")
	line, _, _ := strings.Cut(rest, "\n")
	parent, _ := strconv.Atoi(line)
	return parent
}
