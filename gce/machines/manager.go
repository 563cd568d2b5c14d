package machines

import (
	"context"
	"net/url"
	"slices"
	"strconv"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

func managerKind() gce.Kind {
	k := InstanceGroupManager{}.kind()
	k.Object = resource.Rules[InstanceGroupManager]{
		DeleteRisk: vendorkit.LosesData[InstanceGroupManager],
		Makes:      "instanceGroups",
		Canonical:  canonicalManager,
		Validate:   validateManager,
		Align:      alignManager,
		Fill: func(_ *resource.Fetched, m *InstanceGroupManager) {
			if len(m.Versions) > 0 { // they overrule it
				m.InstanceTemplate = ""
			}
			m.AutoHealingPolicies = slices.DeleteFunc(m.AutoHealingPolicies, func(p InstanceGroupManagerAutoHealingPolicy) bool { return p.HealthCheck == "" })
		},
		Insert: func(ctx context.Context, c *resource.Change, m InstanceGroupManager, body api.Doc) error {
			api.OrDefault(body, "baseInstanceName", m.Name[:min(len(m.Name), 58)])
			api.OrDefault(body, "targetSize", 0)
			return c.Create(ctx, body)
		},
		Update: updateManager,
		Serving: func(m InstanceGroupManager) reconcile.Serving {
			return reconcile.Serving{Endpoint: m.TargetSize == nil || *m.TargetSize > 0}
		},
		Stats: func(ctx context.Context, reader resource.Reader, m InstanceGroupManager) ([]reconcile.Stats, error) {
			checks, checked, err := reader.GroupChecks(ctx, string(m.InstanceGroup))
			if !checked {
				return nil, err
			}
			return []reconcile.Stats{resource.Overall(checks)}, err
		},
	}.Object()
	return k
}

// canonicalManager gives a group either a template or versions, where Google shows both.
func canonicalManager(m InstanceGroupManager) InstanceGroupManager {
	for i, version := range m.Versions {
		if size := codec.ValueOf(version.TargetSize); size.Fixed == nil && size.Percent == nil {
			m.Versions[i].TargetSize = nil
		}
		if version.InstanceTemplate == m.InstanceTemplate {
			m.InstanceTemplate = ""
		}
	}
	if len(m.Versions) == 1 && m.InstanceTemplate == "" && m.Versions[0].Name == "" && m.Versions[0].TargetSize == nil {
		m.InstanceTemplate, m.Versions = m.Versions[0].InstanceTemplate, nil
	}
	return m
}

func validateManager(m InstanceGroupManager) error {
	var f resource.Faults
	f.When(resource.Count(m.InstanceTemplate != "", len(m.Versions) > 0) != 1, "instanceTemplate", "a group needs either an instanceTemplate or versions")
	unsized := 0
	for _, version := range m.Versions {
		unsized += resource.Count(version.TargetSize == nil)
		checkAmount(&f, "versions.targetSize", version.TargetSize)
	}
	f.When(len(m.Versions) > 0 && unsized != 1, "versions.targetSize", "exactly one version must leave it out")
	checkAmount(&f, "updatePolicy.maxSurge", codec.ValueOf(m.UpdatePolicy).MaxSurge)
	checkAmount(&f, "updatePolicy.maxUnavailable", codec.ValueOf(m.UpdatePolicy).MaxUnavailable)
	f.When(len(m.AutoHealingPolicies) > 1, "autoHealingPolicies", "at most one is allowed")
	f.When(m.Zone != "" && m.DistributionPolicy != nil, "distributionPolicy", "is for a regional group")
	for _, port := range m.NamedPorts {
		f.CheckNames("namedPorts.name", port.Name)
	}
	return f.Err()
}

func checkAmount(f *resource.Faults, field string, amount *FixedOrPercent) {
	f.When(amount != nil && amount.Fixed != nil && amount.Percent != nil, field, "fixed and percent exclude each other")
}

// alignManager keeps the name of the only version, since a new one would roll the VMs.
func alignManager(actual, desired InstanceGroupManager) InstanceGroupManager {
	if len(actual.Versions) == 1 && desired.InstanceTemplate != "" {
		desired.Versions = []InstanceGroupManagerVersion{{Name: actual.Versions[0].Name, InstanceTemplate: desired.InstanceTemplate}}
		desired.InstanceTemplate = ""
	}
	return desired
}

// updateManager sends the template and the update policy in one patch, so that the
// VMs roll once, and by the new policy. It resizes last, so new VMs need not roll.
func updateManager(ctx context.Context, c *resource.Change, _, desired InstanceGroupManager) error {
	edits, wanted := c.Edits(), c.Wanted()
	if delete(edits, "instanceTemplate"); c.Changed("instanceTemplate", "versions") {
		api.OrDefault(wanted, "versions", []any{api.Pick(wanted, "instanceTemplate")})
		edits["versions"] = wanted["versions"]
	}
	var s vendorkit.Steps
	s.AddIf(c.Changed("namedPorts"), func() error {
		return c.Sibling("instanceGroups", desired.Name).Call(ctx, "setNamedPorts", api.Doc{"namedPorts": codec.ObjectsAt(wanted, "namedPorts")})
	})
	s.Add(func() error { return c.Patch(ctx, edits) })
	s.AddIf(c.Changed("targetSize"), func() error {
		return c.CallWith(ctx, "resize", url.Values{"size": {strconv.Itoa(codec.ValueOf(desired.TargetSize))}}, nil)
	})
	return s.Run()
}
