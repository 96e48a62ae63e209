// Package mpi binds the few MPI calls that training needs. It loads the
// system's library at run time, so one binary with no C in it serves Open MPI,
// the MPICH family, and machines with neither.
package mpi

import (
	"fmt"
	"os"
	"strconv"
)

// LibraryVariable names the environment variable that overrides the choice of library.
const LibraryVariable = "PERCEPT_GA_MPI_LIBRARY"

// A Launch is what a launcher's environment says about this process.
type Launch struct {
	// Rank is this process's number. Size is the number of processes, or 0 if only MPI knows.
	Rank, Size int
	// libraries lists the names to try. With none, the launcher set up no MPI.
	libraries []string
}

var (
	openMPILibraries = []string{"libmpi.so.40", "libmpi.40.dylib"}
	mpichLibraries   = []string{"libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpi.12.dylib"}
)

// Launched reads the environment. Outside any launcher, the size is 1.
func Launched() Launch {
	for _, launcher := range []struct {
		rank, size string
		libraries  []string
	}{
		{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", openMPILibraries},
		{"PMI_RANK", "PMI_SIZE", mpichLibraries},
		{"PMIX_RANK", "SLURM_STEP_NUM_TASKS", append(openMPILibraries, mpichLibraries...)},
		{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", nil},
	} {
		rank, err := strconv.Atoi(os.Getenv(launcher.rank))
		size, _ := strconv.Atoi(os.Getenv(launcher.size))
		// A batch script has a SLURM_PROCID too, but is no step.
		if err != nil || launcher.libraries == nil && size == 0 {
			continue
		}
		if chosen := os.Getenv(LibraryVariable); chosen != "" {
			launcher.libraries = []string{chosen}
		}
		return Launch{Rank: rank, Size: size, libraries: launcher.libraries}
	}
	return Launch{Size: 1}
}

// notJoined is the error for processes that would each train alone, as rank 0.
func (l Launch) notJoined() error {
	return fmt.Errorf("%d processes were started, but MPI did not join them; use mpirun, srun --mpi=pmix for Open MPI, "+
		"or srun --mpi=pmi2 for MPICH, or set %s to the library of the launcher's own MPI", l.Size, LibraryVariable)
}
