// Package all joins the kinds of the packages below [gridscale].
package all

import (
	"slices"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/certificate"
	"github.com/trueup/trueup/gridscale/image"
	"github.com/trueup/trueup/gridscale/paas"
)

// Kinds is for [gridscale.Config] and [gridscale.SchemaWith].
func Kinds() []gridscale.Kind { return slices.Concat(image.Kinds(), certificate.Kinds(), paas.Kinds()) }
