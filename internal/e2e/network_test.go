package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// threeHosts makes three network namespaces, joined by a bridge in the first,
// and returns the start of their names and a stand-in for ssh between them.
func threeHosts(t *testing.T) (prefix, ssh string) {
	needRoot(t)
	need(t, "ip")
	prefix, ssh = fmt.Sprintf("percept-%d-", os.Getpid()), t.TempDir()+"/ssh"
	ip := func(host int, line string, args ...any) {
		succeed(t, work, fmt.Sprint("ip -n ", prefix, host), fmt.Sprintf(line, args...))
	}
	for host := 1; host <= 3; host++ {
		succeed(t, work, fmt.Sprint("ip netns add ", prefix, host))
		t.Cleanup(func() { removeHost(t, fmt.Sprint(prefix, host)) })
		if host == 1 {
			ip(1, "link add eth0 type bridge")
		} else {
			ip(1, "link add to%d up master eth0 type veth peer name eth0 netns %s%[1]d", host, prefix)
		}
		ip(host, "address add 10.77.0.%d/24 dev eth0", host)
		ip(host, "link set eth0 up")
		ip(host, "link set lo up")
	}
	script := fmt.Sprintf(`#!/bin/bash
while [[ $1 == -* ]]; do shift; done
host=$1
shift
exec ip netns exec %s${host##*.} unshare --uts sh -c "hostname $host; $*"
`, prefix)
	must(t, os.WriteFile(ssh, []byte(script), 0o777))
	return prefix, ssh
}

// removeHost ends what the test left running on a host that was cut off, and deletes it.
func removeHost(t *testing.T, name string) {
	pids, err := exec.Command("ip", "netns", "pids", name).Output()
	must(t, err)
	for field := range strings.FieldsSeq(string(pids)) {
		pid, err := strconv.Atoi(field)
		must(t, err)
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have gone by now
	}
	must(t, exec.Command("ip", "netns", "delete", name).Run())
}

func TestThreeHostsOverTCP(t *testing.T) {
	const hosts = "10.77.0.1,10.77.0.2,10.77.0.3"
	t.Setenv("PERCEPT_GA_TIMEOUT", "2s")
	eachMPI(t, func(t *testing.T, mpirun string) {
		prefix, ssh := threeHosts(t)
		flags := " -hosts " + hosts + " -iface eth0 -launcher ssh -launcher-exec " + ssh + " -genv UCX_TLS tcp,self -genv UCX_NET_DEVICES eth0 "
		if strings.Contains(mpirun, "openmpi") {
			flags = " --host " + hosts + " --bind-to none --mca plm_rsh_agent " + ssh + " --mca pml ob1 --mca btl tcp,self "
		}
		mpirun = "ip netns exec " + prefix + "1 " + strings.Replace(mpirun, " ", flags, 1) + " 3 percept-ga"
		sameBytes(t, mpirun+" %s")

		out := t.TempDir()
		j := start(t, mpirun, "train", endless, "--out", out)
		awaitTraining(t, out)
		succeed(t, work, "ip -n", prefix+"1 link set to3 nomaster")
		output, status := j.wait(t)
		failsOnce(t, "rank 2 on 10.77.0.3 has not answered", output, status)
	})
}
