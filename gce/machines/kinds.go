// Package machines has Compute Engine's instance templates, managed instance groups,
// autoscalers and disks. Give [Kinds] to a client in [gce.Config].
package machines

import "github.com/trueup/trueup/gce"

// Kinds lists the kinds of this package.
func Kinds() []gce.Kind {
	return []gce.Kind{diskKind(), templateKind(), managerKind(), autoscalerKind()}
}
