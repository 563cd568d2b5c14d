// Package all joins the kinds of the packages below [gce].
package all

import (
	"slices"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/gce/routing"
)

// Kinds is for [gce.Config] and [gce.SchemaWith].
func Kinds() []gce.Kind { return slices.Concat(machines.Kinds(), balancing.Kinds(), routing.Kinds()) }
