package hardware

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/ns"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/restclient"
	"github.com/trueup/trueup/transport"
)

func netScalerSample(name, text string) reconcile.Object {
	return netscaler.LBVServer{Name: name, ServiceType: "HTTP", Comment: &text}
}

func netScalerClock(ctx context.Context, s *sandbox) (time.Time, error) {
	var reply struct {
		NSConfig struct{ SystemTime json.Number }
	}
	if err := s.client.Do(ctx, http.MethodGet, "nsconfig", nil, &reply); err != nil {
		return time.Time{}, err
	}
	seconds, err := reply.NSConfig.SystemTime.Int64()
	if err != nil {
		return time.Time{}, needs("an appliance that gives its systemtime in nsconfig")
	}
	return time.Unix(seconds, 0), nil
}

func netScalerPairing() *pairing {
	return &pairing{
		configured: func() error {
			if len(netscaler.ConfigFromEnv().URLs) != 2 {
				return needs("an HA pair, with both addresses in NS_URL")
			}
			return nil
		},
		connect: func(unit int, adjust func(*transport.Options)) (client, error) {
			config := netscaler.ConfigFromEnv()
			config.URL, config.URLs = config.URLs[unit], nil
			return connectNetScalerWith(config, adjust)
		},
		isActive: func(ctx context.Context, c client) (bool, error) {
			type node struct {
				ID    json.Number
				State string
			}
			var reply struct{ HANode []node }
			err := c.Do(ctx, http.MethodGet, "hanode", nil, &reply)
			return slices.ContainsFunc(reply.HANode, func(n node) bool { return n.ID == "0" && strings.EqualFold(n.State, "Primary") }), err
		},
	}
}

// withSSL does not enable the feature, since that cannot be undone.
func withSSL(p probe) probe {
	try := p.try
	p.try = func(ctx context.Context, s *sandbox) error {
		if err := getting(netscaler.Feature{Name: netscaler.FeatureSSL}).do(ctx, s.client); errors.Is(err, reconcile.ErrNotFound) {
			return needs("the SSL feature to be enabled")
		} else if err != nil {
			return err
		}
		return try(ctx, s)
	}
	return p
}

func netScalerInUse(prefix string) []probe {
	name := prefix + "a"
	// The request is our own, so that no check of the client's comes before the appliance's.
	refused := func(what, query string, used reconcile.Object, users ...reconcile.Object) probe {
		id := used.ObjectID()
		return answers(what+" in use is not deleted, with a code that means in use", append(objects{used}, users...), call{id, func(ctx context.Context, target reconcile.Target) error {
			return target.(client).Do(ctx, http.MethodDelete, id.Kind+"/"+id.Key+query, nil, nil)
		}}, reconcile.ErrInUse)
	}
	action := netscaler.ResponderAction{Name: prefix + "action", Type: "redirect", Target: `"/"`}
	policy := netscaler.ResponderPolicy{Name: prefix + "policy", Rule: "true", Action: action.Name}
	pair := testcert.SelfSigned("example.com")
	return []probe{
		refused("a monitor", "?args=type:TCP", netscaler.LBMonitor{Name: name, Type: "TCP"},
			netscaler.ServiceGroup{Name: prefix + "group", ServiceType: "HTTP", Monitors: []netscaler.MonitorBinding{{Name: name}}}),
		withSSL(removingUploads(refused("a certificate", "", netscaler.SSLCertKey{Name: name, Cert: pair.Cert, Key: pair.Key},
			netscaler.LBVServer{Name: name, ServiceType: "SSL", Certificates: []netscaler.CertificateBinding{{Name: name}}}))),
		refused("a policy", "", policy, action,
			netscaler.LBVServer{Name: name, ServiceType: "HTTP", ResponderPolicies: []netscaler.ResponderPolicyBinding{{Name: policy.Name, Priority: 10}}}),
		refused("an action", "", action, policy),
		refused("a profile", "", ns.TCPProfile{Name: prefix + "profile"}, netscaler.LBVServer{Name: name, ServiceType: "HTTP", TCPProfileName: new(prefix + "profile")}),
	}
}

// removingUploads is for a probe that installs a certificate. The client removes its
// files only after a save, which this run never makes.
func removingUploads(p probe) probe {
	try := p.try
	p.try = func(ctx context.Context, s *sandbox) error {
		outcome := try(ctx, s)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sweepTimeout)
		defer cancel()
		certificate, err := reconcile.NewCollection[netscaler.SSLCertKey](s.client).Get(ctx, netscaler.SSLCertKey{Name: s.prefix + "a"})
		if err != nil || s.sweep(ctx) != nil {
			return outcome
		}
		for _, file := range []string{certificate.CertFile, certificate.KeyFile} {
			err := s.client.Do(ctx, http.MethodDelete, "systemfile/"+url.PathEscape(path.Base(file))+"?args=filelocation:"+restclient.Escape("/nsconfig/ssl"), nil, nil)
			if !errors.Is(err, reconcile.ErrNotFound) {
				outcome = errors.Join(outcome, err)
			}
		}
		return outcome
	}
	return p
}

