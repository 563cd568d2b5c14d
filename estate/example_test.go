package estate_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/estate/all"
)

func Example() {
	ctx := context.Background()
	path, cleanUp := estateOfSimulators()
	defer cleanUp()

	e, err := estate.Load(path, all.Vendors())
	if err != nil {
		log.Fatal(err)
	}
	deployments, err := e.Deployments(estate.Selection{Owners: []string{"shop"}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range (estate.Runner{Parallel: 4}).Apply(ctx, deployments) {
		fmt.Println(outcome.Deployment, outcome.State())
	}
	// Output:
	// shop on staging applied
	// shop on prod applied
}

func estateOfSimulators() (path string, cleanUp func()) {
	staging, prod := bigiptest.NewServer(), bigiptest.NewServer()
	dir, err := os.MkdirTemp("", "estate")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range map[string]string{
		"trueup.yaml": fmt.Sprintf(`
devices:
  staging: {vendor: bigip, url: %[1]q, username: %[3]q, password: %[4]q}
  prod: {vendor: bigip, url: %[2]q, username: %[3]q, password: %[4]q}
stacks:
  - {owner: shop, devices: [staging, prod], files: [pool.yaml], vars: {app: shop}}
`, staging.URL, prod.URL, prod.Config().Username, prod.Config().Password),
		"pool.yaml": "{version: 2, objects: [{kind: pool, name: ${{ app }}}]}",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			log.Fatal(err)
		}
	}
	return filepath.Join(dir, "trueup.yaml"), func() {
		staging.Close()
		prod.Close()
		_ = os.RemoveAll(dir)
	}
}
