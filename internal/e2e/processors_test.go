package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"percept-ga/internal/kernel"
)

func TestArm64(t *testing.T) {
	t.Parallel()
	need(t, "qemu-aarch64")
	for cpu, fastest := range map[string]string{"neoverse-n1": "neon-dot", "cortex-a72": "neon"} {
		output := testElsewhere(t, "GOARCH=arm64", "qemu-aarch64 -cpu "+cpu)
		if !strings.Contains(output, "kernel "+fastest+"\n") {
			t.Errorf("%s did not run %s:\n%s", cpu, fastest, output)
		}
	}
}

func TestVNNI(t *testing.T) {
	t.Parallel()
	if kernel.Available()[0].Name == "avx512-vnni" {
		t.Log("the other tests run this kernel on the processor itself")
		return
	}
	if need(t, "bochs"); os.Getenv("VMLINUZ") == "" {
		missing(t, "a Linux image named by VMLINUZ")
	}
	if output := testElsewhere(t, "GOARCH=amd64", repository+"/scripts/emulate-vnni"); !strings.Contains(output, "kernel avx512-vnni\n") {
		t.Errorf("the kernel did not run:\n%s", output)
	}
}

// testElsewhere runs the kernels' tests on an emulated processor.
func testElsewhere(t *testing.T, architecture, emulator string) string {
	command := exec.CommandContext(t.Context(), "go", "test", "-v", "-skip", "IttiKoch|HandWired|Spectral|PlainColor", "-exec", emulator, "percept-ga/saliency", "percept-ga/internal/kernel")
	command.Env = append(os.Environ(), architecture, "GOOS=linux", "CGO_ENABLED=0", "GOFLAGS=-trimpath")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", emulator, err, output)
	}
	return string(output)
}
