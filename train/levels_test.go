package train_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/raster"
	"percept-ga/train"
)

func TestTwelveBitImagesTrainAsTheirEightBitsDo(t *testing.T) {
	c := train.Defaults(model.MethodColor)
	c.Data = t.TempDir()
	c.Val = c.Data
	must(t, scenes.Draw(c.Data, scenes.Fruit, 0, 2))
	want, err := train.Run(t.Context(), c, train.Options{})
	must(t, err)
	paths, _ := filepath.Glob(c.Data + "/images/*")
	for _, path := range paths {
		m, err := raster.Read(path)
		must(t, err)
		content := fmt.Appendf(nil, "P6 %d %d 65535\n", m.Width, m.Height)
		for i := range m.Pix {
			level := m.Plane(i % 3)[i/3]
			content = append(content, level>>4, level<<4)
		}
		must(t, os.WriteFile(path, content, 0o666))
	}
	got, err := train.Run(t.Context(), c, train.Options{})
	must(t, err)
	if got.Model.Levels != (raster.Levels{White: 4095}) || !reflect.DeepEqual(got.Model.Cue, want.Model.Cue) || !reflect.DeepEqual(got.Validation.Scores, want.Validation.Scores) {
		t.Errorf("the levels are %v, and the scores %v, want %v", got.Model.Levels, got.Validation.Scores, want.Validation.Scores)
	}
}
