package cli

import (
	"fmt"
	"strings"

	"github.com/trueup/trueup/bigip"
	bigipkinds "github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/estate"
	estatevendors "github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/gce"
	gceall "github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gridscale"
	gridscaleall "github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/netscaler"
	netscalerall "github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/netscalertest"
)

// vendor is all that the command knows about one vendor package.
type vendor struct {
	estate.Vendor
	variables []string
	// These two of the variables set the address and the certificates to trust.
	addressVariable, caVariable string

	connect  func(connectionFlags) (estate.Client, error)
	simulate func(simulation) (simulated, error)
}

type simulated interface {
	Env() []string
	Close()
}

func vendors() []vendor {
	inEstates := func(name string) estate.Vendor {
		v, _ := estate.VendorNamed(name, estatevendors.Vendors()) // it has all four
		return v
	}
	return []vendor{
		{
			Vendor:          inEstates("netscaler"),
			variables:       []string{"NS_URL", "NS_LOGIN", "NS_PASSWORD", "NS_PARTITION"},
			addressVariable: "NS_URL",
			connect: func(flags connectionFlags) (estate.Client, error) {
				config := netscaler.ConfigFromEnv()
				config.Transport, config.Save = flags.over(config.Transport), flags.save.mode
				config.Kinds = netscalerall.Kinds()
				return netscaler.NewClient(config)
			},
			simulate: func(s simulation) (simulated, error) {
				return netscalertest.Start(netscalertest.Options{Options: s.Options})
			},
		},
		{
			Vendor:          inEstates("bigip"),
			variables:       []string{"BIGIP_HOST", "BIGIP_PORT", "BIGIP_USER", "BIGIP_PASSWORD", "BIGIP_LOGIN_REF", "BIGIP_TRUSTED_CERT_PATH", "BIGIP_PARTITIONS", "BIGIP_MARKS", "BIGIP_DEVICE_GROUP"},
			addressVariable: "BIGIP_HOST",
			caVariable:      "BIGIP_TRUSTED_CERT_PATH",
			connect: func(flags connectionFlags) (estate.Client, error) {
				config := bigip.ConfigFromEnv()
				config.Transport, config.Save = flags.over(config.Transport), flags.save.mode
				config.Kinds = bigipkinds.Kinds()
				return bigip.NewClient(config)
			},
			simulate: func(s simulation) (simulated, error) {
				return bigiptest.Start(bigiptest.Options{Options: s.Options})
			},
		},
		{
			Vendor:          inEstates("gce"),
			variables:       []string{"GOOGLE_PROJECT", "GOOGLE_OAUTH_ACCESS_TOKEN", "GOOGLE_COMPUTE_CUSTOM_ENDPOINT", "TRUEUP_GCE_REGIONS"},
			addressVariable: "GOOGLE_COMPUTE_CUSTOM_ENDPOINT",
			connect: func(flags connectionFlags) (estate.Client, error) {
				config := gce.ConfigFromEnv()
				config.Transport, config.Kinds = flags.over(config.Transport), gceall.Kinds()
				return gce.NewClient(config)
			},
			simulate: func(s simulation) (simulated, error) {
				options := gcetest.Options{Options: s.Options}
				if s.instantOperations {
					options.Polls = gcetest.AtOnce
				}
				return gcetest.Start(options)
			},
		},
		{
			Vendor:          inEstates("gridscale"),
			variables:       []string{"GRIDSCALE_URL", "GRIDSCALE_UUID", "GRIDSCALE_TOKEN", "TRUEUP_GRIDSCALE_PROJECT"},
			addressVariable: "GRIDSCALE_URL",
			connect: func(flags connectionFlags) (estate.Client, error) {
				config := gridscale.ConfigFromEnv()
				config.Transport, config.Kinds = flags.over(config.Transport), gridscaleall.Kinds()
				return gridscale.NewClient(config)
			},
			simulate: func(s simulation) (simulated, error) {
				options := gridscaletest.Options{Options: s.Options}
				if s.noRateLimit {
					options.RateLimit.Requests = gridscaletest.Unlimited
				}
				return gridscaletest.Start(options)
			},
		},
	}
}

func vendorNames() []string {
	var names []string
	for _, v := range vendors() {
		names = append(names, v.Name)
	}
	return names
}

func vendorNamed(name string) (vendor, error) {
	for _, v := range vendors() {
		if strings.EqualFold(v.Name, name) {
			return v, nil
		}
	}
	return vendor{}, suggest.Unknown("vendor", name, vendorNames())
}

func variablesHelp() string {
	var b strings.Builder
	b.WriteString("Connection settings come from these variables:\n")
	for _, v := range vendors() {
		fmt.Fprintf(&b, "  %-10s %s\n", v.Name, strings.Join(v.variables, " "))
	}
	return b.String()
}
