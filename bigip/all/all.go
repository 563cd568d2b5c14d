// Package all gathers the kinds of every area of BIG-IP, as the command has them.
package all

import (
	"slices"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/messagerouting"
	"github.com/trueup/trueup/bigip/network"
	"github.com/trueup/trueup/bigip/persistence"
	"github.com/trueup/trueup/bigip/profile"
)

// Kinds gives them all, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return slices.Concat(network.Kinds(), ltm.Kinds(), profile.Kinds(), messagerouting.Kinds(), persistence.Kinds(), gtm.Kinds())
}
