package mpi

import (
	"errors"
	"fmt"

	"github.com/ebitengine/purego"
)

// A library is the addresses of MPI's functions, and the values of its handles.
type library struct {
	functions map[string]uintptr
	isMPICH   bool

	world, bytes, int32s, int64s, sum, max, errorsReturn uintptr
	inPlace, ignoreStatus                                uintptr
}

var functionNames = []string{
	"MPI_Init_thread", "MPI_Finalize", "MPI_Comm_rank", "MPI_Comm_size", "MPI_Comm_set_errhandler",
	"MPI_Error_string", "MPI_Ibcast", "MPI_Ireduce", "MPI_Igather", "MPI_Igatherv", "MPI_Isend", "MPI_Irecv", "MPI_Test",
	"sched_yield", // from the C library that it depends on
}

func (l *library) call(name string, args ...uintptr) int32 {
	code, _, _ := purego.SyscallN(l.functions[name], args...)
	return int32(code)
}

func load(names []string) (*library, error) {
	var failures []error
	for _, name := range names {
		// Open MPI's plug-ins look for its symbols in the global scope.
		handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL)
		if err == nil {
			return bind(handle)
		}
		failures = append(failures, err)
	}
	return nil, fmt.Errorf("cannot load the MPI library (%w); load your MPI module, or set %s to the library's path", failures[0], LibraryVariable)
}

func bind(handle uintptr) (*library, error) {
	var missing error
	symbol := func(name string) uintptr {
		address, err := purego.Dlsym(handle, name)
		missing = errors.Join(missing, err)
		return address
	}
	// The MPICH family fixes its handles as integers. Open MPI's are addresses.
	l := &library{
		isMPICH: true,
		world:   0x44000000, bytes: 0x4c00010d, int32s: 0x4c000439, int64s: 0x4c00083a,
		sum: 0x58000003, max: 0x58000001, errorsReturn: 0x54000001, inPlace: ^uintptr(0), ignoreStatus: 1,
	}
	if world, err := purego.Dlsym(handle, "ompi_mpi_comm_world"); err == nil {
		l = &library{
			world: world, bytes: symbol("ompi_mpi_byte"), int32s: symbol("ompi_mpi_int32_t"), int64s: symbol("ompi_mpi_int64_t"),
			sum: symbol("ompi_mpi_op_sum"), max: symbol("ompi_mpi_op_max"), errorsReturn: symbol("ompi_mpi_errors_return"), inPlace: 1,
		}
	}
	l.functions = map[string]uintptr{}
	for _, name := range functionNames {
		l.functions[name] = symbol(name)
	}
	if missing != nil {
		return nil, fmt.Errorf("the library is not MPI 3 or later (%w); set %s to one that is", missing, LibraryVariable)
	}
	return l, nil
}
