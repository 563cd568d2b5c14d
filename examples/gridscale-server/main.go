// Command gridscale-server builds a server on the gridscale simulator, shows that
// renaming its disk's template changes nothing, and resizes it in one power cycle.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// size is what the steps below vary, beside the template.
type size struct{ cores, memory, disk int }

func stack(template string, s size) []reconcile.Object {
	return []reconcile.Object{
		gridscale.SSHKey{Name: "deploy", SSHKey: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 deploy"},
		gridscale.Storage{Name: "root", Capacity: s.disk, Template: &gridscale.StorageTemplate{Name: template, SSHKeys: []string{"deploy"}}},
		gridscale.IP{Name: "web", Family: 4},
		gridscale.Server{
			Name: "web", Cores: s.cores, Memory: s.memory, Power: true,
			Storages:  []gridscale.ServerStorage{{Name: "root"}},
			Networks:  []gridscale.ServerNetwork{{Name: gridscale.PublicNetwork}},
			PublicIPs: []gridscale.ServerIP{{Name: "web"}},
		},
	}
}

func run(ctx context.Context, out io.Writer) error {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	cloud, err := gridscale.NewClient(sim.Config())
	if err != nil {
		return err
	}
	defer cloud.Close()

	// Without Downtime, the plan for the resize would be blocked.
	r := reconcile.Reconciler{Target: cloud, Owner: "shop", ResetUnlisted: true, GuardOutages: true, Allow: reconcile.Downtime}
	step := func(title string, desired []reconcile.Object) error {
		result, err := r.Sync(ctx, desired)
		if err != nil {
			return err
		}
		address, _ := reconcile.Observed[gridscale.IP](result, gridscale.IP{Name: "web"})
		_, err = fmt.Fprintf(out, "# %s\n\n%sThe server is at %s.\n\n", title, result.Plan(), address.IP)
		return err
	}

	const oldName, newName = gridscaletest.TemplateName, "Ubuntu 20.04 (Focal)"
	small, large := size{cores: 1, memory: 2, disk: 10}, size{cores: 4, memory: 8, disk: 40}
	if err := step("A server with a disk and an address", stack(oldName, small)); err != nil {
		return err
	}
	if err := renameTemplate(sim, newName); err != nil {
		return err
	}
	if err := step("gridscale gives the template a new name and UUID", stack(oldName, small)); err != nil {
		return err
	}
	if err := step("We switch to the new name", stack(newName, small)); err != nil {
		return err
	}
	return step("More cores, memory and disk", stack(newName, large))
}

func renameTemplate(sim *gridscaletest.Server, name string) error {
	uuid, err := sim.ReissueTemplate(gridscaletest.TemplateUUID)
	if err != nil {
		return err
	}
	return sim.RenameTemplate(uuid, name)
}
