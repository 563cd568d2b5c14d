package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/tfstate"
)

func (a *app) readState(name string) (*tfstate.State, error) {
	var source io.Reader = a.stdin
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return nil, fmt.Errorf("--from-state: %w", err)
		}
		defer file.Close()
		source = file
	}
	state, err := tfstate.Read(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return state, nil
}

func onlyVendorOf(state *tfstate.State) (string, error) {
	switch vendors := state.Vendors(); len(vendors) {
	case 0:
		return "", errors.New("the state has no resource of the providers citrixadc, bigip or gridscale, and none of Compute Engine")
	case 1:
		return vendors[0], nil
	default:
		return "", fmt.Errorf("the state has resources of %s; choose one with --vendor", strings.Join(vendors, " and "))
	}
}

// exportState adds to comments which resources each object takes the place of.
func exportState(ctx context.Context, r reconcile.Reconciler, state *tfstate.State, options reconcile.ExportOptions, comments map[reconcile.ID][]string) (objects []reconcile.Object, leftOut []string, err error) {
	export, err := state.Export(ctx, r, options)
	if err != nil {
		return nil, nil, err
	}
	for id, addresses := range export.Addresses {
		for _, address := range addresses {
			comments[id] = append(comments[id], "in Terraform: "+address)
		}
	}
	for _, skipped := range export.Skipped {
		leftOut = append(leftOut, skipped.String())
	}
	return export.Objects, leftOut, nil
}
