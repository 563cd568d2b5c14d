package googleclient_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	compute "google.golang.org/api/compute/v1"
)

func TestTargetPoolBalancer(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, d driver) {
		checks, pools, rules := d.HttpHealthChecks, d.TargetPools, d.ForwardingRules
		check := d.create(checks.Insert(project, &compute.HttpHealthCheck{Name: "hc"}), checks.Delete(project, "hc"))
		d.do(checks.Update(project, "hc", &compute.HttpHealthCheck{Name: "hc", Port: 8080}))
		d.do(checks.Patch(project, "hc", &compute.HttpHealthCheck{RequestPath: "/up"}))
		got := read(d, checks.Get(project, "hc"))
		assert.Equal(t, []any{int64(8080), "/up"}, []any{got.Port, got.RequestPath})

		vm, gone := d.vm("vm"), "zones/"+zone+"/instances/gone"
		backup := d.create(pools.Insert(project, region, &compute.TargetPool{Name: "backup"}), pools.Delete(project, region, "backup"))
		link := d.create(pools.Insert(project, region, &compute.TargetPool{Name: "pool", Instances: []string{gone}, HealthChecks: []string{check}}), pools.Delete(project, region, "pool"))
		d.do(pools.AddInstance(project, region, "pool", &compute.TargetPoolsAddInstanceRequest{Instances: []*compute.InstanceReference{{Instance: vm}}}))
		d.do(pools.RemoveInstance(project, region, "pool", &compute.TargetPoolsRemoveInstanceRequest{Instances: []*compute.InstanceReference{{Instance: gone}}}))
		probes := []*compute.HealthCheckReference{{HealthCheck: check}}
		d.do(pools.RemoveHealthCheck(project, region, "pool", &compute.TargetPoolsRemoveHealthCheckRequest{HealthChecks: probes}))
		d.do(pools.AddHealthCheck(project, region, "pool", &compute.TargetPoolsAddHealthCheckRequest{HealthChecks: probes}))
		d.do(pools.SetBackup(project, region, "pool", &compute.TargetReference{Target: backup}).FailoverRatio(0.5))
		pool := read(d, pools.Get(project, region, "pool"))
		assert.Equal(t, []any{[]string{vm}, []string{check}, backup, 0.5}, []any{pool.Instances, pool.HealthChecks, pool.BackupPool, pool.FailoverRatio})

		d.create(rules.Insert(project, region, &compute.ForwardingRule{Name: "rule", PortRange: "80", Target: backup}), rules.Delete(project, region, "rule"))
		d.do(rules.SetTarget(project, region, "rule", &compute.TargetReference{Target: link}))
		d.do(rules.Patch(project, region, "rule", &compute.ForwardingRule{NetworkTier: "STANDARD"}))
		d.do(rules.SetLabels(project, region, "rule", &compute.RegionSetLabelsRequest{
			Labels: map[string]string{"a": "b"}, LabelFingerprint: read(d, rules.Get(project, region, "rule")).LabelFingerprint,
		}))
		rule := read(d, rules.List(project, region)).Items[0]
		assert.Equal(t, []string{link, "80-80", "STANDARD", "b"}, []string{rule.Target, rule.PortRange, rule.NetworkTier, rule.Labels["a"]})
	})
}

func httpCheck() *compute.HealthCheck {
	return &compute.HealthCheck{Name: "hc", Type: "HTTP", HttpHealthCheck: &compute.HTTPHealthCheck{}}
}

func (d driver) service(scheme, check string) *compute.BackendService {
	group := d.create(d.InstanceGroups.Insert(project, zone, &compute.InstanceGroup{Name: "ig"}), d.InstanceGroups.Delete(project, zone, "ig"))
	return &compute.BackendService{
		Name: "bs", LoadBalancingScheme: scheme, LocalityLbPolicy: "MAGLEV", HealthChecks: []string{check}, Backends: []*compute.Backend{{Group: group}},
	}
}

func routes(service, fingerprint string) *compute.UrlMap {
	return &compute.UrlMap{
		Fingerprint:  fingerprint,
		HostRules:    []*compute.HostRule{{Hosts: []string{"example.com"}, PathMatcher: "all"}},
		PathMatchers: []*compute.PathMatcher{{Name: "all", DefaultService: service, PathRules: []*compute.PathRule{{Paths: []string{"/api/*"}, Service: service}}}},
		Tests:        []*compute.UrlMapTest{{Host: "example.com", Path: "/api/v1", Service: service}},
	}
}

