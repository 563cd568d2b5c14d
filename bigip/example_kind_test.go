package bigip_test

import (
	"fmt"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

type Nameserver struct {
	Name      string `json:"name" trueup:"key"`
	Partition string `json:"partition" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath" trueup:"key"`
	Address   string `json:"address" trueup:"required" f5:"address"`
	Port      int    `json:"port"`
}

func (n Nameserver) ObjectID() reconcile.ID {
	return bigip.ObjectID("dns-nameserver", n.Partition, n.SubPath, n.Name)
}

func ExampleKind() {
	config := bigip.ConfigFromEnv()
	config.Kinds = []bigip.Kind{{Object: Nameserver{}, Collection: "ltm/dns/nameserver"}}

	fmt.Println(reconcile.Compare(bigip.SchemaWith(config.Kinds...), Nameserver{Name: "ns", Port: 53}, Nameserver{Name: "ns", Port: 5353}))
	// Output: [~ port: 53 -> 5353] <nil>
}
