package gcetest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
)

func TestRefusals(t *testing.T) {
	s := start(t, gcetest.Options{Polls: gcetest.AtOnce}, loadBalancer()...)
	before := s.Snapshot()
	for _, tt := range []struct {
		why, request string
		status       int
		problem      string
	}{
		{"name taken", check("hc"), 409, "alreadyExists"},
		{"bad name", check("Web"), 400, "invalid"},
		{"bad JSON", `POST global/networks {`, 400, "parseError"},
		{"unknown region", `GET regions/mars1/addresses`, 400, "invalid"},
		{"bare reference", `POST global/urlMaps {"name":"m","defaultService":"bs"}`, 400, "invalid"},
		{"missing reference", `POST global/urlMaps {"name":"m","defaultService":"global/backendServices/no"}`, 404, "notFound"},
		{"reference out of scope", `POST ` + region + `urlMaps {"name":"m","defaultService":"global/backendServices/bs"}`, 400, "invalid"},
		{"in use", `DELETE global/healthChecks/hc`, 400, "resourceInUseByAnotherResource"},
		{"network in use", `DELETE global/networks/net`, 200, "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE"},
		{"no fingerprint", `PATCH global/backendServices/bs {"timeoutSec":9}`, 400, "required"},
		{"stale fingerprint", `PATCH global/backendServices/bs {"fingerprint":"AAAAAAAAAAA="}`, 412, "conditionNotMet"},
		{"stale labels", `POST global/addresses/ip/setLabels {"labelFingerprint":"AAAAAAAAAAA="}`, 412, "conditionNotMet"},
		{"immutable", `PATCH global/backendServices/bs {"fingerprint":"$FP","loadBalancingScheme":"EXTERNAL_MANAGED"}`, 400, "invalid"},
		{"allow to deny", `PATCH global/firewalls/fw {"allowed":[],"denied":[{"IPProtocol":"tcp"}]}`, 400, "invalid"},
		{"two probe blocks", `PATCH global/healthChecks/hc {"type":"TCP","tcpHealthCheck":{}}`, 400, "invalid"},
		{"timeout above interval", `PATCH global/healthChecks/hc {"timeoutSec":6}`, 400, "invalid"},
		{"only backend drained", `PATCH global/backendServices/bs {"fingerprint":"$FP","backends":[{"group":"` + zone + `instanceGroups/ig","capacityScaler":0}]}`, 400, "invalid"},
		{"range shrinks", `POST ` + region + `subnetworks/sub/expandIpCidrRange {"ipCidrRange":"10.0.0.0/25"}`, 400, "invalid"},
		{"ranges overlap", `POST ` + region + `subnetworks {"name":"s","network":"global/networks/net","ipCidrRange":"10.1.0.0/16"}`, 400, "invalid"},
		{"range altered", `PATCH ` + region + `subnetworks/sub {"fingerprint":"$FP","secondaryIpRanges":[{"rangeName":"a","ipCidrRange":"10.2.0.0/24"}]}`, 400, "invalid"},
		{"VM is running", `POST ` + zone + `instances/vm/setMachineType {"machineType":"` + zone + `machineTypes/e2-small"}`, 200, "RESOURCE_NOT_READY"},
		{"member twice", members(zone+"instanceGroups/ig/addInstances", "spare", "vm"), 400, "memberAlreadyExists"},
		{"not in the pool", members(region+"targetPools/pool/removeInstance", "spare"), 400, "invalid"},
		{"no PATCH", `PATCH ` + region + `targetPools/pool {}`, 404, "notFound"},
		{"setUrlMap has no global/", `POST global/targetHttpProxies/proxy/setUrlMap {"urlMap":"global/urlMaps/map"}`, 404, "notFound"},
		{"port taken", `POST global/forwardingRules {"name":"r","IPAddress":"ip","portRange":"80","target":"global/targetHttpProxies/proxy"}`, 400, "invalid"},
		{"schemes differ", `POST global/forwardingRules {"name":"r","loadBalancingScheme":"EXTERNAL_MANAGED","portRange":"80","target":"global/targetHttpProxies/proxy"}`, 400, "invalid"},
		{"target of another type", `POST global/forwardingRules/rule/setTarget {"target":"global/targetTcpProxies/p"}`, 400, "invalid"},
		{"bad certificate", `POST global/sslCertificates {"name":"c","certificate":"x","privateKey":"y"}`, 400, "sslCertificateCouldNotParseCert"},
		{"zero requestId", `DELETE global/firewalls/fw?requestId=00000000-0000-0000-0000-000000000000`, 400, "invalid"},
		{"no aggregated firewalls", `GET aggregated/firewalls`, 404, "notFound"},
		{"page too long", `GET global/firewalls?maxResults=501`, 400, "invalid"},
		{"grammars mixed", `GET global/firewalls?filter=(name+eq+a)+(name=b)`, 400, "invalid"},
	} {
		got := s.send(tt.request)
		assert.Equal(t, tt.status, got.code, "%s: %s", tt.why, got.text)
		assert.Equal(t, tt.problem, got.problem(), "%s: %s", tt.why, got.text)
	}
	assert.Equal(t, before, s.Snapshot())
}

// outcome is what a request or, after it, a read must hold. "!" negates.
type outcome struct{ write, read, want string }

func (o outcome) holds(s sim) (bool, string) {
	var got reply
	for _, line := range []string{o.write, o.read} {
		if line != "" {
			got = s.send(line)
		}
	}
	want, negated := strings.CutPrefix(o.want, "!")
	return strings.Contains(got.text, want) != negated, got.text
}

