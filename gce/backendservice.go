package gce

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// BackendService spreads traffic over groups of backends.
type BackendService struct {
	_           [0]func()
	Name        string  `json:"name,omitempty" trueup:"key"`
	Region      string  `json:"region,omitempty" trueup:"key" gce:"output"`
	Description *string `json:"description,omitempty"`
	// LoadBalancingScheme starts as EXTERNAL unless it is given. A change replaces
	// the service, but for the last stage of a migration; see [MigrationState].
	LoadBalancingScheme Scheme          `json:"loadBalancingScheme,omitempty" trueup:"conditional"`
	MigrationState      *MigrationState `json:"externalManagedMigrationState,omitempty"`
	Network             Ref             `json:"network,omitempty" trueup:"immutable,ref=network"`

	Backends []Backend `json:"backends,omitempty"`
	// HealthChecks holds at most one. A bare name is a [HealthCheck] in the
	// service's own scope.
	HealthChecks []Ref `json:"healthChecks,omitempty" trueup:"ref=healthCheck|httpHealthCheck" gce:"to=httpsHealthChecks"`

	Protocol BackendProtocol `json:"protocol,omitempty"`
	// PortName picks a [NamedPort] of the groups. Port is its deprecated forerunner.
	PortName           string              `json:"portName,omitempty"`
	Port               int                 `json:"port,omitempty" gce:"within=1:65535"`
	Timeout            time.Duration       `json:"timeoutSec,omitempty"`
	ConnectionDraining *ConnectionDraining `json:"connectionDraining,omitempty"`

	LocalityLBPolicy LocalityPolicy `json:"localityLbPolicy,omitempty"`
	// ConsistentHash goes with MAGLEV and RING_HASH, and is cleared with them.
	ConsistentHash    *ConsistentHash `json:"consistentHash,omitempty"`
	SessionAffinity   SessionAffinity `json:"sessionAffinity,omitempty"`
	AffinityCookieTTL *time.Duration  `json:"affinityCookieTtlSec,omitempty"`

	EnableCDN *bool      `json:"enableCDN,omitempty"`
	CDNPolicy *CDNPolicy `json:"cdnPolicy,omitempty"`
	// CustomRequestHeaders and CustomResponseHeaders are each "Name: value".
	CustomRequestHeaders  []string          `json:"customRequestHeaders,omitempty"`
	CustomResponseHeaders []string          `json:"customResponseHeaders,omitempty"`
	LogConfig             *BackendLogConfig `json:"logConfig,omitempty"`
	IAP                   *IAP              `json:"iap,omitempty"`
	// SecurityPolicy is a Cloud Armor policy; new(Ref("")) takes it off.
	SecurityPolicy *Ref `json:"securityPolicy,omitempty" gce:"setter,to=securityPolicies,local"`
}

// Backend is an instance group or a network endpoint group in a service. Setting
// one limit on rate or on connections clears the others of its sort.
type Backend struct {
	_             [0]func()
	Group         Ref           `json:"group,omitempty" trueup:"key,required,ref=instanceGroup" gce:"to=networkEndpointGroups"`
	Description   *string       `json:"description,omitempty"`
	BalancingMode BalancingMode `json:"balancingMode,omitempty"`
	// CapacityScaler is 0, which drains the backend, or from 0.1 to 1.
	CapacityScaler            *float64 `json:"capacityScaler,omitempty" gce:"within=0:1"`
	MaxUtilization            float64  `json:"maxUtilization,omitempty" gce:"within=0:1"`
	MaxRate                   int      `json:"maxRate,omitempty"`
	MaxRatePerInstance        float64  `json:"maxRatePerInstance,omitempty"`
	MaxRatePerEndpoint        float64  `json:"maxRatePerEndpoint,omitempty"`
	MaxConnections            int      `json:"maxConnections,omitempty"`
	MaxConnectionsPerInstance int      `json:"maxConnectionsPerInstance,omitempty"`
	MaxConnectionsPerEndpoint int      `json:"maxConnectionsPerEndpoint,omitempty"`
	Failover                  *bool    `json:"failover,omitempty"`
}

// ConnectionDraining lets connections finish on a backend that is leaving.
type ConnectionDraining struct {
	_               [0]func()
	DrainingTimeout *time.Duration `json:"drainingTimeoutSec,omitempty" gce:"within=0:3600"`
}

