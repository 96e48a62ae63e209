package e2e

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"percept-ga/internal/scenes"
	"percept-ga/raster"
)

// shell runs a script that stops at its first failure, and returns its output.
func shell(t *testing.T, dir, script string, env ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "bash", "-euxc", script)
	// Few machines that run tests have a core for each rank.
	command.Dir, command.Env = dir, slices.Concat(os.Environ(), env, []string{"OMPI_MCA_rmaps_base_oversubscribe=1", "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"})
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	return string(output)
}

// commandsOf returns all the sh blocks of a page.
func commandsOf(t *testing.T, page string) (script string) {
	content, err := os.ReadFile(filepath.Join(repository, page))
	must(t, err)
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(content, -1) {
		script += string(block[1])
	}
	return script
}

func expectFiles(t *testing.T, dir string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) == 0 {
			t.Errorf("there is no %s", pattern)
		}
	}
}

// checkout returns a copy of the sources as they are now.
func checkout(t *testing.T) string {
	dir := t.TempDir()
	must(t, filepath.WalkDir(repository, func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(repository, path)
		if err != nil || entry.IsDir() && !slices.Contains([]string{".git", "bin", "demo", "dist", "runs"}, name) {
			return err
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		content, err := os.ReadFile(path)
		must(t, err)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		return os.WriteFile(filepath.Join(dir, name), content, 0o777)
	}))
	return dir
}

// furnish gives a folder what the docs take a user to have. The images are small, since training takes time by the pixel.
func furnish(t *testing.T, dir string) string {
	shrunk := func(from, to string) *raster.Image {
		picture, err := raster.Read(from)
		must(t, err)
		picture = picture.Resize(image.Pt(scenes.Width/4, scenes.Height/4))
		must(t, picture.Write(filepath.Join(dir, to)))
		return picture
	}
	for i := range 4 {
		name, set := fmt.Sprintf("fruit-%03d.png", i), []string{"photos", "other-photos"}[i/3]
		shrunk(work+"/fruit/masks/"+name, set+"/masks/"+name)
		must(t, shrunk(work+"/fruit/images/"+name, set+"/images/"+name).Write(dir+"/new-photos/"+name))
		name, set = fmt.Sprintf("gaze-%03d.png", i), []string{"study", "held-out"}[i/2]
		shrunk(work+"/gaze/images/"+name, set+"/images/"+name)
	}
	must(t, drawFlags(56, 76, gray, flag{red, 28, 38}).Write(dir+"/parts/F.png"))
	shell(t, dir, `for set in study held-out; do awk -F, -v OFS=, 'NR > 1 {$3 /= 4; $4 /= 4} 1' `+work+`/gaze/fixations.csv > $set/fixations.csv; done`)
	return dir
}

func addClip(t *testing.T, dir string) {
	need(t, "ffmpeg")
	succeed(t, dir, "ffmpeg -v error -i new-photos/fruit-%03d.png -pix_fmt yuv420p clip.mp4")
}

// ownHome keeps Go's caches where they are, and moves all else that lies below the home folder.
func ownHome(t *testing.T, home string) []string {
	return append(strings.Fields(shell(t, ".", `{ set +x; } 2> /dev/null; for name in GOCACHE GOPATH GOMODCACHE GOENV; do echo $name=$(go env $name); done`)), "HOME="+home)
}

func TestTheREADMEsCommands(t *testing.T) {
	t.Parallel()
	need(t, "mpirun")
	dir := furnish(t, checkout(t))
	addClip(t, dir)
	// Within a test, make test can only build the tests.
	output := shell(t, dir, commandsOf(t, "README.md"), append(ownHome(t, dir), "GOFLAGS="+os.Getenv("GOFLAGS")+" -exec=true -vet=off")...)
	expectFiles(t, dir, "demo/run/report.html", ".local/bin/percept-ga", "run/report.html", "maps/fruit-003.png", "seen/clip.jsonl", "runs/*/model.json")
	if !strings.Contains(output, "workers=3") || !regexp.MustCompile(`demo/scenes/val +20 +(0\.9[5-9]\d|1\.000) `).MatchString(output) {
		t.Errorf("want a run on three workers, and a demo that finds its fruit:\n%s", output)
	}
}

