package train_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"percept-ga/model"
	"percept-ga/train"
)

// Each folder holds a run in format 1 that was stopped after its first generation. It must go on in every later version.
func TestEveryStoredCheckpointGoesOn(t *testing.T) {
	for _, method := range []string{"classic", "layered", "sparse", "color", "texture"} {
		c, stored := train.Defaults(model.Method(method)), "testdata/"+method+"-v1"
		_, err := toml.DecodeFile(stored+"/config.toml", &c)
		must(t, err)
		c.Data, c.Out = "testdata/fruit", t.TempDir()
		must(t, os.CopyFS(c.Out, os.DirFS(stored)))
		var notes []string
		first := 0
		result, err := train.Run(t.Context(), c, train.Options{Note: func(note string) { notes = append(notes, note) }, Progress: func(p train.Progress) {
			if first == 0 {
				first = p.Generation
			}
		}})
		must(t, err)
		before, _ := os.ReadFile(stored + "/history.jsonl")
		after, _ := os.ReadFile(filepath.Join(c.Out, "history.jsonl"))
		resumed := slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, "the run in") })
		if must(t, result.Model.Check()); !resumed || first == 1 || len(before) == 0 || !strings.HasPrefix(string(after), string(before)) {
			t.Errorf("%s started at generation %d, with the notes %q", method, first, notes)
		}
	}
}
