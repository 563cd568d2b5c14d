package bigip

import (
	"strings"

	"github.com/trueup/trueup/bigip/internal/resource"
)

// monitorResource presents the device's collection for each type as one kind, since
// they share their names and a reference does not say which it means.
func monitorResource() *resource.Resource {
	r := &resource.Resource{Object: Monitor{}, Collection: "ltm/monitor", Usual: []string{"http", "https", "tcp", "gateway-icmp"}}
	for _, name := range MonitorHTTP.Values() {
		r.BuiltIn = append(r.BuiltIn, strings.ReplaceAll(name, "-", "_"))
	}
	r.Checked = "The fields and defaults of each type but http2 are those of a recorded TMOS 14.1 reply. Each is created, changed and " +
		"removed on the simulator, and http, https, tcp and udp pass the contract checker with faults."
	return r
}
