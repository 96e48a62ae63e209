package cli

import "testing"

func FuzzConfig(f *testing.F) {
	f.Add([]byte("Method = 'Classic'\npopulation = 10\nclass = 'a'\nsample_radius = 0.1\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		l, err := parseLayer(content)
		if err != nil {
			return
		}
		if c, err := merge(l); err == nil {
			if _, err := parseLayer(c.TOML()); err != nil {
				t.Errorf("the settings of %q cannot be read again: %v", content, err)
			}
		}
	})
}
