// Package paas has gridscale's platform services: databases, caches, file systems
// and Kubernetes. Pass [Kinds] in [gridscale.Config].
package paas

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Kinds describes [Service].
func Kinds() []gridscale.Kind {
	// Some parameters are credentials, and each template names its own.
	return []gridscale.Kind{{Object: resource.Custom{Object: Service{}, Spec: spec, SecretKeys: []string{"parameters"}}, Checked: resource.Checked}}
}

// Service is a platform service. Deleting or replacing it needs [reconcile.DataLoss].
type Service struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	Flavour Flavour `json:"flavour,omitempty" trueup:"immutable,required" wire:"-"`
	// Release is such as "16" or "1.30". A new service gets its latest version, and
	// a later patch by gridscale is no difference.
	Release string `json:"release,omitempty" trueup:"conditional,required" wire:"-"`
	// PerformanceClass is such as "standard" or "high". A new service needs it
	// where the release has several.
	PerformanceClass string `json:"performance_class,omitempty" trueup:"conditional,fold" wire:"-"`
	// Network is the private network on which it listens.
	Network string `json:"network_uuid,omitempty" trueup:"conditional,optional,ref=network"`
	// MaxCores caps its autoscaling.
	MaxCores int `json:"max_core_count,omitempty" wire:"-" default:""`
	// NodePools are the workers of [Kubernetes].
	NodePools []NodePool `json:"node_pools,omitempty" trueup:"conditional" wire:"read=parameters.pools,output"`
	// Parameters are the template's, such as k8s_cluster_cidr, as text. A list is
	// JSON. Only those that you name are managed.
	Parameters map[string]*string `json:"parameters,omitempty" trueup:"conditional,merged" wire:"-"`
	// SecretParameters are those whose names end in _key, _secret, _token or password.
	SecretParameters map[string]*string `json:"secret_parameters,omitempty" trueup:"conditional,merged,secret" wire:"-"`

	Version      string       `json:"version,omitempty" trueup:"readonly" wire:"-"`
	TemplateUUID string       `json:"service_template_uuid,omitempty" trueup:"readonly"`
	Credentials  []Credential `json:"credentials,omitempty" trueup:"readonly"`
	Endpoints    []Endpoint   `json:"endpoints,omitempty" trueup:"readonly" wire:"-"`
	// Upgrades are what Release and PerformanceClass can change to in one step.
	Upgrades []Upgrade `json:"upgrades,omitempty" trueup:"readonly" wire:"-"`
	// FixedParameters are those that cannot change once the service exists.
	FixedParameters []string `json:"fixed_parameters,omitempty" trueup:"readonly" wire:"-"`
	gridscale.Info
}

// ObjectID gives the kind "paas_service" and the key.
func (s Service) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "paas_service", Key: cmp.Or(s.Key, s.Name)}
}

// Flavour is the product that a [Service] runs.
type Flavour string

// The flavours.
const (
	Postgres   Flavour = "postgres"
	MySQL      Flavour = "mysql"
	MariaDB    Flavour = "mariadb"
	SQLServer  Flavour = "mssql"
	RedisStore Flavour = "redis-store"
	RedisCache Flavour = "redis-cache"
	Memcached  Flavour = "memcached"
	Filesystem Flavour = "filesystem"
	Kubernetes Flavour = "kubernetes"
)

// Values lists the flavours.
func (Flavour) Values() []string {
	return []string{"postgres", "mysql", "mariadb", "mssql", "redis-store", "redis-cache", "memcached", "filesystem", "kubernetes"}
}

// NodePool is a group of equal Kubernetes workers.
type NodePool struct {
	_     [0]func()
	Name  string `json:"name,omitempty" trueup:"key,required"`
	Count int    `json:"count,omitempty" trueup:"required"`
	Cores int    `json:"cores,omitempty" trueup:"required"`
	// Memory is each node's, in GB.
	Memory int `json:"memory,omitempty" trueup:"required" wire:"name=ram"`
	// Storage is each node's, in GB.
	Storage     int                   `json:"storage,omitempty" trueup:"required"`
	StorageType gridscale.StorageType `json:"storage_type,omitempty" trueup:"required"`
	// RocketStorage is each node's local disk, in GB. Its data goes with the node.
	RocketStorage *int `json:"rocket_storage,omitempty" wire:"send" default:""`
}

// Credential opens a [Service]. Read it with [reconcile.Observed].
type Credential struct {
	_        [0]func()
	Type     string `json:"type,omitempty"`
	Username string `json:"username,omitempty"`
	Password string `json:"password,omitempty" trueup:"secret"`
	// Kubeconfig is good until ExpirationTime.
	Kubeconfig     string    `json:"kubeconfig,omitempty" trueup:"secret"`
	ExpirationTime time.Time `json:"expiration_time,omitzero"`
}