// ConsistentHash says what a hashing policy hashes.
type ConsistentHash struct {
	_               [0]func()
	HTTPHeaderName  *string     `json:"httpHeaderName,omitempty"`
	HTTPCookie      *HashCookie `json:"httpCookie,omitempty"`
	MinimumRingSize int64       `json:"minimumRingSize,omitempty" gce:"quoted"`
}

// HashCookie is the cookie of the session affinity HTTP_COOKIE.
type HashCookie struct {
	_    [0]func()
	Name string  `json:"name,omitempty"`
	Path *string `json:"path,omitempty"`
	// TTL is 0 for a cookie that lasts as long as the browser's session.
	TTL *time.Duration `json:"ttl,omitempty" gce:"object"`
}

// CDNPolicy says what Cloud CDN caches, and for how long.
type CDNPolicy struct {
	_                 [0]func()
	CacheMode         CacheMode      `json:"cacheMode,omitempty"`
	DefaultTTL        *time.Duration `json:"defaultTtl,omitempty"`
	MaxTTL            *time.Duration `json:"maxTtl,omitempty"`
	ClientTTL         *time.Duration `json:"clientTtl,omitempty"`
	ServeWhileStale   *time.Duration `json:"serveWhileStale,omitempty"`
	NegativeCaching   *bool          `json:"negativeCaching,omitempty"`
	RequestCoalescing *bool          `json:"requestCoalescing,omitempty"`
}

// BackendLogConfig sets up the logging of requests.
type BackendLogConfig struct {
	_          [0]func()
	Enable     *bool    `json:"enable,omitempty"`
	SampleRate *float64 `json:"sampleRate,omitempty" gce:"within=0:1"`
}

// IAP sets up Identity-Aware Proxy.
type IAP struct {
	_              [0]func()
	Enabled        *bool  `json:"enabled,omitempty"`
	OAuth2ClientID string `json:"oauth2ClientId,omitempty"`
	// OAuth2ClientSecret is sent whenever its digest differs from Google's.
	OAuth2ClientSecret string `json:"oauth2ClientSecret,omitempty" trueup:"writeonly,secret"`
	// OAuth2ClientSecretSHA256 derives from the secret; leave it empty.
	OAuth2ClientSecretSHA256 string `json:"oauth2ClientSecretSha256,omitempty" trueup:"secret" gce:"output"`
}

// ObjectID implements [reconcile.Object].
func (s BackendService) ObjectID() reconcile.ID { return backendServices.id(s.Region, s.Name) }

func backendServiceKind(a *api) reconcile.Kind {
	return resource[BackendService]{
		collection: backendServices,
		fill: func(s *BackendService) {
			if s.LoadBalancingScheme = cmp.Or(s.LoadBalancingScheme, SchemeExternal); s.cannotHash() {
				s.ConsistentHash = nil
			}
		},
		inspect: func(_ context.Context, s sighting[BackendService]) error {
			var users []string
			for _, user := range docsAt(s.reply, "usedBy") {
				users = append(users, textAt(user, "reference"))
			}
			_, s.UsedBy = s.sortUsers(users)
			return nil
		},
		insert: func(ctx context.Context, h *handle, _ BackendService, body doc) error {
			orDefault(body, "loadBalancingScheme", SchemeExternal)
			policy := pick(body, "securityPolicy")
			delete(body, "securityPolicy")
			if err := h.insert(ctx, body); err != nil || len(policy) == 0 {
				return err
			}
			return h.call(ctx, "setSecurityPolicy", policy)
		},
		update: updateBackendService,
		KindSpec: reconcile.KindSpec[BackendService]{
			Canonical: func(s BackendService) BackendService {
				if secret := valueOf(s.IAP).OAuth2ClientSecret; secret != "" {
					s.IAP.OAuth2ClientSecretSHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte(secret)))
				}
				return s
			},
			Validate: validateBackendService,
			Align:    alignLocalityPolicy,
			Effect: func(c reconcile.FieldChange[BackendService]) reconcile.Effect {
				return schemeEffect(c.Old.Region, c.Old.MigrationState, c.Old.LoadBalancingScheme, c.New.LoadBalancingScheme)
			},
		},
	}.kind(a)
}

