package gce

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (s BackendService) ObjectID() reconcile.ID { return backendServices.ID(s.Region, s.Name) }

func backendServiceKind() resource.Kind {
	return resource.Kind{
		Object: BackendService{}, Collection: backendServices,
		Rules: resource.Rules[BackendService]{
			Canonical: func(s BackendService) BackendService {
				if secret := codec.ValueOf(s.IAP).OAuth2ClientSecret; secret != "" {
					s.IAP.OAuth2ClientSecretSHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte(secret)))
				}
				return s
			},
			Validate: validateBackendService,
			Align:    alignLocalityPolicy,
			Effect: func(c reconcile.FieldChange[BackendService]) reconcile.Effect {
				return schemeEffect(c.Old.Region, c.Old.MigrationState, c.Old.LoadBalancingScheme, c.New.LoadBalancingScheme)
			},
			Fill: func(s *resource.Fetched, service *BackendService) {
				if service.cannotHash() {
					service.ConsistentHash = nil
				}
				var users []string
				for _, user := range codec.ObjectsAt(s.Reply, "usedBy") {
					users = append(users, codec.TextAt(user, "reference"))
				}
				_, s.UsedBy = s.SortUsers(users)
			},
			Insert: func(ctx context.Context, c *resource.Change, _ BackendService, body doc) error {
				api.OrDefault(body, "loadBalancingScheme", SchemeExternal)
				return c.Create(ctx, body)
			},
			Update:  updateBackendService,
			Serving: BackendService.serving,
			Stats:   backendServiceStats,
			Members: "backends",
			Drain:   BackendService.drain,
		}.Erase(),
	}
}

func schemeEffect(region string, state *MigrationState, from, to Scheme) reconcile.Effect {
	external := func(s Scheme) bool { return s == SchemeExternal || s == SchemeExternalManaged }
	switch {
	case region != "", !external(from), !external(to):
		return resource.ReplaceBecause("the scheme is fixed")
	case codec.ValueOf(state) != MigrationTestAllTraffic:
		return resource.ReplaceBecause("in place only once the migration state is TEST_ALL_TRAFFIC")
	}
	return reconcile.Effect{}
}

func (s BackendService) cannotHash() bool {
	return s.LocalityLBPolicy != "" && s.LocalityLBPolicy != PolicyMaglev && s.LocalityLBPolicy != PolicyRingHash
}

// alignLocalityPolicy takes a policy that is unset for the one that it acts as.
func alignLocalityPolicy(actual, desired BackendService) BackendService {
	actsAs := PolicyMaglev
	if cmp.Or(desired.SessionAffinity, actual.SessionAffinity, AffinityNone) == AffinityNone {
		actsAs = PolicyRoundRobin
	}
	managed := strings.HasSuffix(string(actual.LoadBalancingScheme), "_MANAGED")
	if managed && actual.LocalityLBPolicy == "" && desired.LocalityLBPolicy == actsAs && desired.ConsistentHash == nil {
		desired.LocalityLBPolicy = ""
	}
	return desired
}

func validateBackendService(s BackendService) error {
	var f resource.Faults
	internal := s.LoadBalancingScheme == SchemeInternal
	f.When(internal && s.Region == "", "region", "is required for the scheme INTERNAL")
	f.When(len(s.HealthChecks) > 1, "healthChecks", "at most one is allowed")
	f.When(s.ConsistentHash != nil && s.cannotHash(), "consistentHash", "needs the policy MAGLEV or RING_HASH")
	iap := codec.ValueOf(s.IAP)
	f.When(iap.OAuth2ClientSecret != "" && iap.OAuth2ClientID == "", "iap.oauth2ClientId", "is required with a secret")
	groups := false
	for _, b := range s.Backends {
		groups = groups || b.Group.link().Collection == instanceGroups.Name
		rates, connections := b.limits()
		f.When(rates > 1 || connections > 1, "backends", "%s has more than one limit of a sort", b.Group)
		if scaler := b.CapacityScaler; scaler != nil {
			f.When(internal, "backends.capacityScaler", "cannot be set for the scheme INTERNAL")
			f.When(*scaler > 0 && *scaler < 0.1, "backends.capacityScaler", "must be 0, or at least 0.1")
			f.When(*scaler == 0 && len(s.Backends) == 1, "backends.capacityScaler", "the only backend cannot be drained")
		}
	}
	f.When(groups && len(s.HealthChecks) == 0, "healthChecks", "one is required with instance groups")
	return f.Err()
}

