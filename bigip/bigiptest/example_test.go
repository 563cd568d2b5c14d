package bigiptest_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/trueup/trueup/bigip/bigiptest"
)

// A pool member makes its own node, which outlives the pool.
func Example() {
	s := bigiptest.NewServer()
	defer s.Close()

	s.Do("POST", "/mgmt/tm/ltm/pool", `{"name":"web","partition":"Common","members":["192.0.2.1:80"]}`)
	status, _ := s.Do("DELETE", "/mgmt/tm/ltm/node/~Common~192.0.2.1", "")
	fmt.Println(status)

	s.Do("DELETE", "/mgmt/tm/ltm/pool/~Common~web", "")
	fmt.Println(slices.Sorted(maps.Keys(s.Snapshot())))
	// Output:
	// 400
	// [ltm/node/Common/192.0.2.1]
}