func schemeEffect(region string, state *MigrationState, from, to Scheme) reconcile.Effect {
	external := func(s Scheme) bool { return s == SchemeExternal || s == SchemeExternalManaged }
	switch {
	case region != "", !external(from), !external(to):
		return replaceBecause("the scheme is fixed")
	case valueOf(state) != MigrationTestAllTraffic:
		return replaceBecause("in place only once the migration state is TEST_ALL_TRAFFIC")
	}
	return reconcile.Effect{}
}

func (s BackendService) cannotHash() bool {
	return s.LocalityLBPolicy != "" && s.LocalityLBPolicy != PolicyMaglev && s.LocalityLBPolicy != PolicyRingHash
}

// alignLocalityPolicy takes a policy that is unset for the one that it acts as.
func alignLocalityPolicy(p reconcile.Pair[BackendService]) BackendService {
	actsAs := PolicyMaglev
	if cmp.Or(p.New.SessionAffinity, p.Old.SessionAffinity, AffinityNone) == AffinityNone {
		actsAs = PolicyRoundRobin
	}
	managed := strings.HasSuffix(string(p.Old.LoadBalancingScheme), "_MANAGED")
	if managed && p.Old.LocalityLBPolicy == "" && p.New.LocalityLBPolicy == actsAs && p.New.ConsistentHash == nil {
		p.New.LocalityLBPolicy = ""
	}
	return p.New
}

func validateBackendService(s BackendService) error {
	var f faults
	internal := s.LoadBalancingScheme == SchemeInternal
	f.addIf(internal && s.Region == "", "region", "is required for the scheme INTERNAL")
	f.addIf(len(s.HealthChecks) > 1, "healthChecks", "at most one is allowed")
	f.addIf(s.ConsistentHash != nil && s.cannotHash(), "consistentHash", "needs the policy MAGLEV or RING_HASH")
	iap := valueOf(s.IAP)
	f.addIf(iap.OAuth2ClientSecret != "" && iap.OAuth2ClientID == "", "iap.oauth2ClientId", "is required with a secret")
	groups := false
	for _, b := range s.Backends {
		groups = groups || b.Group.link().collection == instanceGroups.name
		rates, connections := b.limits()
		f.addIf(rates > 1 || connections > 1, "backends", "%s has more than one limit of a sort", b.Group)
		if scaler := b.CapacityScaler; scaler != nil {
			f.addIf(internal, "backends.capacityScaler", "cannot be set for the scheme INTERNAL")
			f.addIf(*scaler > 0 && *scaler < 0.1, "backends.capacityScaler", "must be 0, or at least 0.1")
			f.addIf(*scaler == 0 && len(s.Backends) == 1, "backends.capacityScaler", "the only backend cannot be drained")
		}
	}
	f.addIf(groups && len(s.HealthChecks) == 0, "healthChecks", "one is required with instance groups")
	return f.err()
}

func (b Backend) limits() (rates, connections int) {
	return count(b.MaxRate != 0, b.MaxRatePerInstance != 0, b.MaxRatePerEndpoint != 0),
		count(b.MaxConnections != 0, b.MaxConnectionsPerInstance != 0, b.MaxConnectionsPerEndpoint != 0)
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

func updateBackendService(ctx context.Context, c *change[BackendService]) error {
	before := make(map[Ref]Backend, len(c.Current.Backends))
	for _, b := range c.Current.Backends {
		before[b.Group] = b
	}
	for i, b := range c.Desired.Backends {
		if old, stays := before[b.Group]; stays {
			c.Desired.Backends[i].dropDisplacedLimits(old)
		}
	}
	edits := c.edits()
	// The secret never reads back, so it always looks edited.
	if delete(edits, "iap"); c.Changed("iap") {
		edits["iap"] = c.wanted()["iap"]
	}
	// Google leaves it behind when the policy changes, and then refuses every update.
	if len(edits) > 0 && c.Desired.cannotHash() && c.reply["consistentHash"] != nil {
		edits["consistentHash"] = nil
	}
	if err := c.patch(ctx, edits); err != nil || !c.Changed("securityPolicy") {
		return err
	}
	return c.set(ctx, "setSecurityPolicy", "securityPolicy")()
}