func (b Backend) limits() (rates, connections int) {
	return resource.Count(b.MaxRate != 0, b.MaxRatePerInstance != 0, b.MaxRatePerEndpoint != 0),
		resource.Count(b.MaxConnections != 0, b.MaxConnectionsPerInstance != 0, b.MaxConnectionsPerEndpoint != 0)
}

// dropDisplacedLimits clears the limits that b has only from old, and that its
// new mode or a new limit rules out.
func (b *Backend) dropDisplacedLimits(old Backend) {
	rates, connections := b.limits()
	switched := b.BalancingMode != old.BalancingMode
	if rates > 1 || switched && b.BalancingMode == BalanceConnection {
		clearIfSame(&b.MaxRate, old.MaxRate)
		clearIfSame(&b.MaxRatePerInstance, old.MaxRatePerInstance)
		clearIfSame(&b.MaxRatePerEndpoint, old.MaxRatePerEndpoint)
	}
	if connections > 1 || switched && b.BalancingMode == BalanceRate {
		clearIfSame(&b.MaxConnections, old.MaxConnections)
		clearIfSame(&b.MaxConnectionsPerInstance, old.MaxConnectionsPerInstance)
		clearIfSame(&b.MaxConnectionsPerEndpoint, old.MaxConnectionsPerEndpoint)
	}
	if switched && b.BalancingMode != BalanceUtilization {
		clearIfSame(&b.MaxUtilization, old.MaxUtilization)
	}
}

func clearIfSame[N int | float64](value *N, old N) {
	if *value == old {
		*value = 0
	}
}

func updateBackendService(ctx context.Context, c *resource.Change, current, desired BackendService) error {
	before := make(map[Ref]Backend, len(current.Backends))
	for _, b := range current.Backends {
		before[b.Group] = b
	}
	for i, b := range desired.Backends {
		if old, stays := before[b.Group]; stays {
			desired.Backends[i].dropDisplacedLimits(old)
		}
	}
	edits := c.Edits()
	if c.Changed("iap") { // Google wants the ID beside the secret
		edits["iap"] = c.Wanted()["iap"]
	}
	// Google leaves it behind when the policy changes, and then refuses every update.
	if len(edits) > 0 && desired.cannotHash() && c.Reply["consistentHash"] != nil {
		edits["consistentHash"] = nil
	}
	return c.Apply(ctx, edits)
}

func (s BackendService) serving() (serving reconcile.Serving) {
	for _, b := range s.Backends {
		serving.Backends = append(serving.Backends, reconcile.Backend{
			Member: reconcile.EntryKey(b), ID: reconcile.ID{Key: string(b.Group)}, Disabled: b.isDrained(),
		})
	}
	return serving
}

func (b Backend) isDrained() bool { return b.CapacityScaler != nil && *b.CapacityScaler == 0 }

// drain leaves a passthrough service as it is, since its backends have no scaler.
func (s BackendService) drain(member string, drained bool) BackendService {
	if s.Region != "" && !strings.HasSuffix(string(s.LoadBalancingScheme), "_MANAGED") {
		return s
	}
	for i, b := range s.Backends {
		if reconcile.EntryKey(b) == member && b.isDrained() != drained {
			s.Backends[i].CapacityScaler = new(float64(resource.Count(!drained)))
		}
	}
	return s
}

func backendServiceStats(ctx context.Context, reader resource.Reader, s BackendService) ([]reconcile.Stats, error) {
	if len(s.HealthChecks) == 0 {
		return nil, nil
	}
	return resource.PoolStats(ctx, s.Backends, func(ctx context.Context, b Backend) ([]resource.Check, error) {
		return reader.Checks(ctx, resource.LinkTo(s), "group", string(b.Group))
	})
}