func TestGlobalBalancer(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, d driver) {
		checks, services, maps, certs := d.HealthChecks, d.BackendServices, d.UrlMaps, d.SslCertificates
		check := d.create(checks.Insert(project, httpCheck()), checks.Delete(project, "hc"))
		d.do(checks.Patch(project, "hc", &compute.HealthCheck{Type: "TCP", TcpHealthCheck: &compute.TCPHealthCheck{}, NullFields: []string{"HttpHealthCheck"}}))
		d.do(checks.Update(project, "hc", read(d, checks.Get(project, "hc"))))
		assert.EqualValues(t, 80, read(d, checks.List(project)).Items[0].TcpHealthCheck.Port)

		service := d.create(services.Insert(project, d.service("EXTERNAL_MANAGED", check)), services.Delete(project, "bs"))
		d.do(services.Update(project, "bs", read(d, services.Get(project, "bs"))))
		d.do(services.Patch(project, "bs", &compute.BackendService{TimeoutSec: 60, Fingerprint: read(d, services.Get(project, "bs")).Fingerprint}))
		d.do(services.SetSecurityPolicy(project, "bs", &compute.SecurityPolicyReference{SecurityPolicy: "global/securityPolicies/armor"}))
		got := read(d, services.List(project)).Items[0]
		assert.EqualValues(t, 60, got.TimeoutSec)
		assert.Contains(t, got.SecurityPolicy, "/armor")

		first := d.create(maps.Insert(project, &compute.UrlMap{Name: "first", DefaultService: service}), maps.Delete(project, "first"))
		urlMap := d.create(maps.Insert(project, &compute.UrlMap{Name: "map", DefaultService: service}), maps.Delete(project, "map"))
		d.do(maps.Patch(project, "map", routes(service, read(d, maps.Get(project, "map")).Fingerprint)))
		d.do(maps.Update(project, "map", read(d, maps.Get(project, "map"))))
		assert.Len(t, read(d, maps.List(project)).Items[1].PathMatchers, 1)

		plain := d.TargetHttpProxies
		d.create(plain.Insert(project, &compute.TargetHttpProxy{Name: "http", UrlMap: first}), plain.Delete(project, "http"))
		d.do(plain.SetUrlMap(project, "http", &compute.UrlMapReference{UrlMap: urlMap}))
		d.do(plain.Patch(project, "http", &compute.TargetHttpProxy{HttpKeepAliveTimeoutSec: 100, Fingerprint: read(d, plain.Get(project, "http")).Fingerprint}))
		assert.Equal(t, urlMap, read(d, plain.List(project)).Items[0].UrlMap)

		managed := d.create(certs.Insert(project, &compute.SslCertificate{
			Name: "managed", Type: "MANAGED", Managed: &compute.SslCertificateManagedSslCertificate{Domains: []string{"example.com"}},
		}), certs.Delete(project, "managed"))
		cert := d.create(certs.Insert(project, certificate(t, "own")), certs.Delete(project, "own"))
		assert.Equal(t, "PROVISIONING", read(d, certs.List(project)).Items[0].Managed.Status)
		own := read(d, certs.Get(project, "own"))
		assert.Equal(t, []any{"", "", []string{"example.com"}}, []any{own.PrivateKey, own.SelfManaged.PrivateKey, own.SubjectAlternativeNames})

		secure := d.TargetHttpsProxies
		proxy := d.create(secure.Insert(project, &compute.TargetHttpsProxy{Name: "https", UrlMap: first, SslCertificates: []string{managed}}), secure.Delete(project, "https"))
		d.do(secure.SetUrlMap(project, "https", &compute.UrlMapReference{UrlMap: urlMap}))
		d.do(secure.SetSslCertificates(project, "https", &compute.TargetHttpsProxiesSetSslCertificatesRequest{SslCertificates: []string{cert}}))
		d.do(secure.SetQuicOverride(project, "https", &compute.TargetHttpsProxiesSetQuicOverrideRequest{QuicOverride: "ENABLE"}))
		d.do(secure.SetSslPolicy(project, "https", &compute.SslPolicyReference{SslPolicy: "global/sslPolicies/modern"}))
		d.do(secure.SetCertificateMap(project, "https", &compute.TargetHttpsProxiesSetCertificateMapRequest{}))
		d.do(secure.Patch(project, "https", &compute.TargetHttpsProxy{HttpKeepAliveTimeoutSec: 100, Fingerprint: read(d, secure.Get(project, "https")).Fingerprint}))
		https := read(d, secure.List(project)).Items[0]
		assert.Equal(t, []any{urlMap, []string{cert}, "ENABLE", int64(100)}, []any{https.UrlMap, https.SslCertificates, https.QuicOverride, https.HttpKeepAliveTimeoutSec})

		addresses, rules := d.GlobalAddresses, d.GlobalForwardingRules
		ip := d.create(addresses.Insert(project, &compute.Address{Name: "ip"}), addresses.Delete(project, "ip"))
		rule := d.create(rules.Insert(project, &compute.ForwardingRule{
			Name: "rule", IPAddress: ip, PortRange: "443", Target: proxy, LoadBalancingScheme: "EXTERNAL_MANAGED",
		}), rules.Delete(project, "rule"))
		labels := &compute.GlobalSetLabelsRequest{Labels: map[string]string{"a": "b"}, LabelFingerprint: read(d, rules.Get(project, "rule")).LabelFingerprint}
		d.do(rules.SetLabels(project, "rule", labels))
		d.do(addresses.SetLabels(project, "ip", labels))
		d.do(rules.SetTarget(project, "rule", &compute.TargetReference{Target: proxy}))
		address := read(d, addresses.List(project)).Items[0]
		assert.Equal(t, []string{rule}, address.Users)
		assert.Equal(t, address.Address, read(d, rules.List(project)).Items[0].IPAddress)
	})
}

