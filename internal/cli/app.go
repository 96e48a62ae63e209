package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"
	"golang.org/x/term"

	"percept-ga/internal/cluster"
	"percept-ga/internal/kernel"
	"percept-ga/train"
)

// An app is what every command needs. Results go to out, and all else to the log.
type app struct {
	out io.Writer
	log zerolog.Logger
	// terminal says that a person is watching the log.
	terminal bool
	// workers and seats are nil outside MPI.
	workers train.Evaluator
	seats   []cluster.Seat
	// stopped ends with a stop signal. It is nil until they are caught.
	stopped context.Context
}

type commands struct {
	Check    checkCommand    `cmd:"" help:"Say what a folder of labelled images holds, and what is wrong with it."`
	Train    trainCommand    `cmd:"" help:"Train a model on labelled images. With no command, train as ./percept-ga.toml says."`
	Predict  predictCommand  `cmd:"" help:"Write the maps of images and videos."`
	Eval     evalCommand     `cmd:"" help:"Score models on labelled images."`
	Report   reportCommand   `cmd:"" help:"Write a page on what runs have found: scores, curves, filters and maps."`
	Export   exportCommand   `cmd:"" help:"Write a model's filters as figures and NumPy arrays."`
	Teach    teachCommand    `cmd:"" help:"Learn shapes from one or more pictures of each."`
	Perceive perceiveCommand `cmd:"" help:"Say which targets are in images and videos, where, and at what size, pose and range."`
	Margin   marginCommand   `cmd:"" help:"Classify the rows of tables by Margin Setting."`
	Init     initCommand     `cmd:"" help:"Write a commented percept-ga.toml."`
	Demo     demoCommand     `cmd:"" help:"Draw scenes, train on some, and report on the others."`
	Bench    benchCommand    `cmd:"" help:"Measure this machine, or advise on a job's ranks."`

	Version kong.VersionFlag `help:"Print the version."`
	Log     string           `enum:"auto,plain,json" default:"auto" help:"Form of the log: auto (a progress bar on a terminal), plain or json."`
	Kernel  string           `default:"auto" env:"PERCEPT_GA_KERNEL" help:"Instruction set to compute with; bench lists them. Each gives the same result."`
}

func newApp() *app {
	a := &app{out: os.Stdout}
	a.setLog("auto")
	return a
}

func (a *app) setLog(form string) {
	a.terminal = form == "auto" && term.IsTerminal(int(os.Stderr.Fd()))
	var writer io.Writer = os.Stderr
	if form != "json" {
		writer = zerolog.ConsoleWriter{Out: os.Stderr, NoColor: !a.terminal, TimeFormat: time.TimeOnly}
	}
	a.log = zerolog.New(writer).With().Timestamp().Logger()
}

// run parses a command line, and does what it says.
func (a *app) run(args []string) error {
	var c commands
	// Help must not exit the process, since the workers are waiting to be let go.
	helped := false
	parser := kong.Must(&c, kong.Name("percept-ga"), kong.Vars{"version": "percept-ga " + build()}, kong.Exit(func(int) { helped = true }), kong.PostBuild(describeSettings),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Description("Label a dozen images, and get a tiny, fast detector whose filters you can look at. Example:\n\n\tpercept-ga demo"))
	call, err := parser.Parse(withCommand(args))
	if helped {
		return nil
	}
	if err != nil {
		return usageError{fmt.Errorf("%w; see percept-ga --help", err)}
	}
	a.setLog(c.Log)
	if err := kernel.Use(c.Kernel); err != nil {
		return usageError{err}
	}
	return call.Run(a, &c)
}

// withCommand makes train the command of a call that has only flags. Only the global flags may precede a command.
func withCommand(args []string) []string {
	rest := args
	for len(rest) > 0 && (strings.HasPrefix(rest[0], "--log") || strings.HasPrefix(rest[0], "--kernel")) {
		if strings.Contains(rest[0], "=") || len(rest) == 1 {
			rest = rest[1:]
		} else {
			rest = rest[2:]
		}
	}
	if len(rest) > 0 && (!strings.HasPrefix(rest[0], "-") || rest[0] == "-h" || rest[0] == "--help") {
		return args
	}
	return append([]string{"train"}, args...)
}

func (a *app) note(remark string) { a.log.Warn().Msg(remark) }

func (a *app) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(a.out, format, args...)
	return err
}
