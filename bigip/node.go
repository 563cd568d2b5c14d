package bigip

import (
	"context"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const nodes = "ltm/node"

// Node is a server, known by its address or by a host name. No two nodes can have
// the same of either, in any partition.
type Node struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	// Address is an IP address with an optional %N route domain. It defaults to the
	// name, if that is one.
	Address string `json:"address,omitempty" trueup:"immutable" f5:"address"`
	FQDN    FQDN   `json:"fqdn,omitzero"`

	Description *string `json:"description,omitempty" default:""`
	// Monitors check the node. None means the device's default node monitor, and
	// "none" means no checks.
	Monitors []string `json:"monitors,omitempty" trueup:"ref=monitor,dangling" f5:"monitors=default,to=monitor"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors     *int `json:"minMonitors,omitempty" f5:"quorum" default:"0"`
	ConnectionLimit *int `json:"connectionLimit,omitempty" default:"0"`
	// RateLimit is in connections per second; 0 means no limit.
	RateLimit    *int `json:"rateLimit,omitempty" f5:"zero=disabled" default:"0"`
	Ratio        int  `json:"ratio,omitempty" default:"1"`
	DynamicRatio int  `json:"dynamicRatio,omitempty" default:"1"`
	// Logging logs the monitors' work.
	Logging  *bool    `json:"logging,omitempty" default:"false"`
	State    State    `json:"state,omitempty" f5:"state" default:"enabled"`
	Metadata Metadata `json:"metadata,omitempty" trueup:"merged" default:""`

	Health Health `json:"health,omitempty" trueup:"readonly" f5:"health"`
}

// ObjectID gives the kind and the full path.
func (n Node) ObjectID() reconcile.ID {
	return ObjectID(kindNode, n.Partition, n.SubPath, n.Name)
}

// FQDN makes a node follow DNS. The nodes and members that the device makes from
// the answers are never shown.
type FQDN struct {
	_ [0]func()

	// Name is the host name.
	Name          string        `json:"name,omitempty" trueup:"immutable,fold" f5:"name=tmName"`
	AddressFamily AddressFamily `json:"addressFamily,omitempty" trueup:"immutable" default:"ipv4"`
	// Autopopulate uses every address in an answer, not only the first.
	Autopopulate *bool `json:"autopopulate,omitempty" trueup:"immutable" default:"false"`
	// Interval is the time between lookups; 0 follows the record's TTL.
	Interval *time.Duration `json:"interval,omitempty" f5:"zero=ttl" default:"3600s"`
	// DownInterval is the time between lookups while they fail.
	DownInterval time.Duration `json:"downInterval,omitempty" default:"5s"`
}

// host is the same for all spellings of the name.
func (f FQDN) host() string { return strings.ToLower(strings.TrimSuffix(f.Name, ".")) }

func nodeResource(s *resource.Store) *resource.Resource {
	r := &resource.Resource{Object: Node{}, Collection: nodes, Hidden: resource.IsEphemeral, Read: readNode}
	r.Spec = resource.Spec{
		Create: func(ctx context.Context, request resource.CreateRequest) error {
			n := request.Object.(Node)
			if n.State != ForcedOffline {
				return r.Post(ctx, request)
			}
			// A node cannot be created forced offline.
			n.State = Disabled
			request.Object = n
			if err := r.Post(ctx, request); err != nil {
				return err
			}
			body := api.Props{}
			resource.PutState(body, string(ForcedOffline))
			return s.Do(ctx, api.Patch(nodes, n.ObjectID().Key, body))
		},
		Align: func(p reconcile.Pair[resource.Object]) resource.Object {
			actual, n := p.Old.(Node), p.New.(Node)
			if actual.FQDN.host() == n.FQDN.host() {
				n.FQDN.Name = actual.FQDN.Name
			}
			return n
		},
		Prepare: func(_ context.Context, request reconcile.ResolveRequest[resource.Object]) (resource.Object, error) {
			if n := request.Object.(Node); n.Address == "" && n.FQDN.Name == "" {
				return n, reconcile.Invalid("address", "is required, unless fqdn.name is given")
			}
			return request.Object, nil
		},
		Canonical: resource.Edit(Node.canonical), Validate: resource.Ask(Node.validate), UniqueKeys: resource.Ask(Node.uniqueKeys),
		Disabled: resource.Ask(func(n Node) bool { return n.State.isOff() }), Stats: statsOf(s, nodes),
	}
	return r
}

// readNode drops the placeholders that each sort of node has in the other's fields.
func readNode(_ context.Context, _ api.Reader, _ api.Props, found *resource.Found) error {
	n := found.Object.(Node)
	if n.FQDN.Name != "" {
		n.Address = ""
	} else {
		n.FQDN = FQDN{}
	}
	found.Object = n
	return nil
}

func (n Node) canonical() Node {
	if _, isAddress := address.Parse(n.Name); isAddress && n.Address == "" && n.FQDN.Name == "" {
		n.Address = n.Name
	}
	if n.Address = address.Canonical(n.Address); n.Address == "any6" && n.FQDN.Name != "" {
		n.Address = ""
	}
	return n
}

var hostName = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.?$`)

func (n Node) validate() error {
	a, isAddress := address.Parse(n.Address)
	switch {
	case n.Address != "" && n.FQDN.Name != "":
		return reconcile.Invalid("address", "cannot be given together with fqdn.name")
	case n.Address != "" && (!isAddress || a.IP.IsUnspecified()):
		return reconcile.Invalid("address", "%q is not the IP address of a server; a host name goes in fqdn.name", n.Address)
	case n.FQDN.Name != "" && !hostName.MatchString(n.FQDN.Name):
		return reconcile.Invalid("fqdn.name", "%q is not a host name", n.FQDN.Name)
	case n.FQDN.Name == "" && !reflect.ValueOf(n.FQDN).IsZero():
		return reconcile.Invalid("fqdn.name", "is required with the other fqdn settings")
	}
	return nil
}

func (n Node) uniqueKeys() []string {
	switch {
	case n.FQDN.Name != "":
		return []string{"host name " + n.FQDN.host()}
	case n.Address != "":
		return []string{"address " + address.Unique(n.Address)}
	}
	return nil
}
