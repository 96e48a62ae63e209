// Command worker is ranks 1 to N of percept-ga as a program of its own. It
// takes no arguments, since the master sends it the settings.
package main

import (
	"os"

	"percept-ga/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Worker)) }
