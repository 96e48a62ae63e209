package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"percept-ga/internal/scenes"
)

func browser(t *testing.T) context.Context {
	need(t, "chromium")
	path, _ := exec.LookPath("chromium")
	// The defaults turn background networking off, and the sandbox too for root alone.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func evaluate[T any](ctx context.Context, t *testing.T, expression string) T {
	t.Helper()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression))
	must(t, err)
	return value
}

func TestTheReportInABrowser(t *testing.T) {
	t.Parallel()
	ctx, dir := browser(t), t.TempDir()
	const hostile = `<script>"'&<img src=x onerror=alert(1)>`
	must(t, os.CopyFS(dir+"/data", os.DirFS(work+"/fruit")))
	for _, folder := range []string{"images", "masks"} {
		must(t, os.Rename(filepath.Join(dir, "data", folder, "fruit-000.png"), filepath.Join(dir, "data", folder, hostile+".png")))
	}
	succeed(t, dir, "percept-ga train data --out <script> --effort 0.1")

	var mu sync.Mutex
	var events []string
	must(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") {
				events = append(events, e.Request.URL[strings.LastIndex(e.Request.URL, "/")+1:])
			}
		case *runtime.EventExceptionThrown:
			events = append(events, e.ExceptionDetails.Text)
		}
	}))
	const visible = `[...document.querySelectorAll(".frame .tile img")].filter(i => i.checkVisibility() && i.naturalWidth > 0).map(i => i.src)`
	must(t, chromedp.Do(ctx, chromedp.Navigate("file://"+dir+"/<script>/report.html")))
	last := evaluate[[]string](ctx, t, visible)
	must(t, chromedp.Do(ctx, chromedp.SendKeys("#slider", kb.Home)))
	first, caption := evaluate[[]string](ctx, t, visible), evaluate[string](ctx, t, `document.getElementById("caption").value`)
	must(t, chromedp.Do(ctx, chromedp.Click("#play")))
	_, err := chromedp.Run(ctx, chromedp.Poll[bool](`document.getElementById("caption").value == "the finished model"`))
	must(t, err)
	played, names := evaluate[[]string](ctx, t, visible), evaluate[[]string](ctx, t, `[...document.querySelectorAll(".name")].map(n => n.textContent)`)
	title, scripts := evaluate[string](ctx, t, `document.querySelector("h1").textContent`), evaluate[int](ctx, t, `document.scripts.length`)

	if len(first) != 32 || len(last) != 32 || first[0] == last[0] || first[1] == last[1] || caption != "generation 1" || !slices.Equal(played, last) {
		t.Errorf("at %q the slider shows %d pictures, and at its end %d; both must have 16 filters with maps that differ", caption, len(first), len(last))
	}
	if title != "<script>" || !slices.Contains(names, hostile) || scripts != 1 {
		t.Errorf("the page has %d scripts, the title %q and the images %q", scripts, title, names)
	}
	mu.Lock()
	defer mu.Unlock()
	if !slices.Equal(events, []string{"report.html"}) {
		t.Errorf("the page fetched or threw %q", events)
	}
}

func TestTheReportOfALongRunOnManyImagesIsSmall(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, folder := range []string{"images", "masks"} {
		must(t, os.MkdirAll(filepath.Join(dir, "data", folder), 0o777))
		for i := range 1400 {
			must(t, os.Symlink(fmt.Sprintf("%s/fruit/%s/fruit-%03d.png", work, folder, i%4), fmt.Sprintf("%s/data/%s/%d.png", dir, folder, i)))
		}
	}
	succeed(t, dir, "percept-ga train data --out run --method classic --size 8 --population 3 --generations 1000")
	if info, err := os.Stat(dir + "/run/report.html"); err != nil || info.Size() > 3e6 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestNumPyLoadsTheArrays(t *testing.T) {
	t.Parallel()
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import numpy").Run() != nil {
		missing(t, "python3-numpy")
	}
	dir := t.TempDir()
	succeed(t, dir, "percept-ga export", repository+"/model/testdata/layered-v1.json --out .")
	succeed(t, dir, "percept-ga export", repository+"/model/testdata/classic-v1.json --out .")
	succeed(t, dir, "percept-ga predict center", work+"/fruit/images/fruit-000.png --npy --out .")
	command := exec.Command(python, "-c", `import numpy as np
for name in "layer-1", "layer-1-genes", "layer-8", "fruit-000":
    print(np.load(name + ".npy").dtype, np.load(name + ".npy").shape)
print(np.load("filters.npy").mean(axis=(2, 3)), np.load("filters-genes.npy")[:, :, 0], np.load("fruit-000.npy")[[120, 0], 160].round(2))`)
	command.Dir = dir
	got, err := command.CombinedOutput()
	want := fmt.Sprintf("float32 (16, 3, 4, 4)\nint8 (32, 3, 16)\nfloat32 (32, 32, 2, 2)\nfloat32 (%d, %d)\n[[ 1. -1.  0.]] [[ 1 -1  0]] [1.   0.33]\n", scenes.Height, scenes.Width)
	if string(got) != want {
		t.Errorf("got %v\n%s", err, got)
	}
}
