package paas

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// writeTimeout is what the vendor's Terraform provider gives a cluster.
const writeTimeout = 45 * time.Minute

type services struct {
	resource.Resource[reconcile.Object]
}

func spec(client api.Client) reconcile.KindSpec[reconcile.Object] {
	client.WriteTimeout = writeTimeout
	r := &services{resource.Resource[reconcile.Object]{Client: client, Prototype: Service{}, Collection: "/objects/paas/services", Lingers: true, Check: check}}
	r.Finish = r.finish
	spec := r.Spec()
	spec.Create, spec.Update, spec.Resolve, spec.Prepare = r.create, r.update, r.resolve, r.prepare
	spec.Align, spec.Effect, spec.DeleteRisk, spec.InUsedBy = align, effect, vendorkit.LosesData, true
	return spec
}

func (r *services) finish(ctx context.Context, from api.Source, found *reconcile.Found[reconcile.Object]) error {
	all, err := readCatalog(ctx, r.Client, from.Reading)
	if err != nil {
		return err
	}
	s := found.Object.(Service)
	t := all.find(s.TemplateUUID)
	s.Flavour, s.Release, s.Version, s.PerformanceClass = t.Flavour, t.Release, t.Version, t.PerformanceClass
	for _, next := range all.upgradesOf(t) {
		s.Upgrades = append(s.Upgrades, Upgrade{Release: next.Release, PerformanceClass: next.PerformanceClass})
	}
	for _, name := range slices.Sorted(maps.Keys(t.parameters)) {
		if t.parameters[name].immutable {
			s.FixedParameters = append(s.FixedParameters, name)
		}
	}
	s.Parameters, s.SecretParameters = map[string]*string{}, map[string]*string{}
	for name, value := range codec.ObjectAt(from.Object, "parameters") {
		switch {
		case value == nil || name == poolsParameter:
		case isSecret(name):
			s.SecretParameters[name] = new(textOf(value))
		default:
			s.Parameters[name] = new(textOf(value))
		}
	}
	for _, limit := range codec.ObjectsAt(from.Object, "resource_limits") {
		if limitsCores(limit) {
			s.MaxCores, _ = strconv.Atoi(codec.TextAt(limit, "limit")) // anything else is no limit
		}
	}
	s.Endpoints = endpoints(codec.ObjectAt(from.Object, "listen_ports"))
	found.Object, found.Native = s, from.Object
	return nil
}

func limitsCores(limit codec.Object) bool { return limit["resource"] == "cores" }

func endpoints(byHost codec.Object) (all []Endpoint) {
	for _, host := range slices.Sorted(maps.Keys(byHost)) {
		ports := codec.ObjectAt(byHost, host)
		for _, name := range slices.Sorted(maps.Keys(ports)) {
			if port, err := strconv.Atoi(codec.TextAt(ports, name)); err == nil {
				all = append(all, Endpoint{Name: name, Host: host, Port: port})
			}
		}
	}
	return all
}

// resolve checks the parameters, and spells them as they are read back.
func (r *services) resolve(ctx context.Context, request reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
	s := request.Object.(Service)
	if len(s.allParameters()) == 0 {
		return s, nil
	}
	all, err := readCatalog(ctx, r.Client, request.Reading)
	matches := all.where(func(t template) bool { return t.fits(s) })
	if len(matches) == 0 {
		return s, err // only a create or an upgrade needs the template, and says so
	}
	var found vendorkit.Faults
	for _, parameters := range []map[string]*string{s.Parameters, s.SecretParameters} {
		for _, name := range slices.Sorted(maps.Keys(parameters)) {
			if parameters[name] == nil {
				continue
			}
			// A service that is not at the latest version may have parameters that this has lost.
			knowing := append(matches.where(func(t template) bool { return t.parameters[name] != parameter{} }), matches[0])
			value, err := knowing[0].value(name, *parameters[name])
			if found = append(found, err); err == nil {
				parameters[name] = new(textOf(value))
			}
		}
	}
	return s, found.Err()
}

func (r *services) prepare(ctx context.Context, request reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
	_, _, err := r.creation(ctx, request.Reading, request.Object.(Service))
	return request.Object, err
}

