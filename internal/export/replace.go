package export

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"percept-ga/internal/files"
	"percept-ga/internal/outputs"
	"percept-ga/internal/whole"
)

// ledgerFile has the checksum of each file that was exported to its folder. Figures get edited, and no mark within them would show that.
const ledgerFile = ".percept-ga-export.json"

// replace writes some files into a folder, and removes earlier exports of those with no content.
func replace(folder string, contents map[string][]byte) error {
	ledger := map[string]uint32{}
	if content, err := os.ReadFile(filepath.Join(folder, ledgerFile)); err == nil && (json.Unmarshal(content, &ledger) != nil || ledger == nil) {
		ledger = map[string]uint32{}
	}
	unchanged := func(path string) bool {
		content, err := os.ReadFile(path)
		sum, known := ledger[filepath.Base(path)]
		return err == nil && known && sum == crc32.ChecksumIEEE(content)
	}
	names, g := slices.Sorted(maps.Keys(contents)), outputs.NewGuard(nil)
	for _, name := range names {
		if path := filepath.Join(folder, name); contents[name] != nil && files.Exists(path) && !unchanged(path) {
			return fmt.Errorf("%s was edited, or is not an earlier export; move it away, or give another folder with --out", path)
		} else if contents[name] != nil {
			g.Claim(path, name, unchanged)
		}
	}
	err := g.Err
	for i := 0; err == nil && i < len(names); i++ {
		if path, content := filepath.Join(folder, names[i]), contents[names[i]]; content != nil {
			err, ledger[names[i]] = whole.Write(path, content), crc32.ChecksumIEEE(content)
		} else if unchanged(path) {
			err = os.Remove(path)
		}
	}
	if err != nil {
		return err
	}
	content, err := json.Marshal(ledger)
	if err != nil {
		return err
	}
	return whole.Write(filepath.Join(folder, ledgerFile), content)
}
