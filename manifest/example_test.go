package manifest_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func ExampleDecoder_Decode() {
	file := strings.NewReader(`
vendor: acme
owner: shop
objects:
  - {kind: host, name: web1, address: 192.0.2.1}
  - {kind: pool, name: shop, members: [{host: web1, port: 80}]}
`)
	decoder := manifest.Decoder{Targets: []reconcile.Target{acme()}, LookupEnv: os.LookupEnv}
	m, err := decoder.Decode(manifest.Source{Name: "shop.yaml", Reader: file})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Owner, m.Objects[0].ObjectID(), m.Objects[1].ObjectID())
	// Output: shop host web1 pool shop
}

func ExampleDecoder_DecodeObject() {
	decoder := manifest.Decoder{Targets: []reconcile.Target{acme()}}
	_, err := decoder.DecodeObject([]byte(`{"kind": "pool", "name": "shop", "timout": "60s"}`))
	fmt.Println(err)
	// Output: line 1: pool: unknown field "timout"; did you mean "timeout"?
}

func ExampleEncode() {
	pool := Pool{Common: Common{Name: "shop"}, Timeout: time.Minute, Members: []Member{{Host: "web1", Port: 80}}}
	if err := manifest.Encode(os.Stdout, acme(), "shop", []reconcile.Object{reconcile.Retain(pool)}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// vendor: acme
	// objects:
	//   - kind: pool
	//     name: shop
	//     timeout: 60s
	//     members:
	//       - {host: web1, port: 80}
	//     lifecycle:
	//       retain: true
	// # The owner comes last, so that a file that is cut off does not load.
	// owner: "shop"
}
