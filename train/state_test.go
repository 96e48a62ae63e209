package train

import (
	"context"
	"encoding/json"
	"testing"

	"percept-ga/internal/scenes"
	"percept-ga/model"
)

// FuzzState goes past a checkpoint's checksum: a state that passes its check must take a step.
func FuzzState(f *testing.F) {
	c, ctx := Defaults(model.MethodClassic), context.Background()
	c.Data, c.Size, c.Population, c.Elite, c.Filters, c.Gray = f.TempDir(), 16, 2, 0, 1, true
	o := Options{Workers: local{NewWorker(0, 1)}}
	err := scenes.Draw(c.Data, scenes.Fruit, 0, 1)
	d, openErr := openData(ctx, c, o)
	if err != nil || openErr != nil {
		f.Fatal(err, openErr)
	}
	fresh, _ := newMethod(ctx, c, d, o)
	state, _ := json.Marshal(fresh)
	f.Add(state)
	f.Fuzz(func(t *testing.T, state []byte) {
		m, _ := newMethod(ctx, c, d, o)
		if json.Unmarshal(state, m) != nil || m.check() != nil || m.finished() {
			return
		}
		err := m.prepare(ctx)
		if err == nil {
			_, _, err = m.step(ctx, &Work{})
		}
		if err != nil {
			t.Errorf("%s: %v", state, err)
		}
	})
}
