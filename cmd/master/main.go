// Command master is rank 0 of percept-ga as a program of its own:
//
//	mpirun -np 1 master train DATA --out RUN : -np 192 worker
package main

import (
	"os"

	"percept-ga/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Master)) }
