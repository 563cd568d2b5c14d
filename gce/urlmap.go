package gce

import (
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// URLMap routes requests by host and path. The map, each path matcher and each
// rule has exactly one destination: a service, a redirect, or weighted services.
// Wherever it takes a backend service, it also takes a backend bucket.
type URLMap struct {
	_                  [0]func()
	Name               string        `json:"name,omitempty" trueup:"key"`
	Region             string        `json:"region,omitempty" trueup:"key"`
	Description        *string       `json:"description,omitempty"`
	DefaultService     Ref           `json:"defaultService,omitempty" trueup:"ref=backendService" gce:"to=backendBuckets,local"`
	DefaultURLRedirect *Redirect     `json:"defaultUrlRedirect,omitempty" trueup:"always"`
	DefaultRouteAction RouteAction   `json:"defaultRouteAction,omitzero"`
	HostRules          []HostRule    `json:"hostRules,omitempty"`
	PathMatchers       []PathMatcher `json:"pathMatchers,omitempty"`
	// Tests must all pass, or Google refuses the change.
	Tests []URLMapTest `json:"tests,omitempty"`
}

// HostRule hands the requests for some hosts to the path matcher that it names.
type HostRule struct {
	_           [0]func()
	Hosts       []string `json:"hosts,omitempty" trueup:"required" gce:"pair"`
	PathMatcher string   `json:"pathMatcher,omitempty" trueup:"required"`
	Description string   `json:"description,omitempty"`
}

// PathMatcher routes by PathRules or by RouteRules.
type PathMatcher struct {
	_                  [0]func()
	Name               string      `json:"name,omitempty" trueup:"key,required"`
	Description        *string     `json:"description,omitempty"`
	DefaultService     Ref         `json:"defaultService,omitempty" trueup:"ref=backendService" gce:"to=backendBuckets,local"`
	DefaultURLRedirect *Redirect   `json:"defaultUrlRedirect,omitempty" trueup:"always"`
	DefaultRouteAction RouteAction `json:"defaultRouteAction,omitzero"`
	PathRules          []PathRule  `json:"pathRules,omitempty"`
	RouteRules         []RouteRule `json:"routeRules,omitempty"`
}

// PathRule routes some paths. The longest match wins, so rules have no order.
type PathRule struct {
	_ [0]func()
	// Paths start with "/", and may end in "/*".
	Paths       []string    `json:"paths,omitempty" trueup:"required" gce:"pair"`
	Service     Ref         `json:"service,omitempty" trueup:"ref=backendService" gce:"to=backendBuckets,local"`
	URLRedirect *Redirect   `json:"urlRedirect,omitempty" trueup:"always"`
	RouteAction RouteAction `json:"routeAction,omitzero"`
}

// RouteRule routes the requests that any of its MatchRules match.
type RouteRule struct {
	_ [0]func()
	// Priority orders the rules, from 0.
	Priority    int         `json:"priority,omitempty" trueup:"key"`
	Description *string     `json:"description,omitempty"`
	MatchRules  []MatchRule `json:"matchRules,omitempty"`
	Service     Ref         `json:"service,omitempty" trueup:"ref=backendService" gce:"to=backendBuckets,local"`
	URLRedirect *Redirect   `json:"urlRedirect,omitempty" trueup:"always"`
	RouteAction RouteAction `json:"routeAction,omitzero"`
}

// MatchRule matches a request that meets all of it.
type MatchRule struct {
	_                     [0]func()
	PrefixMatch           string        `json:"prefixMatch,omitempty"`
	FullPathMatch         string        `json:"fullPathMatch,omitempty"`
	RegexMatch            string        `json:"regexMatch,omitempty"`
	PathTemplateMatch     string        `json:"pathTemplateMatch,omitempty"`
	IgnoreCase            *bool         `json:"ignoreCase,omitempty"`
	HeaderMatches         []HeaderMatch `json:"headerMatches,omitempty"`
	QueryParameterMatches []QueryMatch  `json:"queryParameterMatches,omitempty"`
}

// HeaderMatch tests one header of a request.
type HeaderMatch struct {
	_            [0]func()
	HeaderName   string `json:"headerName,omitempty" trueup:"required"`
	ExactMatch   string `json:"exactMatch,omitempty"`
	PrefixMatch  string `json:"prefixMatch,omitempty"`
	SuffixMatch  string `json:"suffixMatch,omitempty"`
	RegexMatch   string `json:"regexMatch,omitempty"`
	PresentMatch *bool  `json:"presentMatch,omitempty"`
	InvertMatch  *bool  `json:"invertMatch,omitempty"`
}

// QueryMatch tests one query parameter of a request.
type QueryMatch struct {
	_            [0]func()
	Name         string `json:"name,omitempty" trueup:"required"`
	ExactMatch   string `json:"exactMatch,omitempty"`
	RegexMatch   string `json:"regexMatch,omitempty"`
	PresentMatch *bool  `json:"presentMatch,omitempty"`
}

// Redirect answers with a redirect. What is left out of it stays as in the request.
type Redirect struct {
	_                    [0]func()
	HostRedirect         string       `json:"hostRedirect,omitempty" trueup:"always"`
	PathRedirect         string       `json:"pathRedirect,omitempty" trueup:"always"`
	PrefixRedirect       string       `json:"prefixRedirect,omitempty" trueup:"always"`
	HTTPSRedirect        bool         `json:"httpsRedirect,omitempty" trueup:"always"`
	StripQuery           bool         `json:"stripQuery,omitempty" trueup:"always"`
	RedirectResponseCode RedirectCode `json:"redirectResponseCode,omitempty"`
}

// RouteAction splits, rewrites or bounds the requests on their way to a service.
type RouteAction struct {
	_                       [0]func()
	WeightedBackendServices []WeightedService `json:"weightedBackendServices,omitempty"`
	URLRewrite              *URLRewrite       `json:"urlRewrite,omitempty" trueup:"always"`
	Timeout                 time.Duration     `json:"timeout,omitempty" gce:"object"`
}

// WeightedService takes its share of the requests.
type WeightedService struct {
	_              [0]func()
	BackendService Ref  `json:"backendService,omitempty" trueup:"key,required,ref=backendService" gce:"local"`
	Weight         *int `json:"weight,omitempty" trueup:"required" gce:"range=0-1000"`
}

// URLRewrite changes a request before a service gets it.
type URLRewrite struct {
	_                   [0]func()
	HostRewrite         string `json:"hostRewrite,omitempty" trueup:"always"`
	PathPrefixRewrite   string `json:"pathPrefixRewrite,omitempty" trueup:"always"`
	PathTemplateRewrite string `json:"pathTemplateRewrite,omitempty" trueup:"always"`
}

// URLMapTest says which service a request must reach.
type URLMapTest struct {
	_           [0]func()
	Host        string `json:"host,omitempty" trueup:"required" gce:"pair"`
	Path        string `json:"path,omitempty" trueup:"required" gce:"pair"`
	Service     Ref    `json:"service,omitempty" trueup:"ref=backendService" gce:"to=backendBuckets,local"`
	Description string `json:"description,omitempty"`
}

// ObjectID implements [reconcile.Object].
func (m URLMap) ObjectID() reconcile.ID { return urlMaps.ID(m.Region, m.Name) }

func urlMapKind() resource.Kind {
	return resource.Kind{
		Object: URLMap{}, Collection: urlMaps,
		Rules: resource.Rules[URLMap]{
			Canonical: canonicalURLMap,
			Validate:  validateURLMap,
			Fill:      func(s *resource.Sighting, _ *URLMap) { s.Uses, _ = s.SortUsers(mirrors(s.Reply)) },
		}.Erase(),
	}
}

// mirrors finds the services that get copies of requests, which is not modelled.
func mirrors(d doc) (links []string) {
	if mirror := codec.TextAt(codec.ObjectAt(d, "requestMirrorPolicy"), "backendService"); mirror != "" {
		links = append(links, mirror)
	}
	for key := range d {
		for _, inner := range append(codec.ObjectsAt(d, key), codec.ObjectAt(d, key)) {
			links = append(links, mirrors(inner)...)
		}
	}
	slices.Sort(links)
	return links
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
		f.AddIf(resource.Count(d.service != "", d.redirect != nil, len(d.action.WeightedBackendServices) > 0) != 1,
			d.field, "needs exactly one of a service, a redirect and weighted services")
	}
	matchers := map[string]bool{}
	for _, matcher := range m.PathMatchers {
		matchers[matcher.Name] = true
		f.CheckNames("pathMatchers.Name", matcher.Name)
		f.AddIf(len(matcher.PathRules) > 0 && len(matcher.RouteRules) > 0, "pathMatchers", "%q has both pathRules and routeRules", matcher.Name)
		seen := map[string]bool{}
		for _, rule := range matcher.PathRules {
			for _, path := range rule.Paths {
				f.AddIf(!strings.HasPrefix(path, "/") || strings.ContainsAny(strings.TrimSuffix(path, "/*"), "*?#"),
					"pathMatchers.pathRules.paths", "%q must start with /, with no ? or #, and * only in a final /*", path)
				f.AddIf(seen[path], "pathMatchers.pathRules.paths", "%q is in two rules", path)
				seen[path] = true
			}
		}
	}
	seen := map[string]bool{}
	for _, rule := range m.HostRules {
		f.AddIf(rule.PathMatcher != "" && !matchers[rule.PathMatcher], "hostRules.pathMatcher", "the map has no path matcher %q", rule.PathMatcher)
		for _, host := range rule.Hosts {
			f.AddIf(seen[host], "hostRules.hosts", "%q is in two rules", host)
			seen[host] = true
		}
	}
	return f.Err()
}