func netScalerCiphers(prefix string) []probe {
	return []probe{withSSL(probe{assumption: "a new SSL vserver has the cipher group DEFAULT and the four NIST curves", try: func(ctx context.Context, s *sandbox) error {
		name := prefix + "a"
		if err := s.converge(ctx, objects{netscaler.LBVServer{Name: name, ServiceType: "SSL"}}); err != nil {
			return err
		}
		var reply struct {
			Settings []struct{ SSLProfile string }   `json:"sslvserver"`
			Ciphers  []struct{ CipherName string }   `json:"sslvserver_sslciphersuite_binding"`
			Curves   []struct{ ECCCurveName string } `json:"sslvserver_ecccurve_binding"`
		}
		for _, resource := range []string{"sslvserver", "sslvserver_sslciphersuite_binding", "sslvserver_ecccurve_binding"} {
			if err := s.client.Do(ctx, http.MethodGet, resource+"/"+name, nil, &reply); err != nil {
				return err
			}
			if len(reply.Settings) > 0 && reply.Settings[0].SSLProfile != "" {
				return needs("an appliance on which the default SSL profile is not enabled")
			}
		}
		var bound []string
		for _, cipher := range reply.Ciphers {
			bound = append(bound, cipher.CipherName)
		}
		for _, curve := range reply.Curves {
			bound = append(bound, curve.ECCCurveName)
		}
		if slices.Sort(bound); !slices.Equal(bound, []string{"DEFAULT", "P_224", "P_256", "P_384", "P_521"}) {
			return fmt.Errorf("it has %v", bound)
		}
		return nil
	}})}
}

func netScalerPool(prefix string) (netscaler.Server, netscaler.ServiceGroup) {
	server := netscaler.Server{Name: prefix + "a", IPAddress: "192.0.2.201"}
	return server, netscaler.ServiceGroup{Name: prefix + "group", ServiceType: "HTTP", Members: []netscaler.Member{{Server: server.Name, Port: 80}}}
}

func netScalerTraffic(prefix string) []probe {
	server, group := netScalerPool(prefix)
	return []probe{drainProbe(), statistics(server, group)}
}

func netScalerRenames(prefix string) []probe {
	application := func(suffix string) objects {
		server, group := netScalerPool(prefix + suffix)
		backup := netscaler.LBVServer{Name: prefix + suffix + "backup", ServiceType: "HTTP", ServiceGroups: []netscaler.ServiceGroupBinding{{Name: group.Name}}}
		return objects{server, group, backup, netscaler.LBVServer{Name: prefix + "front", ServiceType: "HTTP", BackupVServer: backup.Name}}
	}
	return []probe{{assumption: "a renamed server, group and backup vserver keep their members, bindings and referrers", try: func(ctx context.Context, s *sandbox) error {
		before, after := application("old"), application("new")
		if err := s.converge(ctx, before); err != nil {
			return err
		}
		for i := range 3 {
			after[i] = reconcile.RenamedFrom(after[i], before[i].ObjectID().Key)
		}
		return s.converge(ctx, after)
	}}}
}

func netScalerDefaults(prefix string) []probe {
	server, group := netScalerPool(prefix)
	return []probe{
		atDefaults("a server, a group and its member start at their defaults", server, group),
		atDefaults("a vserver, a service and a monitor start at their defaults", server,
			netscaler.LBVServer{Name: prefix + "front", ServiceType: "HTTP"}, netscaler.LBMonitor{Name: prefix + "check", Type: "HTTP"},
			netscaler.Service{Name: prefix + "service", ServiceType: "HTTP", ServerName: server.Name, Port: 80}),
	}
}

func netScalerFilters(prefix string) []probe {
	given := objects{netScalerSample(prefix+"a", ""), netScalerSample(prefix+"b", "")}
	matching := func(field, pattern string) string {
		return fmt.Sprintf("lbvserver?filter=%s:%s", field, restclient.Escape("/"+pattern+"/"))
	}
	return []probe{
		filters("a pattern on comments finds an owner's marks", given, matching("comment", `trueup.*\W`+ownerOf(prefix)+`\W`), "lbvserver", 2),
		filters("a pattern on names can ignore letter case", given, matching("name", "(?i)^("+prefix+"A|"+prefix+"C)$"), "lbvserver", 1),
	}
}
