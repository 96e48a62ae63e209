// Command percept-ga trains and runs small detectors. Under MPI, rank 0 is the master and the rest are workers.
package main

import (
	"os"

	"percept-ga/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Either)) }