func TestRegionalBalancer(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, d driver) {
		checks, services, maps, certs := d.RegionHealthChecks, d.RegionBackendServices, d.RegionUrlMaps, d.RegionSslCertificates
		check := d.create(checks.Insert(project, region, httpCheck()), checks.Delete(project, region, "hc"))
		d.do(checks.Patch(project, region, "hc", &compute.HealthCheck{CheckIntervalSec: 10}))
		d.do(checks.Update(project, region, "hc", read(d, checks.Get(project, region, "hc"))))
		assert.EqualValues(t, 10, read(d, checks.List(project, region)).Items[0].CheckIntervalSec)

		service := d.create(services.Insert(project, region, d.service("INTERNAL_MANAGED", check)), services.Delete(project, region, "bs"))
		before := read(d, services.Get(project, region, "bs"))
		d.do(services.Patch(project, region, "bs", &compute.BackendService{LocalityLbPolicy: "ROUND_ROBIN", Fingerprint: before.Fingerprint}))
		d.do(services.Update(project, region, "bs", read(d, services.Get(project, region, "bs"))))
		after := read(d, services.List(project, region)).Items[0]
		assert.Equal(t, []any{before.Id, "ROUND_ROBIN"}, []any{after.Id, after.LocalityLbPolicy})

		first := d.create(maps.Insert(project, region, &compute.UrlMap{Name: "first", DefaultService: service}), maps.Delete(project, region, "first"))
		urlMap := d.create(maps.Insert(project, region, &compute.UrlMap{Name: "map", DefaultService: service}), maps.Delete(project, region, "map"))
		d.do(maps.Patch(project, region, "map", routes(service, read(d, maps.Get(project, region, "map")).Fingerprint)))
		d.do(maps.Update(project, region, "map", read(d, maps.Get(project, region, "map"))))
		assert.Len(t, read(d, maps.List(project, region)).Items[1].PathMatchers, 1)

		plain := d.RegionTargetHttpProxies
		d.create(plain.Insert(project, region, &compute.TargetHttpProxy{Name: "http", UrlMap: first}), plain.Delete(project, region, "http"))
		d.do(plain.SetUrlMap(project, region, "http", &compute.UrlMapReference{UrlMap: urlMap}))
		assert.Equal(t, urlMap, read(d, plain.Get(project, region, "http")).UrlMap)

		old := d.create(certs.Insert(project, region, certificate(t, "old")), certs.Delete(project, region, "old"))
		cert := d.create(certs.Insert(project, region, certificate(t, "new")), certs.Delete(project, region, "new"))
		assert.Len(t, read(d, certs.List(project, region)).Items, 2)

		secure := d.RegionTargetHttpsProxies
		proxy := d.create(secure.Insert(project, region, &compute.TargetHttpsProxy{Name: "https", UrlMap: first, SslCertificates: []string{old}}), secure.Delete(project, region, "https"))
		d.do(secure.SetUrlMap(project, region, "https", &compute.UrlMapReference{UrlMap: urlMap}))
		d.do(secure.SetSslCertificates(project, region, "https", &compute.RegionTargetHttpsProxiesSetSslCertificatesRequest{SslCertificates: []string{cert}}))
		d.do(secure.Patch(project, region, "https", &compute.TargetHttpsProxy{
			SslPolicy: "regions/" + region + "/sslPolicies/modern", Fingerprint: read(d, secure.Get(project, region, "https")).Fingerprint,
		}))
		assert.Equal(t, []string{cert}, read(d, secure.List(project, region)).Items[0].SslCertificates)

		d.create(d.ForwardingRules.Insert(project, region, &compute.ForwardingRule{
			Name: "rule", PortRange: "443", Target: proxy, LoadBalancingScheme: "INTERNAL_MANAGED",
		}), d.ForwardingRules.Delete(project, region, "rule"))
		assert.Contains(t, read(d, d.ForwardingRules.Get(project, region, "rule")).Subnetwork, "/subnetworks/default")
	})
}
