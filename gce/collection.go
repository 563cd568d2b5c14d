package gce

import (
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
)

type doc = api.Doc

const globalOrRegional = resource.InGlobal | resource.InRegion

var (
	networks           = resource.Collection{Kind: "network", Name: "networks", Levels: resource.InGlobal}
	subnetworks        = resource.Collection{Kind: "subnetwork", Name: "subnetworks", Levels: resource.InRegion}
	firewalls          = resource.Collection{Kind: "firewall", Name: "firewalls", Levels: resource.InGlobal}
	addresses          = resource.Collection{Kind: "address", Name: "addresses", Levels: globalOrRegional}
	instances          = resource.Collection{Kind: "instance", Name: "instances", Levels: resource.InZone}
	instanceGroups     = resource.Collection{Kind: "instanceGroup", Name: "instanceGroups", Levels: resource.InZone}
	httpHealthChecks   = resource.Collection{Kind: "httpHealthCheck", Name: "httpHealthChecks", Levels: resource.InGlobal}
	healthChecks       = resource.Collection{Kind: "healthCheck", Name: "healthChecks", Levels: globalOrRegional}
	targetPools        = resource.Collection{Kind: "targetPool", Name: "targetPools", Levels: resource.InRegion}
	backendServices    = resource.Collection{Kind: "backendService", Name: "backendServices", Levels: globalOrRegional}
	urlMaps            = resource.Collection{Kind: "urlMap", Name: "urlMaps", Levels: globalOrRegional}
	sslCertificates    = resource.Collection{Kind: "sslCertificate", Name: "sslCertificates", Levels: globalOrRegional}
	targetHTTPProxies  = resource.Collection{Kind: "targetHttpProxy", Name: "targetHttpProxies", Levels: globalOrRegional}
	targetHTTPSProxies = resource.Collection{Kind: "targetHttpsProxy", Name: "targetHttpsProxies", Levels: globalOrRegional}
	forwardingRules    = resource.Collection{Kind: "forwardingRule", Name: "forwardingRules", Levels: globalOrRegional}
)