// creation gives the template and the parameters of a new service.
func (r *services) creation(ctx context.Context, reading *reconcile.Reading, s Service) (template, codec.Object, error) {
	all, err := readCatalog(ctx, r.Client, reading)
	if err != nil {
		return template{}, nil, err
	}
	t, err := all.choose(s)
	if err != nil {
		return t, nil, err
	}
	parameters, err := t.parametersAfter(nil, Service{}, s)
	found := vendorkit.Faults{err}
	for _, name := range slices.Sorted(maps.Keys(t.parameters)) {
		missing := err == nil && t.parameters[name].required && parameters[name] == nil
		found.When(missing && name == poolsParameter, "node_pools", "a cluster needs one")
		found.When(missing && name != poolsParameter, "parameters", "%q is required", name)
	}
	return t, parameters, found.Err()
}

// parametersAfter lays what differs between two services over the stored
// parameters. All are sent, since a write may replace the whole set.
func (t template) parametersAfter(stored codec.Object, from, to Service) (codec.Object, error) {
	parameters, before, after := codec.Object{}, from.allParameters(), to.allParameters()
	maps.Copy(parameters, stored)
	maps.DeleteFunc(parameters, func(name string, _ any) bool { return before[name] != nil && after[name] == nil })
	for name, text := range after {
		if text == nil || before[name] != nil && *before[name] == *text {
			continue
		}
		value, err := t.value(name, *text)
		if err != nil {
			return nil, err
		}
		parameters[name] = value
	}
	if len(to.NodePools) == 0 {
		return parameters, nil
	}
	var pools []codec.Object
	for _, pool := range to.NodePools {
		merged := codec.Object{}
		for _, old := range codec.ObjectsAt(stored, poolsParameter) {
			if old["name"] == pool.Name {
				maps.Copy(merged, old)
			}
		}
		maps.Copy(merged, resource.Encode(pool))
		pools = append(pools, merged)
	}
	parameters[poolsParameter] = pools
	return parameters, nil
}

func limitsAfter(stored codec.Object, cores int) []codec.Object {
	limits := append([]codec.Object{}, slices.DeleteFunc(codec.ObjectsAt(stored, "resource_limits"), limitsCores)...)
	if cores > 0 {
		limits = append(limits, codec.Object{"resource": "cores", "limit": cores})
	}
	return limits
}

// adding gives the resource with more keys in the body of its write.
func (r *services) adding(more codec.Object) resource.Resource[reconcile.Object] {
	shaped := r.Resource
	shaped.Shape = func(_ context.Context, _ reconcile.Object, body codec.Object) error {
		maps.Copy(body, more)
		return nil
	}
	return shaped
}

func (r *services) create(ctx context.Context, request reconcile.CreateRequest[reconcile.Object]) error {
	s := request.Object.(Service)
	t, parameters, err := r.creation(ctx, nil, s)
	if err != nil {
		return err
	}
	more := codec.Object{"paas_service_template_uuid": t.UUID, "parameters": parameters}
	if s.MaxCores > 0 {
		more["resource_limits"] = limitsAfter(nil, s.MaxCores)
	}
	_, err = r.adding(more).Create(ctx, request)
	return err
}

func (r *services) update(ctx context.Context, request reconcile.UpdateRequest[reconcile.Object]) error {
	from, to := request.Current.(Service), request.Desired.(Service)
	stored, _ := request.Native.(codec.Object)
	all, err := readCatalog(ctx, r.Client, nil)
	if err != nil {
		return err
	}
	t, more := all.find(from.TemplateUUID), codec.Object{}
	if request.Changed("release", "performance_class") {
		if t, err = all.upgradesOf(t).choose(to); err != nil {
			return err
		}
		more["service_template_uuid"] = t.UUID
	}
	if request.Changed("parameters", "secret_parameters", "node_pools") {
		if more["parameters"], err = t.parametersAfter(codec.ObjectAt(stored, "parameters"), from, to); err != nil {
			return err
		}
	}
	if request.Changed("max_core_count") {
		more["resource_limits"] = limitsAfter(stored, to.MaxCores)
	}
	return r.adding(more).Update(ctx, request)
}