func TestRespellingsAndCascades(t *testing.T) {
	for why, tt := range map[string]outcome{
		"project number":    {"", "GET global/backendServices/bs", link + "global/healthChecks/hc"},
		"host and version":  {"", "GET global/urlMaps/map", link + "global/backendServices/bs"},
		"capacity":          {"", "GET global/backendServices/bs", `"capacityScaler":1`},
		"usedBy":            {"", "GET global/backendServices/bs", `"reference":"` + link + "global/urlMaps/map"},
		"port range":        {"", "GET global/forwardingRules/rule", `"80-80"`},
		"address by name":   {"", "GET global/forwardingRules/rule", `"IPAddress":"34.`},
		"labels dropped":    {"", "GET global/addresses/ip", `"labelFingerprint":"42WmSpB8rSM="`},
		"protocol case":     {"", "GET global/firewalls/fw", `"tcp"`},
		"open to the world": {"", "GET global/firewalls/fw", `"0.0.0.0/0"`},
		"input only":        {"", "GET " + zone + "instances/vm", "!initializeParams"},
		"empty list":        {"", "GET global/sslCertificates", "!items"},
		"IPv6":              {`PATCH global/firewalls/fw {"sourceRanges":["fd20::/48"]}`, "GET global/firewalls/fw", "fd20:0:0:0:0:0:0:0/48"},
		"unknown field":     {`PATCH global/healthChecks/hc {"novel":{"a":1}}`, "GET global/healthChecks/hc", `"novel":{"a":1}`},
		"PUT resets":        {`PUT global/firewalls/fw {"allowed":[{"IPProtocol":"udp"}]}`, "GET global/firewalls/fw", "!targetTags"},
		"membership lost":   {"DELETE " + zone + "instances/vm", "GET " + zone + "instanceGroups/ig", `"size":0`},
		"disk goes with VM": {"DELETE " + zone + "instances/vm", "GET " + zone + "disks/vm", "notFound"},
		"stop frees the IP": {"POST " + zone + "instances/vm/stop", "GET " + zone + "instances/vm", "!natIP"},
		"field mask":        {"", "GET global/urlMaps?fields=items(name,kind),kind", `{"items":[{"kind":"compute#urlMap","name":"map"}],"kind":"compute#urlMapList"}`},
		"regexp filter":     {"", "GET global/firewalls?fields=items/name&filter=name+ne+default-(allow|deny).*", `[{"name":"fw"}]`},
		"comparison filter": {"", "GET global/firewalls?fields=items/name&filter=(priority<2000)+OR+(name=default-allow-ssh)", `[{"name":"default-allow-ssh"},{"name":"fw"}]`},
	} {
		ok, got := tt.holds(start(t, gcetest.Options{Polls: gcetest.AtOnce}, loadBalancer()...))
		assert.True(t, ok, "%s: want %s in %s", why, tt.want, got)
	}
}

func TestEachBehaviorChangesTheOutcome(t *testing.T) {
	type b = gcetest.Behavior
	const group, pool = zone + "instanceGroups/ig", region + "targetPools/pool"
	for behavior, tt := range map[*b]outcome{
		{LateErrors: true}:            {check("hc"), "", "RESOURCE_ALREADY_EXISTS"},
		{IgnoreImmutable: true}:       {`PATCH global/firewalls/fw {"direction":"EGRESS"}`, "", "!error"},
		{LoosePatch: true}:            {`PATCH global/forwardingRules/rule {"description":"new"}`, "GET global/forwardingRules/rule", `"new"`},
		{OptionalFingerprint: true}:   {`PATCH global/backendServices/bs {}`, "", "!error"},
		{NullKeepsLists: true}:        {`PATCH global/firewalls/fw {"targetTags":null}`, "GET global/firewalls/fw", "targetTags"},
		{LabelsAtInsert: true}:        {"", "GET global/addresses/ip", `"labels"`},
		{PoolRefusesDuplicate: true}:  {members(pool+"/addInstance", "vm"), "", "memberAlreadyExists"},
		{PoolRefusesMissing: true}:    {members(pool+"/addInstance", "no"), "", "notFound"},
		{PoolDropsDeleted: true}:      {"DELETE " + zone + "instances/vm", "GET " + pool, "!instances"},
		{GroupIgnoresNonMember: true}: {members(group+"/removeInstances", "spare"), "", "!error"},
		{GroupAppliesPartly: true}:    {members(group+"/addInstances", "no", "spare"), "GET " + group, `"size":2`},
		{EmptyGroupNotFound: true}:    {members(group+"/removeInstances", "vm"), "POST " + group + "/listInstances", "notFound"},
		{GuardGlobalAddress: true}:    {"DELETE global/addresses/ip", "", "resourceInUse"},
		{Respell: true}:               {`PATCH global/firewalls/fw {"allowed":[{"IPProtocol":"6","ports":["80-80"]}]}`, "GET global/firewalls/fw", `"tcp","ports":["80"]`},
		{OmitAllPorts: true}:          {`POST ` + region + `forwardingRules {"name":"r","target":"` + pool + `"}`, "GET " + region + "forwardingRules", "!1-65535"},
		{FillBackendDefaults: true}:   {"", "GET global/backendServices/bs", "maxUtilization"},
		{DescriptionLimit: 2}:         {`PATCH global/firewalls/fw {"description":"long"}`, "", "invalid"},
	} {
		for _, played := range []*b{{}, behavior} {
			ok, got := tt.holds(start(t, gcetest.Options{Polls: gcetest.AtOnce, Behavior: *played}, loadBalancer()...))
			require.Equal(t, played == behavior, ok, "%+v: %s", tt, got)
		}
	}
}
