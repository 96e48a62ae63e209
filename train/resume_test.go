package train_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/train"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func smallRun(t *testing.T) train.Config {
	c := train.Defaults(model.MethodClassic)
	c.Data, c.Out, c.Size, c.Population, c.Generations = t.TempDir(), t.TempDir(), 40, 12, 12
	must(t, scenes.Draw(c.Data, scenes.Fruit, 0, 2))
	return c
}

// finish runs to the end, and returns the files that must not depend on how it got there.
func finish(t *testing.T, c train.Config) (files string) {
	t.Helper()
	_, err := train.Run(t.Context(), c, train.Options{})
	must(t, err)
	for _, name := range []string{"model.json", "history.jsonl", "best.jsonl"} {
		content, err := os.ReadFile(filepath.Join(c.Out, name))
		must(t, err)
		files += string(content)
	}
	return files
}

func stopAfter(t *testing.T, c train.Config, generation int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := train.Run(ctx, c, train.Options{Progress: func(p train.Progress) {
		if p.Generation == generation {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a stop", err)
	}
}

func TestARunThatGoesOnEndsAsIfUndisturbed(t *testing.T) {
	c := smallRun(t)
	want := finish(t, c)
	for name, disturb := range map[string]func(c train.Config){
		"finished":      func(c train.Config) { finish(t, c) },
		"extended":      func(c train.Config) { c.Generations = 5; finish(t, c) },
		"stopped twice": func(c train.Config) { stopAfter(t, c, 3); stopAfter(t, c, 7) },
		"damaged checkpoint": func(c train.Config) {
			stopAfter(t, c, 3)
			stopAfter(t, c, 7)
			path := filepath.Join(c.Out, "checkpoint.json")
			content, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(path, []byte(strings.Replace(string(content), "+-", "-+", 1)), 0o666))
		},
	} {
		c.Out = t.TempDir()
		if disturb(c); finish(t, c) != want {
			t.Errorf("%s: the files differ", name)
		}
	}
	if c.Out, c.Seed = t.TempDir(), 2; finish(t, c) == want {
		t.Error("the seed has no effect")
	}
}

func TestALayeredRunThatGoesOnEndsAsIfUndisturbed(t *testing.T) {
	c := smallRun(t)
	c.Method, c.Effort = model.MethodLayered, 0.45
	want := finish(t, c)
	if generations := strings.Count(want, `"worst"`); generations != 9 {
		t.Fatalf("there are %d generations; the stops below are meant to fall before and among the layers' evolution", generations)
	}
	c.Out = t.TempDir()
	stopAfter(t, c, 2)
	stopAfter(t, c, 8)
	for _, call := range []string{"the call that ends it", "a call after that"} {
		if finish(t, c) != want {
			t.Errorf("after %s, the files differ", call)
		}
	}
}

func TestAnotherRunIsRefusedWithTheDifference(t *testing.T) {
	original := smallRun(t)
	want := finish(t, original)
	other := t.TempDir()
	must(t, scenes.Draw(other, scenes.Fruit, 0, 3))
	for message, change := range map[string]func(c *train.Config){
		"seed was 1 and is now 2": func(c *train.Config) { c.Seed = 2 },
		"12 generations already":  func(c *train.Config) { c.Generations = 3 },
		"fruit-002 is new":        func(c *train.Config) { c.Data = other },
	} {
		c := original
		change(&c)
		if _, err := train.Run(t.Context(), c, train.Options{}); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
	if finish(t, original) != want {
		t.Error("a refused run changed the files")
	}
}

func TestTwoJobsCannotShareAFolder(t *testing.T) {
	c := smallRun(t)
	var second error
	_, err := train.Run(t.Context(), c, train.Options{Progress: func(p train.Progress) {
		if p.Generation == 1 {
			_, second = train.Run(t.Context(), c, train.Options{Restart: true})
		}
	}})
	if must(t, err); second == nil || !strings.Contains(second.Error(), "in use by another job") {
		t.Errorf("the second job got %v", second)
	}
}

func TestFoldsGoOnWhereTheyStopped(t *testing.T) {
	c := train.Defaults(model.MethodClassic)
	c.Data, c.Size, c.Population, c.Generations, c.Folds = t.TempDir(), 48, 10, 4, 3
	must(t, scenes.Draw(c.Data, scenes.Fruit, 0, 3))
	want, err := train.Run(t.Context(), c, train.Options{})
	must(t, err)
	c.Out = t.TempDir()
	for turn := range 20 {
		ctx, stop := context.WithCancel(t.Context())
		got, err := train.Run(ctx, c, train.Options{Progress: func(train.Progress) { stop() }})
		if stop(); err == nil {
			if turn < 16 || !slices.Equal(got.Validation.Scores, want.Validation.Scores) {
				t.Errorf("after %d turns the scores are %v, want %v after 16", turn, got.Validation.Scores, want.Validation.Scores)
			}
			return
		}
	}
	t.Error("turns of one generation never finish")
}
