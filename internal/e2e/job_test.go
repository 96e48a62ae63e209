package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// endless is a job that runs until something stops it.
const endless = "fruit --method classic --size 90 --population 20 --no-report --generations 1000000"

// A job is a command that runs while the test does something to it.
type job struct {
	*exec.Cmd
	output bytes.Buffer
	ended  chan struct{}
}

func start(t *testing.T, line ...string) *job {
	args := strings.Fields(strings.Join(line, " "))
	j := &job{Cmd: exec.Command(args[0], args[1:]...), ended: make(chan struct{})}
	j.Dir, j.Stdout, j.Stderr, j.WaitDelay = work, &j.output, &j.output, time.Second
	must(t, j.Start())
	go func() {
		defer close(j.ended)
		_ = j.Wait() // the status is read from ProcessState
	}()
	t.Cleanup(func() {
		select {
		case <-j.ended:
		default:
			for _, pid := range append(descendants(j.Process.Pid), j.Process.Pid) {
				_ = syscall.Kill(pid, syscall.SIGKILL) // it may have gone by now
			}
		}
	})
	return j
}

// wait returns the job's output and status. A job that hangs fails the test.
func (j *job) wait(t *testing.T) (string, int) {
	t.Helper()
	select {
	case <-j.ended:
	case <-time.After(time.Minute):
		t.Fatalf("%s hangs", j.Args)
	}
	return j.output.String(), j.ProcessState.ExitCode()
}

func descendants(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		content, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(content)) {
			child, _ := strconv.Atoi(field)
			all = append(append(all, child), descendants(child)...)
		}
	}
	return all
}

// signal signals one of the job's own ranks, and reports whether it was there.
func (j *job) signal(rank int, s syscall.Signal) bool {
	for _, pid := range descendants(j.Process.Pid) {
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		if bytes.Contains(environment, fmt.Appendf(nil, "PMI_RANK=%d\x00", rank)) || bytes.Contains(environment, fmt.Appendf(nil, "WORLD_RANK=%d\x00", rank)) {
			return syscall.Kill(pid, s) == nil
		}
	}
	return false
}

// eventually waits for a condition, and fails the test if it never holds.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func awaitTraining(t *testing.T, out string) {
	t.Helper()
	eventually(t, "training to start", func() bool {
		info, err := os.Stat(out + "/history.jsonl")
		return err == nil && info.Size() > 0
	})
}

// failsOnce checks for a failure with just one message of ours.
func failsOnce(t *testing.T, message, output string, status int) {
	t.Helper()
	if status == 0 || strings.Count(output, " ERR ") != 1 || !strings.Contains(output, message) {
		t.Errorf("want a failure with the one error %q; got status %d and\n%s", message, status, output)
	}
}

func needRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		missing(t, "root")
	}
}
