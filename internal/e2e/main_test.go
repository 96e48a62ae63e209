// Package e2e tests the built programs as users run them.
package e2e

import (
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	_ "percept-ga/internal/cli" // so that a change to the programs runs these tests again
	"percept-ga/internal/scenes"
	"percept-ga/raster"
)

// work holds the programs in bin/, and the data sets fruit/ and gaze/. Repository is the module's root.
var work, repository string

func TestMain(m *testing.M) {
	var err error
	if work, err = os.MkdirTemp("", "percept-ga"); err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(work)
	repository, _ = filepath.Abs("../..")
	if output, err := exec.Command("go", "build", "-o", work+"/bin/", "percept-ga/cmd/...").CombinedOutput(); err != nil {
		log.Panicf("%v: %s", err, output)
	}
	if err := errors.Join(
		scenes.Draw(work+"/fruit", scenes.Fruit, 0, 4), scenes.Draw(work+"/gaze", scenes.Gaze, 0, 4),
		os.Setenv("PATH", work+"/bin:"+os.Getenv("PATH")),
		os.Setenv("OMPI_ALLOW_RUN_AS_ROOT", "1"), os.Setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
	); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// need skips a test for want of a program, or fails it where everything should be installed.
func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		missing(t, program)
	}
}

func missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("PERCEPT_GA_NO_SKIP") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// run runs a command line, split at spaces, and returns all its output and its status.
func run(t *testing.T, dir string, line ...string) (output string, status int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	args := strings.Fields(strings.Join(line, " "))
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir, command.WaitDelay = dir, 5*time.Second
	content, err := command.CombinedOutput()
	if command.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%s: %v\n%s", args, err, content)
	}
	return string(content), command.ProcessState.ExitCode()
}

func succeed(t *testing.T, dir string, line ...string) string {
	t.Helper()
	output, status := run(t, dir, line...)
	if status != 0 {
		t.Fatalf("%s: status %d\n%s", line, status, output)
	}
	return output
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			env.Setenv("PROGRAMS", work+"/bin")
			env.Setenv("QUICK", "--method=classic --size=48 --population=10 --generations=3 --no-report")
			return errors.Join(os.CopyFS(env.WorkDir+"/fruit", os.DirFS(work+"/fruit")), os.CopyFS(env.WorkDir+"/gaze", os.DirFS(work+"/gaze")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N ARGS... runs percept-ga, and checks its exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("percept-ga", strings.Fields(strings.Join(args[1:], " "))...)); ok {
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("the status is %d", got)
				}
			},
			// black FILE WIDTH [HEIGHT] writes a black image.
			"black": func(ts *testscript.TestScript, _ bool, args []string) {
				width, err := strconv.Atoi(args[1])
				height, _ := strconv.Atoi(args[len(args)-1])
				ts.Check(errors.Join(err, raster.New(width, height, 1).Write(ts.MkAbs(args[0]))))
			},
		},
	})
}
