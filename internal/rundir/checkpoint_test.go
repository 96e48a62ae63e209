package rundir

import (
	"os"
	"testing"
)

func FuzzCheckpoint(f *testing.F) {
	d, err := Open(f.TempDir(), "model.json")
	if err == nil {
		err = d.Save("the state")
	}
	sound, _ := os.ReadFile(d.Path(checkpointFile))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sound)
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(d.Path(checkpointFile), content, 0o666); err != nil {
			t.Fatal(err)
		}
		if c, err := d.Latest(); err == nil && string(c.State) != `"the state"` {
			t.Errorf("%s passes the checksum", content)
		}
	})
}
