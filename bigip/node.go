package bigip

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"time"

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
	Address string `json:"address,omitempty" trueup:"immutable"`
	FQDN    FQDN   `json:"fqdn,omitzero"`

	Description *string `json:"description,omitempty"`
	// Monitors check the node. None means the device's default node monitor, and
	// "none" means no checks.
	Monitors []string `json:"monitors,omitempty" trueup:"ref=monitor,dangling" f5:"custom,to=monitor"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors     *int `json:"minMonitors,omitempty" f5:"custom"`
	ConnectionLimit *int `json:"connectionLimit,omitempty"`
	// RateLimit is in connections per second; 0 means no limit.
	RateLimit    *int `json:"rateLimit,omitempty" f5:"zero=disabled"`
	Ratio        int  `json:"ratio,omitempty"`
	DynamicRatio int  `json:"dynamicRatio,omitempty"`
	// Logging logs the monitors' work.
	Logging  *bool    `json:"logging,omitempty"`
	State    State    `json:"state,omitempty" f5:"custom"`
	Metadata Metadata `json:"metadata,omitempty" trueup:"merged" f5:"custom"`

	Health Health `json:"health,omitempty" trueup:"readonly" f5:"custom"`
}

// ObjectID gives the kind and the full path.
func (n Node) ObjectID() reconcile.ID {
	return objectID(kindNode, n.Partition, n.SubPath, n.Name)
}

// FQDN makes a node follow DNS. The nodes and members that the device makes from
// the answers are never shown.
type FQDN struct {
	_ [0]func()

	// Name is the host name.
	Name          string        `json:"name,omitempty" trueup:"immutable,fold" f5:"name=tmName"`
	AddressFamily AddressFamily `json:"addressFamily,omitempty" trueup:"immutable"`
	// Autopopulate uses every address in an answer, not only the first.
	Autopopulate *bool `json:"autopopulate,omitempty" trueup:"immutable"`
	// Interval is the time between lookups; 0 follows the record's TTL.
	Interval *time.Duration `json:"interval,omitempty" f5:"zero=ttl"`
	// DownInterval is the time between lookups while they fail.
	DownInterval time.Duration `json:"downInterval,omitempty"`
}

// host is the same for all spellings of the name.
func (f FQDN) host() string { return strings.ToLower(strings.TrimSuffix(f.Name, ".")) }

// AddressFamily says which DNS records an FQDN node uses.
type AddressFamily string

// The values of [AddressFamily].
const (
	FamilyIPv4 AddressFamily = "ipv4"
	FamilyIPv6 AddressFamily = "ipv6"
	FamilyAll  AddressFamily = "all"
)

// Values lists the known values.
func (AddressFamily) Values() []string {
	return words(FamilyIPv4, FamilyIPv6, FamilyAll)
}

func (d *device) nodeKind() reconcile.Kind {
	r := newResource[Node](d, nodes, "")
	r.hidden, r.read = isEphemeral, readNode
	r.write = func(_ context.Context, n Node, draft draft) error {
		draft.putMonitors("", n.Monitors, n.MinMonitors, inheritedMonitors)
		if draft.changed("state") {
			n.State.put(draft.body)
		}
		return nil
	}
	return r.kind(reconcile.KindSpec[Node]{
		Create: func(ctx context.Context, request reconcile.CreateRequest[Node]) error {
			if request.Object.State != ForcedOffline {
				return r.create(ctx, request)
			}
			// A node cannot be created forced offline.
			request.Object.State = Disabled
			if err := r.create(ctx, request); err != nil {
				return err
			}
			body := props{}
			ForcedOffline.put(body)
			return d.do(ctx, patch(nodes, request.Object.ObjectID().Key, body))
		},
		Canonical: Node.canonical,
		Validate:  Node.validate,
		Resolve: func(ctx context.Context, request reconcile.ResolveRequest[Node]) (Node, error) {
			n := request.Object
			domain, err := d.reader(request.Reading).plannedDomain(ctx, n.Partition)
			n.Address = respell(n.Address, func(a address) address { return a.asDeclared(domain) })
			return n, cmp.Or(err, checkQuorum("minMonitors", n.Monitors, n.MinMonitors))
		},
		Align: func(p reconcile.Pair[Node]) Node {
			if uniqueAddress(p.Old.Address) == uniqueAddress(p.New.Address) {
				p.New.Address = p.Old.Address
			}
			if p.Old.FQDN.host() == p.New.FQDN.host() {
				p.New.FQDN.Name = p.Old.FQDN.Name
			}
			return p.New
		},
		Prepare: func(_ context.Context, request reconcile.ResolveRequest[Node]) (Node, error) {
			if n := request.Object; n.Address == "" && n.FQDN.Name == "" {
				return n, reconcile.Invalid("address", "is required, unless fqdn.name is given")
			}
			return request.Object, nil
		},
		UniqueKeys: Node.uniqueKeys,
		Disabled:   func(n Node) bool { return n.State == Disabled || n.State == ForcedOffline },
	})
}

func readNode(ctx context.Context, from reader, raw props, found *reconcile.Found[Node]) error {
	n := &found.Object
	n.Monitors, n.MinMonitors = parseMonitorRule(raw.text("monitor"))
	n.State, n.Health = readState(raw)
	// Each sort of node has placeholders in the other's fields.
	if n.FQDN.Name != "" {
		n.Address = ""
		return nil
	}
	domain, err := from.defaultDomain(ctx, n.Partition)
	n.FQDN, n.Address = FQDN{}, respell(n.Address, func(a address) address { return a.asRead(domain) })
	return err
}

func (n Node) canonical() Node {
	if _, isAddress := parseAddress(n.Name); isAddress && n.Address == "" && n.FQDN.Name == "" {
		n.Address = n.Name
	}
	if n.Address = canonicalAddress(n.Address); n.Address == "any6" && n.FQDN.Name != "" {
		n.Address = ""
	}
	return n
}

var hostName = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.?$`)

func (n Node) validate() error {
	errs := []error{checkKnown("state", n.State)}
	a, isAddress := parseAddress(n.Address)
	switch {
	case n.Address != "" && n.FQDN.Name != "":
		errs = append(errs, reconcile.Invalid("address", "cannot be given together with fqdn.name"))
	case n.Address != "" && (!isAddress || a.ip.IsUnspecified()):
		errs = append(errs, reconcile.Invalid("address", "%q is not the IP address of a server; a host name goes in fqdn.name", n.Address))
	case n.FQDN.Name != "" && !hostName.MatchString(n.FQDN.Name):
		errs = append(errs, reconcile.Invalid("fqdn.name", "%q is not a host name", n.FQDN.Name))
	case n.FQDN.Name == "" && !reflect.ValueOf(n.FQDN).IsZero():
		errs = append(errs, reconcile.Invalid("fqdn.name", "is required with the other fqdn settings"))
	}
	return errors.Join(errs...)
}

func (n Node) uniqueKeys() []string {
	switch {
	case n.FQDN.Name != "":
		return []string{"host name " + n.FQDN.host()}
	case n.Address != "":
		return []string{"address " + uniqueAddress(n.Address)}
	}
	return nil
}
