package estate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// Selection is a part of an estate. An empty list selects all.
type Selection struct {
	Devices, Owners []string
}

func selects(names []string, name string) bool {
	return len(names) == 0 || slices.Contains(names, name)
}

// Select lists the selected devices. If owners are named, those are the ones on
// which any of them has a stack. An unknown name is an error, and so is finding none.
func (e *Estate) Select(selection Selection) ([]*Device, error) {
	var errs []error
	for _, name := range selection.Devices {
		_, err := e.Device(name)
		errs = append(errs, err)
	}
	var owners []string
	for _, stack := range e.Stacks {
		if !slices.Contains(owners, stack.Owner) {
			owners = append(owners, stack.Owner)
		}
	}
	for _, owner := range selection.Owners {
		if !slices.Contains(owners, owner) {
			errs = append(errs, reconcile.Invalid("", "%w", suggest.Undefined("owner", owner, owners)))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	devices := slices.DeleteFunc(slices.Clone(e.Devices), func(device *Device) bool {
		return !selects(selection.Devices, device.Name) || len(selection.Owners) > 0 && len(e.stacksOn(device, selection)) == 0
	})
	if len(devices) == 0 {
		return nil, errNoStack
	}
	return devices, nil
}

var errNoStack = reconcile.Invalid("", "no stack is selected")

func (e *Estate) stacksOn(device *Device, selection Selection) []Stack {
	return slices.DeleteFunc(slices.Clone(e.Stacks), func(stack Stack) bool {
		return !selects(selection.Owners, stack.Owner) || !slices.Contains(stack.Devices, device.Name)
	})
}

// Deployment is one stack on one device.
type Deployment struct {
	Device   *Device
	Manifest *manifest.Manifest
}

// String names the owner and the device.
func (d Deployment) String() string { return d.Manifest.Owner + " on " + d.Device.Name }

// Deployments reads and validates the manifests of the selected stacks, once for
// each of their devices, and makes no request. They come by device and then by stack,
// in the order of the file. vars win over all the variables of the file.
func (e *Estate) Deployments(selection Selection, vars manifest.Vars) ([]Deployment, error) {
	devices, err := e.Select(selection)
	if err != nil {
		return nil, err
	}
	var deployments []Deployment
	var faults sharedFaults
	for _, device := range devices {
		for _, stack := range e.stacksOn(device, selection) {
			if m, err := e.read(stack, device, vars); err != nil {
				faults.add(err, stack.Owner+" on "+device.Name)
			} else {
				deployments = append(deployments, Deployment{device, m})
			}
		}
	}
	if len(faults) > 0 {
		return nil, faults.err()
	}
	if len(deployments) == 0 {
		return nil, errNoStack
	}
	return deployments, nil
}

func (e *Estate) read(stack Stack, device *Device, vars manifest.Vars) (*manifest.Manifest, error) {
	vendor, err := VendorNamed(device.Vendor, e.vendors)
	if err != nil {
		return nil, err
	}
	sources, err := manifest.ReadFiles(stack.Files...)
	if err != nil {
		return nil, err
	}
	decoder := e.decoder
	decoder.Targets, decoder.Vendor, decoder.Owner = []reconcile.Target{vendor.Schema()}, vendor.Name, stack.Owner
	decoder.Vars = e.Vars.With(device.Vars()).With(stack.Vars).With(vars)
	m, err := decoder.Decode(sources...)
	if err != nil {
		return nil, err
	}
	return m, m.Validate()
}

// sharedFaults reports a fault in a template once, however many stacks use it.
type sharedFaults []sharedFault

type sharedFault struct {
	err    error
	places []string
}

func (s *sharedFaults) add(err error, place string) {
	if i := slices.IndexFunc(*s, func(f sharedFault) bool { return f.err.Error() == err.Error() }); i >= 0 {
		(*s)[i].places = append((*s)[i].places, place)
	} else {
		*s = append(*s, sharedFault{err, []string{place}})
	}
}

func (s sharedFaults) err() error {
	const mostNamed = 3
	var errs []error
	for _, fault := range s {
		places := strings.Join(fault.places[:min(mostNamed, len(fault.places))], ", ")
		if len(fault.places) > mostNamed {
			places += fmt.Sprintf(" and %d more", len(fault.places)-mostNamed)
		}
		errs = append(errs, fmt.Errorf("%s:\n%w", places, fault.err))
	}
	return errors.Join(errs...)
}
