// Command trueup-operator keeps NetScaler, BIG-IP, Compute Engine and gridscale as a
// cluster's Application resources describe them. Run several replicas: one leads.
package main

import (
	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/operator"
)

func main() { operator.Main(all.Vendors()) }
