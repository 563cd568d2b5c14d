package gcetest_test

import (
	"fmt"

	"github.com/trueup/trueup/gce/gcetest"
)

func Example() {
	sim := gcetest.NewServer()
	defer sim.Close()

	// Point a client at sim.Endpoint with sim.AccessToken, or edit by hand:
	sim.Do("POST", "global/healthChecks", `{"name":"web","type":"TCP","tcpHealthCheck":{}}`)
	fmt.Println(sim.Snapshot()["healthChecks/web"])
	// Output:
	// {"checkIntervalSec":5,"healthyThreshold":2,"name":"web","tcpHealthCheck":{"port":80,"proxyHeader":"NONE"},"timeoutSec":5,"type":"TCP","unhealthyThreshold":2}
}