// Endpoint is where a [Service] listens.
type Endpoint struct {
	_    [0]func()
	Name string `json:"name,omitempty"`
	Host string `json:"host,omitempty"`
	Port int    `json:"port,omitempty"`
}

// Upgrade is an offer that a [Service] can move to.
type Upgrade struct {
	_                [0]func()
	Release          string `json:"release,omitempty"`
	PerformanceClass string `json:"performance_class,omitempty"`
}

func check(o reconcile.Object, found *vendorkit.Faults) {
	s := o.(Service)
	found.When(s.MaxCores < 0, "max_core_count", "must be at least 1")
	found.When(len(s.NodePools) > 0 && s.Flavour != Kubernetes, "node_pools", "are for the flavour kubernetes")
	for _, pool := range s.NodePools {
		found.When(min(pool.Count, pool.Cores, pool.Memory, pool.Storage, codec.ValueOf(pool.RocketStorage)) < 0, "node_pools", "%q has a negative number", pool.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Parameters)) {
		found.When(isSecret(name), "parameters", "%q belongs in secret_parameters", name)
		found.When(name == poolsParameter, "parameters", "%q is declared as node_pools", name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.SecretParameters)) {
		found.When(!isSecret(name), "secret_parameters", "%q belongs in parameters", name)
	}
}

// align leaves a service alone whose template gridscale no longer lists: what it
// runs is not known, and a guess could replace it.
func align(pair reconcile.Pair[reconcile.Object]) reconcile.Object {
	actual, desired := pair.Old.(Service), pair.New.(Service)
	if actual.Flavour == "" {
		desired.Flavour, desired.Release, desired.PerformanceClass = "", "", ""
	}
	return desired
}

func effect(change reconcile.FieldChange[reconcile.Object]) reconcile.Effect {
	from, to := change.Old.(Service), change.New.(Service)
	if from.Flavour != to.Flavour {
		return reconcile.Effect{} // the new service can be anything
	}
	switch field, _, _ := strings.Cut(change.Difference.Field, "."); field {
	case "release", "performance_class":
		return upgradeEffect(from, to)
	case "node_pools":
		return poolsEffect(from, to)
	case "network_uuid":
		return reconcile.Effect{Risk: reconcile.Downtime, Reason: "the service moves to another address"}
	}
	before, after := from.allParameters(), to.allParameters()
	for _, name := range from.FixedParameters {
		if codec.ValueOf(before[name]) != codec.ValueOf(after[name]) {
			return reconcile.Effect{Impossible: true, Reason: fmt.Sprintf("gridscale cannot change the parameter %q", name)}
		}
	}
	return reconcile.Effect{}
}

func upgradeEffect(from, to Service) reconcile.Effect {
	var offered []string
	for _, upgrade := range from.Upgrades {
		if upgrade.Release != to.Release || !strings.EqualFold(upgrade.PerformanceClass, to.PerformanceClass) {
			offered = append(offered, strings.TrimSpace(upgrade.Release+" "+upgrade.PerformanceClass))
		} else if slices.ContainsFunc(from.NodePools, NodePool.holdsData) {
			return reconcile.Effect{Risk: reconcile.Downtime | reconcile.DataLoss, Reason: "the nodes are made anew, without their rocket storage's data"}
		} else {
			return reconcile.Effect{Risk: reconcile.Downtime, Reason: "the service restarts"}
		}
	}
	return reconcile.Effect{Impossible: true, Reason: fmt.Sprintf("gridscale can move it only to %q", offered)}
}

func (p NodePool) holdsData() bool { return codec.ValueOf(p.RocketStorage) > 0 }

func poolsEffect(from, to Service) (effect reconcile.Effect) {
	if len(to.NodePools) == 0 {
		return reconcile.Effect{Impossible: true, Reason: "a cluster needs a node pool"}
	}
	changes := reconcile.DiffList(from.NodePools, to.NodePools)
	losingNodes := changes.Removed
	for _, pair := range changes.Changed {
		changed := resource.EncodeChanges(pair.Old, pair.New)
		if onlyGrows := len(changed) == 1 && pair.New.Count > pair.Old.Count; !onlyGrows {
			losingNodes = append(losingNodes, pair.Old)
		}
	}
	if slices.ContainsFunc(losingNodes, NodePool.holdsData) {
		return reconcile.Effect{Risk: reconcile.Downtime | reconcile.DataLoss, Reason: "nodes go, with their rocket storage's data"}
	}
	if len(losingNodes) > 0 {
		return reconcile.Effect{Risk: reconcile.Downtime, Reason: "nodes go, and their pods are restarted"}
	}
	return effect
}
