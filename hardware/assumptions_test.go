package hardware

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// assumption is a row of the list in docs/testing.md.
type assumption struct {
	text string
	// checks gives each vendor's probes. Every name that they write starts with prefix.
	checks map[string]func(prefix string) []probe
}

type checks = map[string]func(prefix string) []probe

// assumptions come worst first.
func assumptions() []assumption {
	return []assumption{
		{"a monitor, certificate, policy, action or profile in use cannot be deleted", checks{"netscaler": netScalerInUse}},
		{"the unit that has just said it is active still is when a write arrives", checks{"netscaler": failoverProbes, "bigip": failoverProbes}},
		{"a lease's record shows to every client as soon as it is written, and a reply's `Date` is the device's clock", checks{
			"netscaler": leaseProbes, "bigip": leaseProbes, "gce": leaseProbes, "gridscale": leaseProbes,
		}},
		{"the documented ciphers and curves are the defaults", checks{"netscaler": netScalerCiphers}},
		{"a drained member keeps its connections, and statistics have their documented shape", checks{
			"netscaler": netScalerTraffic, "bigip": bigIPTraffic, "gce": gceTraffic, "gridscale": gridscaleTraffic,
		}},
		{"a rename carries bindings and references along", checks{"netscaler": netScalerRenames}},
		{"the lease's folder leaves a pair in sync, and a sync after a failover fetches what the other unit has", checks{"bigip": bigIPSyncs}},
		{"the defaults are the documented or recorded ones", checks{
			"netscaler": netScalerDefaults, "bigip": bigIPDefaults, "gce": gceDefaults, "gridscale": gridscaleDefaults,
		}},
		{"filters on lists work as documented", checks{"netscaler": netScalerFilters, "bigip": bigIPFilters, "gce": gceFilters}},
	}
}

func TestTheManualListsWhatIsChecked(t *testing.T) {
	page, err := os.ReadFile("../docs/testing.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "\n## What is assumed without hardware\n")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := regexp.MustCompile(`(?m)^\| ([^|]*) \| ([^|]*) \| ([^|]*) \|`).FindAllStringSubmatch(section, -1)[1:]
	require.Len(t, rows, len(assumptions()))

	names := strings.NewReplacer("all", "netscaler bigip gce gridscale", "NetScaler", "netscaler", "BIG-IP", "bigip", "Compute Engine", "gce", ",", "")
	for i, a := range assumptions() {
		var checked []string
		for vendor, probes := range a.checks {
			assert.NotEmpty(t, probes("tucheck-"))
			checked = append(checked, vendor)
		}
		assert.Equal(t, []string{number(i), a.text}, []string{rows[i][1], rows[i][3]})
		assert.ElementsMatch(t, strings.Fields(names.Replace(rows[i][2])), checked, a.text)
	}
}
