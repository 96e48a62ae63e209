// Command gen writes the assembly of package kernel. Run it with `go generate`.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

var armPath = flag.String("arm", "", "where to write the arm64 assembly")

// rectifiers names the two forms of each pooling loop.
var rectifiers = []struct {
	name     string
	absolute bool
	slope    string
}{{"halfWave", false, "0"}, {"absolute", true, "-1"}}

// outputBytes is the size of kernel.output: a bias, then a start.
const outputBytes = 8

func main() {
	for _, r := range rectifiers {
		poolVNNI(beginPool(r.name+"VNNI", r.slope), r.absolute)
		poolAVX2(beginPool(r.name+"AVX2", r.slope), r.absolute)
	}
	spreadAVX2()
	combineAVX2()
	measureAVX2()
	multiply("multiplyAVX2", build.YMM, ymmBytes)
	multiply("multiplyAVX512", build.ZMM, 2*ymmBytes)
	gateAVX2()
	addRoundedAVX2()
	scanAVX2()
	reachesAVX2()
	blendAVX2("blendAVX2", false)
	blendAVX2("blendBytesAVX2", true)
	narrowAVX2()
	truncateAVX2()
	greatestAVX2()
	foldAVX2()
	bareVNNI()
	bareAVX2()
	build.Generate()
	if err := os.WriteFile(*armPath, arm64(), 0o666); err != nil {
		log.Fatal(err)
	}
}
