package gce

import (
	"strings"

	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (m URLMap) ObjectID() reconcile.ID { return urlMaps.ID(m.Region, m.Name) }

func urlMapKind() resource.Kind {
	return resource.Kind{
		Object: URLMap{}, Collection: urlMaps,
		Rules: resource.Rules[URLMap]{
			Canonical: canonicalURLMap,
			Validate:  validateURLMap,
			Align:     resource.KeepAdded[URLMap],
			Serving:   URLMap.serving,
		}.Erase(),
	}
}

// destination is where the map, a matcher or a rule sends a request.
type destination struct {
	field    string
	service  Ref
	redirect *Redirect
	action   RouteAction
}

func (m URLMap) destinations() []destination {
	all := []destination{{"defaultService", m.DefaultService, m.DefaultURLRedirect, m.DefaultRouteAction}}
	for _, matcher := range m.PathMatchers {
		all = append(all, destination{"pathMatchers.defaultService", matcher.DefaultService, matcher.DefaultURLRedirect, matcher.DefaultRouteAction})
		for _, rule := range matcher.PathRules {
			all = append(all, destination{"pathMatchers.pathRules.service", rule.Service, rule.URLRedirect, rule.RouteAction})
		}
		for _, rule := range matcher.RouteRules {
			all = append(all, destination{"pathMatchers.routeRules.service", rule.Service, rule.URLRedirect, rule.RouteAction})
		}
	}
	return all
}

func (m URLMap) serving() reconcile.Serving {
	var services []Ref
	redirects := false
	for _, d := range m.destinations() {
		services, redirects = append(services, d.service), redirects || d.redirect != nil
		for _, weighted := range d.action.WeightedBackendServices {
			if codec.ValueOf(weighted.Weight) > 0 {
				services = append(services, weighted.BackendService)
			}
		}
	}
	s := resource.SendsTo(services...)
	s.Endpoint = redirects
	return s
}

// canonicalURLMap spells out the default code of a redirect, since a path rule is
// compared whole.
func canonicalURLMap(m URLMap) URLMap {
	for _, d := range m.destinations() {
		if d.redirect != nil && d.redirect.RedirectResponseCode == "" {
			d.redirect.RedirectResponseCode = RedirectMovedPermanently
		}
	}
	return m
}

func validateURLMap(m URLMap) error {
	var f resource.Faults
	for _, d := range m.destinations() {
		f.When(resource.Count(d.service != "", d.redirect != nil, len(d.action.WeightedBackendServices) > 0) != 1,
			d.field, "needs exactly one of a service, a redirect and weighted services")
	}
	matchers := map[string]bool{}
	for _, matcher := range m.PathMatchers {
		matchers[matcher.Name] = true
		f.CheckNames("pathMatchers.Name", matcher.Name)
		f.When(len(matcher.PathRules) > 0 && len(matcher.RouteRules) > 0, "pathMatchers", "%q has both pathRules and routeRules", matcher.Name)
		seen := map[string]bool{}
		for _, rule := range matcher.PathRules {
			for _, path := range rule.Paths {
				f.When(!strings.HasPrefix(path, "/") || strings.ContainsAny(strings.TrimSuffix(path, "/*"), "*?#"),
					"pathMatchers.pathRules.paths", "%q must start with /, with no ? or #, and * only in a final /*", path)
				f.When(seen[path], "pathMatchers.pathRules.paths", "%q is in two rules", path)
				seen[path] = true
			}
		}
	}
	seen := map[string]bool{}
	for _, rule := range m.HostRules {
		f.When(rule.PathMatcher != "" && !matchers[rule.PathMatcher], "hostRules.pathMatcher", "the map has no path matcher %q", rule.PathMatcher)
		for _, host := range rule.Hosts {
			f.When(seen[host], "hostRules.hosts", "%q is in two rules", host)
			seen[host] = true
		}
	}
	return f.Err()
}