func TestTheWalkFromPhotos(t *testing.T) {
	t.Parallel()
	dir := furnish(t, t.TempDir())
	addClip(t, dir)
	shell(t, dir, commandsOf(t, "docs/walk-photos.md")+commandsOf(t, "docs/baselines.md")+commandsOf(t, "docs/report.md")+`grep -q '"id":1,.*"range":' seen/clip.jsonl`)
	expectFiles(t, dir, "checked/overlays/*.png", "run/report.html", "seen/*.overlay.png", "targets.csv", "posed/*.svg", "seeded/model.json", "filters/layer-1.pdf")
}

func TestTheWalkFromEyeTracking(t *testing.T) {
	t.Parallel()
	dir := furnish(t, t.TempDir())
	shell(t, dir, commandsOf(t, "docs/walk-gaze.md")+`grep -q scan_path paths/gaze-002.json; grep -q 'classic-1, classic-2' classic-1/report.html`)
	expectFiles(t, dir, "maps/*.npy", "paths/*.overlay.png", "figures/filters.pdf")
}

// walkToACluster runs within TestSLURM.
func walkToACluster(t *testing.T) {
	dir := furnish(t, checkout(t))
	shell(t, dir, commandsOf(t, "docs/walk-cluster.md")+
		"percept-ga train photos --method classic --generations 6 --out alone; cmp run/model.json alone/model.json; grep -q workers=2 slurm-*.out", ownHome(t, dir)...)
}

func TestAnUnpackedArchiveTrainsOnFourRanks(t *testing.T) {
	t.Parallel()
	need(t, "mpirun")
	dir, platform := checkout(t), runtime.GOOS+"-"+runtime.GOARCH
	output := shell(t, furnish(t, t.TempDir()), fmt.Sprintf(`make -C %s dist VERSION=1.2.3 PLATFORMS=%s
		(cd %[1]s/dist && shasum -a 256 -c SHA256SUMS)
		tar -xf %[1]s/dist/percept-ga-1.2.3-%[2]s.tar.gz --strip-components 1
		bin/percept-ga --version
		bin/percept-ga demo --out here
		test -f here/percepts/fruit-100.svg -a -f here/maps/fruit-119.png -a -f here/overview.png
		bin/worker --help
		mpirun -np 1 bin/master train photos --effort 0.1 --out run : -np 3 bin/worker
		test -x deploy/slurm/ranks.sbatch -a -f docs/overview.png`, dir, platform))
	if !strings.Contains(output, "percept-ga 1.2.3 for") || !strings.Contains(output, "workers=3") || !strings.Contains(output, `"label":"target"`) {
		t.Error(output)
	}
}

func TestAnotherModuleRunsTheExamples(t *testing.T) {
	t.Parallel()
	output := shell(t, t.TempDir(), `go mod init example.com/user
		go mod edit -require percept-ga@v0.0.0 -replace percept-ga=`+repository+`
		for name in ga margin saliency; do mkdir $name; cp `+repository+`/$name/example_test.go $name; done
		go mod tidy
		go test -v ./...`)
	if strings.Count(output, "--- PASS: Example ") != 3 {
		t.Error(output)
	}
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`).FindAllStringSubmatch(succeed(t, work, "percept-ga --help"), -1)
	if len(commands) < 13 {
		t.Errorf("the help lists only %q", commands)
	}
	for _, command := range append(commands, []string{1: "margin"}) {
		if help := succeed(t, work, "percept-ga", command[1], "--help"); !regexp.MustCompile(`Examples?:\s+.*percept-ga ` + command[1]).MatchString(help) {
			t.Errorf("%s has no example:\n%s", command[1], help)
		}
	}
}
