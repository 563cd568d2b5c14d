// Package gslb has the NetScaler kinds for global server load balancing.
// Give [Kinds] to netscaler.Config.
package gslb

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		switch kind.Object.(type) {
		case Site:
			kinds[i].UniqueKeys = resource.On(func(s Site) []string { return []string{"the GSLB site address " + s.SiteIPAddress} })
		case Service:
			kinds[i].Validate, kinds[i].UniqueKeys = resource.Checking(checkService), resource.On(serviceKeys)
			kinds[i].Serving = resource.On(func(s Service) reconcile.Serving {
				serving := resource.SendingTo("server", s.ServerName)
				serving.Endpoint = s.CNAMEEntry != ""
				return serving
			})
		case ServiceGroup:
			kinds[i].Serving = resource.On(groupServing)
		case VServer:
			kinds[i].Serving = resource.On(vserverServing)
			kinds[i].UniqueKeys = resource.On(vserverKeys)
			kinds[i].Validate = resource.Checking(func(v VServer, f *resource.Faults) {
				f.When(strings.EqualFold(codec.ValueOf(v.BackupVServer), v.Name), "backupvserver", "cannot be the virtual server itself")
			})
		}
	}
	return kinds
}

func checkService(s Service, f *resource.Faults) {
	if s.CNAMEEntry != "" {
		f.When(s.ServerName != "", "servername", "cannot be given with cnameentry")
		return
	}
	const reason = "is required, unless there is a cnameentry"
	f.When(s.ServerName == "", "servername", reason)
	f.When(s.ServiceType == "", "servicetype", reason)
	f.When(s.Port == nil, "port", reason)
}

func serviceKeys(s Service) []string {
	if s.ServerName == "" {
		return nil
	}
	return []string{fmt.Sprintf("the GSLB service on %s port %d of server %s", s.ServiceType, codec.ValueOf(s.Port), strings.ToLower(s.ServerName))}
}

// vserverKeys has each domain, since one virtual server answers for it with each type of record.
func vserverKeys(v VServer) []string {
	keys := []string{resource.SharedName("virtual server", v.Name)}
	for _, d := range v.Domains {
		keys = append(keys, fmt.Sprintf("the %s records of %s", cmp.Or(v.DNSRecordType, "A"), d.Name))
	}
	return keys
}

func groupServing(g ServiceGroup) (s reconcile.Serving) {
	for _, m := range g.Members {
		s.Backends = append(s.Backends, reconcile.Backend{
			Member: reconcile.EntryKey(m), ID: reconcile.ID{Kind: "server", Key: m.Name}, Disabled: m.State == netscaler.Disabled,
		})
	}
	return s
}

func vserverServing(v VServer) reconcile.Serving {
	s := resource.SendingTo("gslbvserver", codec.ValueOf(v.BackupVServer))
	for _, b := range v.GSLBServices {
		s.Backends = append(s.Backends, resource.SendingTo("gslbservice", b.Name).Backends...)
	}
	for _, b := range v.GSLBServiceGroups {
		s.Backends = append(s.Backends, resource.SendingTo("gslbservicegroup", b.Name).Backends...)
	}
	return s
}
