package hardware

import (
	"slices"
	"time"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/ns"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/transport"
)

func connectNetScaler(adjust func(*transport.Options)) (client, error) {
	return connectNetScalerWith(netscaler.ConfigFromEnv(), adjust)
}

func connectNetScalerWith(config netscaler.Config, adjust func(*transport.Options)) (client, error) {
	config.Save = transport.SaveNever
	config.Kinds = slices.DeleteFunc(ns.Kinds(), func(k netscaler.Kind) bool { return k.Object.ObjectID().Kind != "nstcpprofile" })
	adjust(&config.Transport)
	return netscaler.NewClient(config)
}

func netScalerProbes(prefix string) []probe {
	name, second := prefix+"a", prefix+"b"
	server := netscaler.Server{Name: name, IPAddress: "192.0.2.201"}
	commented := func(comment string) objects {
		return objects{netscaler.Server{Name: name, IPAddress: server.IPAddress, Comment: &comment}}
	}
	group := func(members ...netscaler.Member) objects {
		return objects{server, netscaler.ServiceGroup{Name: prefix + "group", ServiceType: "HTTP", Members: members}}
	}
	// With no address, a vserver takes no traffic.
	backup := netscaler.LBVServer{Name: prefix + "backup", ServiceType: "HTTP"}
	return []probe{
		converges("a comment keeps the mark and the user's text, and that text can be cleared", commented(awkwardText), commented("")),
		converges("an IPv6 address reads back as the same address", objects{netscaler.Server{Name: name, IPAddress: "2001:DB8:0:0::201"}}),
		converges("a bulk call creates every object", objects{server, netscaler.Server{Name: second, IPAddress: "192.0.2.202"}}),
		converges("a string map can hold the marks of monitors", objects{netscaler.LBMonitor{Name: name, Type: "TCP"}}),
		converges("milliseconds and overlapping response codes read back with the same meaning",
			objects{netscaler.LBMonitor{Name: name, Type: "HTTP", Interval: 2500 * time.Millisecond, RespTimeout: time.Second, RespCode: []string{"200-202", "201-204"}}}),
		converges(`\r\n in a monitor's string reads back as sent`, objects{netscaler.LBMonitor{Name: name, Type: "TCP-ECV", Send: new(`PING\r\n`), Recv: new("PONG")}}),
		converges("an expression reads back as sent",
			objects{netscaler.ResponderAction{Name: name, Type: "redirect", Target: `"https://" + HTTP.REQ.HOSTNAME.HTTP_URL_SAFE`}}),
		converges("a member changes weight, drains and is unbound in place",
			group(netscaler.Member{Server: name, Port: 80}),
			group(netscaler.Member{Server: name, Port: 80, Weight: 5, State: "DISABLED", Graceful: true, Delay: time.Minute}),
			group()),
		converges("a backup vserver can be unset and then deleted",
			objects{backup, netscaler.LBVServer{Name: name, ServiceType: "HTTP", BackupVServer: backup.Name}},
			objects{netscaler.LBVServer{Name: name, ServiceType: "HTTP"}}),
		answers("a missing object has a code that means not found", nil, getting(server), reconcile.ErrNotFound),
		answers("a name in use has a code that means exists", objects{server}, creating(server), reconcile.ErrExists),
		tolerate(answers("names are blind to letter case", objects{server}, getting(netscaler.Server{Name: prefix + "A"}), nil)),
	}
}

func netScalerScenario(prefix string) []reconciletest.Step {
	server := netscaler.Server{Name: prefix + "web", IPAddress: "192.0.2.201"}
	tcp, ping := netscaler.LBMonitor{Name: prefix + "check", Type: "TCP"}, netscaler.LBMonitor{Name: prefix + "check", Type: "PING"}
	group := func(weight int) netscaler.ServiceGroup {
		return netscaler.ServiceGroup{
			Name: prefix + "group", ServiceType: "HTTP", Monitors: []netscaler.MonitorBinding{{Name: tcp.Name}},
			Members: []netscaler.Member{{Server: server.Name, Port: 80, Weight: weight}, {Server: server.Name, Port: 81}},
		}
	}
	return []reconciletest.Step{
		{Desired: objects{server, tcp, group(1)}},
		{Desired: objects{server, tcp, group(2)}},
		{Desired: objects{server, ping, group(2)}, Allow: reconcile.Downtime, Replaces: []reconcile.ID{ping.ObjectID()}},
	}
}
