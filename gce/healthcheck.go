package gce

import (
	"cmp"
	"context"
	"maps"
	"strings"
	"time"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (h HealthCheck) ObjectID() reconcile.ID { return healthChecks.ID(h.Region, h.Name) }

func healthCheckKind() resource.Kind {
	return resource.Kind{
		Object: HealthCheck{}, Collection: healthChecks,
		Rules: resource.Rules[HealthCheck]{
			Canonical: canonicalHealthCheck,
			Validate:  validateHealthCheck,
			Fill: func(_ *resource.Fetched, h *HealthCheck) {
				for _, p := range h.probes() {
					if *p.port != 0 {
						*p.specification = cmp.Or(*p.specification, UseFixedPort)
					}
				}
			},
			Update: updateHealthCheck,
		}.Erase(),
	}
}

// probe is what the blocks of every type have in common.
type probe struct {
	protocol      HealthCheckType
	field, path   string
	port          *int
	specification *PortSpecification
}

// probes lists the blocks that h has.
func (h HealthCheck) probes() (all []probe) {
	addHTTP := func(protocol HealthCheckType, field string, p *HTTPProbe) {
		if p != nil {
			all = append(all, probe{protocol, field, p.RequestPath, &p.Port, &p.PortSpecification})
		}
	}
	addTCP := func(protocol HealthCheckType, field string, p *TCPProbe) {
		if p != nil {
			all = append(all, probe{protocol, field, "", &p.Port, &p.PortSpecification})
		}
	}
	addGRPC := func(protocol HealthCheckType, field string, p *GRPCProbe) {
		if p != nil {
			all = append(all, probe{protocol, field, "", &p.Port, &p.PortSpecification})
		}
	}
	addHTTP(CheckHTTP, "httpHealthCheck", h.HTTP)
	addHTTP(CheckHTTPS, "httpsHealthCheck", h.HTTPS)
	addHTTP(CheckHTTP2, "http2HealthCheck", h.HTTP2)
	addTCP(CheckTCP, "tcpHealthCheck", h.TCP)
	addTCP(CheckSSL, "sslHealthCheck", h.SSL)
	addGRPC(CheckGRPC, "grpcHealthCheck", h.GRPC)
	addGRPC(CheckGRPCWithTLS, "grpcTlsHealthCheck", h.GRPCTLS)
	return all
}

func canonicalHealthCheck(h HealthCheck) HealthCheck {
	if given := h.probes(); len(given) > 0 {
		h.Type = cmp.Or(h.Type, given[0].protocol)
		return h
	}
	switch h.Type {
	case CheckHTTP:
		h.HTTP = &HTTPProbe{}
	case CheckHTTPS:
		h.HTTPS = &HTTPProbe{}
	case CheckHTTP2:
		h.HTTP2 = &HTTPProbe{}
	case CheckTCP:
		h.TCP = &TCPProbe{}
	case CheckSSL:
		h.SSL = &TCPProbe{}
	case CheckGRPC:
		h.GRPC = &GRPCProbe{}
	case CheckGRPCWithTLS:
		h.GRPCTLS = &GRPCProbe{}
	}
	return h
}

func validateHealthCheck(h HealthCheck) error {
	var f resource.Faults
	checkTimings(&f, h.CheckInterval, h.Timeout)
	for _, p := range h.probes() {
		f.When(p.protocol != h.Type, p.field, "does not go with the type %s", h.Type)
		f.When(*p.port != 0 && *p.specification == UseServingPort, p.field+".port", "cannot be combined with %s", UseServingPort)
		f.When(p.path != "" && p.path[0] != '/', p.field+".requestPath", "must start with /")
	}
	return f.Err()
}

func checkTimings(f *resource.Faults, interval, timeout time.Duration) {
	f.When(interval != 0 && timeout > interval, "timeoutSec", "cannot be longer than checkIntervalSec")
}

func updateHealthCheck(ctx context.Context, c *resource.Change, _, desired HealthCheck) error {
	// A port and the serving port exclude each other: the one that is new wins.
	for _, p := range desired.probes() {
		switch {
		case *p.port == 0, *p.specification != UseServingPort:
		case c.Changed(p.field + ".portSpecification"):
			*p.port = 0
		default:
			*p.specification = UseFixedPort
		}
	}
	return patchWithTimings(ctx, c)
}

// patchWithTimings sends interval and time-out together, as they are checked together.
func patchWithTimings(ctx context.Context, c *resource.Change) error {
	edits := c.Edits()
	if c.Changed("checkIntervalSec", "timeoutSec") {
		maps.Copy(edits, api.Pick(c.Wanted(), "checkIntervalSec", "timeoutSec"))
	}
	return c.Patch(ctx, edits)
}

// ObjectID implements [reconcile.Object].
func (h HTTPHealthCheck) ObjectID() reconcile.ID { return httpHealthChecks.ID("", h.Name) }

func httpHealthCheckKind() resource.Kind {
	return resource.Kind{
		Object: HTTPHealthCheck{}, Collection: httpHealthChecks,
		Rules: resource.Rules[HTTPHealthCheck]{
			Validate: func(h HTTPHealthCheck) error {
				var f resource.Faults
				checkTimings(&f, h.CheckInterval, h.Timeout)
				f.When(h.RequestPath != "" && (h.RequestPath[0] != '/' || strings.Contains(h.RequestPath, "?")), "requestPath", "must start with / and have no query")
				return f.Err()
			},
			Update: func(ctx context.Context, c *resource.Change, _, _ HTTPHealthCheck) error {
				return patchWithTimings(ctx, c)
			},
		}.Erase(),
	}
}
