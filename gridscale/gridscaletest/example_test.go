package gridscaletest_test

import (
	"fmt"

	"github.com/trueup/trueup/gridscale/gridscaletest"
)

func Example() {
	sim := gridscaletest.NewServer()
	defer sim.Close()

	sim.Do("POST", "/objects/storages", `{"name": "data", "capacity": 20}`)
	path := "/objects/storages/" + sim.UUIDs("storage", "data")[0]

	// Like the API, it shrinks a disk without asking.
	status, _ := sim.Do("PATCH", path, `{"capacity": 10}`)
	fmt.Println(status, sim.LostData())
	fmt.Println(sim.Snapshot()["storage/data"])
	// Output:
	// 204 [data]
	// {"capacity":10,"name":"data","storage_type":"storage","storage_variant":"distributed"}
}
