package cost

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

// NetScaler has servers in a service group, with a monitor and a virtual server.
var NetScaler = Vendor{Name: "NetScaler", start: startNetScaler, group: netScalerGroup}

// NetScalerCrowd is hand-made applications, with their bindings.
var NetScalerCrowd = Crowd{"NetScaler", NetScaler, crowdNetScaler}

func startNetScaler(wire *http.Client) (*device, error) {
	sim := netscalertest.NewServer()
	config := sim.Config()
	config.Transport.HTTPClient = wire
	client, err := netscaler.NewClient(config)
	return &device{client: client, do: sim.Do, stop: sim.Close}, err
}

func netScalerGroup(name string, members []member, v version) (objects []reconcile.Object) {
	group := netscaler.ServiceGroup{Name: name, ServiceType: "HTTP", Monitors: []netscaler.MonitorBinding{{Name: name}}}
	for _, m := range members {
		domain := fmt.Sprintf("%s.site%d.example.com", m.name(), v.immutable)
		objects = append(objects, netscaler.Server{Name: m.name(), Domain: domain, Comment: new(fmt.Sprint("version ", v.mutable))})
		group.Members = append(group.Members, netscaler.Member{Server: m.name(), Port: 80, Weight: 1 + v.mutable})
	}
	monitor := netscaler.LBMonitor{Name: name, Type: "HTTP"}
	if v.immutable > 0 {
		monitor.Type = "TCP"
	}
	front := netscaler.LBVServer{Name: name, ServiceType: "HTTP", ServiceGroups: []netscaler.ServiceGroupBinding{{Name: name}}}
	return append(objects, monitor, group, front)
}

func crowdNetScaler(d *device, objects int) error {
	const perApplication = 4
	for _, t := range []template{
		{"server", `{"name":"other%[1]d","domain":"other%[1]d.example.com"}`},
		{"lbmonitor", `{"monitorname":"other%d","type":"TCP"}`},
		{"servicegroup", `{"servicegroupname":"other%d","servicetype":"HTTP"}`},
		{"lbvserver", `{"name":"other%d","servicetype":"SSL"}`},
		{"servicegroup_servicegroupmember_binding", `{"servicegroupname":"other%[1]d","servername":"other%[1]d","port":80}`},
		{"lbvserver_servicegroup_binding", `{"name":"other%[1]d","servicegroupname":"other%[1]d"}`},
	} {
		items := make([]string, objects/perApplication)
		for i := range items {
			items[i] = fmt.Sprintf(t.body, i)
		}
		if err := d.post(t.path, fmt.Sprintf(`{%q:[%s]}`, t.path, strings.Join(items, ","))); err != nil {
			return err
		}
	}
	return nil
}
