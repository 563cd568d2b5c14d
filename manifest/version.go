package manifest

import (
	"cmp"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/reconcile"
)

// Version is the version of a manifest's format.
type Version int

const (
	// Version1 leaves a setting that is not listed to the device. A manifest that
	// names no version has it.
	Version1 Version = 1
	// Version2 takes variables, and asks for what [Version.Configure] turns on.
	Version2 Version = 2
)

// Configure returns r with what the version asks for. Version 2 resets what is not
// listed, needs [reconcile.Downtime] for an outage, names the device, and applies
// under a lease on it. Version 1 changes nothing.
func (v Version) Configure(r reconcile.Reconciler) reconcile.Reconciler {
	if v >= Version2 {
		r.ResetUnlisted, r.GuardOutages, r.NameDevice = true, true, true
		r.Lease = cmp.Or(r.Lease, new(reconcile.Lease))
	}
	return r
}

// Reconciler returns what plans and applies m's objects on target, as its owner and
// as its version asks.
func (m *Manifest) Reconciler(target reconcile.Target) reconcile.Reconciler {
	return m.Version.Configure(reconcile.Reconciler{Target: target, Owner: m.Owner})
}

// version reads a document's version, which a later one of a file may leave out.
func (r *reader) version(document *yaml.Node, entries entries, first bool) bool {
	n, version := entries.value("version"), Version1
	switch {
	case n == nil && !first:
		return true
	case n == nil:
		n = document
	case n.Value == "2", n.Value == "2.0":
		version = Version2
	case n.Value != "1":
		r.fail(n, "version", errors.New("this release reads only versions 1 and 2"))
		return false
	}
	if r.manifest.Version == 0 {
		r.manifest.Version, r.versioned = version, r.position(n)
	}
	if version != r.manifest.Version {
		r.fail(n, "version", fmt.Errorf("is %d here but %d at %s; one run has one version, and a file that names none has 1", version, r.manifest.Version, r.versioned))
	}
	return version == r.manifest.Version
}
