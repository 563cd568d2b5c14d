package netscalertest_test

import (
	"fmt"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

func Example() {
	sim := netscalertest.NewServer()
	defer sim.Close()

	sim.Do("POST", "server", `{"server":{"name":"web1","ipaddress":"192.0.2.1"}}`)
	fmt.Println(sim.Snapshot()["server/web1"])
	fmt.Println(sim.Do("POST", "server", `{"server":{"name":"web2","ipaddress":"192.0.2.1"}}`))
	// Output:
	// {"ipaddress":"192.0.2.1","name":"web1"}
	// 409 {"errorcode":1335,"message":"Server already exists [web1]","severity":"ERROR"}
}
