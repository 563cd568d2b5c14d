package bigip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Member is a node and a port in a pool.
type Member struct {
	_ [0]func()

	// Node must be listed or exist. The device would make a missing one by itself and
	// never remove it, so that is an error.
	Node string `json:"node,omitempty" trueup:"key,required,ref=node" f5:"custom,to=node"`
	// Port 0 means any.
	Port int `json:"port,omitempty" trueup:"key" f5:"custom"`

	FQDN        MemberFQDN `json:"fqdn,omitzero"`
	Description *string    `json:"description,omitempty"`
	// Monitors replace the pool's for this member; "none" means no checks.
	Monitors []string `json:"monitors,omitempty" trueup:"ref=monitor,dangling" f5:"custom,to=monitor"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors     *int `json:"minMonitors,omitempty" f5:"custom"`
	Ratio           int  `json:"ratio,omitempty"`
	DynamicRatio    int  `json:"dynamicRatio,omitempty"`
	PriorityGroup   *int `json:"priorityGroup,omitempty"`
	ConnectionLimit *int `json:"connectionLimit,omitempty"`
	// RateLimit is in connections per second; 0 means no limit.
	RateLimit *int `json:"rateLimit,omitempty" f5:"zero=disabled"`
	// Logging logs the monitors' work.
	Logging *bool `json:"logging,omitempty"`
	// InheritProfile takes the pool's encapsulation profile.
	InheritProfile *bool    `json:"inheritProfile,omitempty"`
	State          State    `json:"state,omitempty" f5:"custom"`
	Metadata       Metadata `json:"metadata,omitempty" trueup:"merged" f5:"custom"`

	// Address is the node's, unless that is an FQDN node.
	Address string `json:"address,omitempty" trueup:"readonly"`
	Health  Health `json:"health,omitempty" trueup:"readonly" f5:"custom"`
}

// MemberFQDN is for a member on an FQDN node.
type MemberFQDN struct {
	_ [0]func()

	// Autopopulate uses every address of the host name. It is off unless given,
	// whatever the node says.
	Autopopulate *bool `json:"autopopulate,omitempty" trueup:"immutable"`
}

func (m Member) key() string { return endpoint{m.Node, m.Port}.String() }

func (m Member) validate() error {
	if m.Port > 65535 {
		return reconcile.Invalid("members.port", "%d is out of range", m.Port)
	}
	return checkKnown("members.state", m.State)
}

// memberList reads and writes the members of pools.
type memberList struct {
	*device
	codec codec
}

func newMemberList(d *device) memberList {
	return memberList{d, newCodec(reflect.TypeFor[Member](), "members.")}
}

func (l memberList) decode(pool props) (members []Member, err error) {
	for _, raw := range pool.subcollection("members") {
		if isEphemeral(raw) {
			continue
		}
		at, ok := parseEndpoint(raw.fullPath())
		if !ok {
			return nil, fmt.Errorf("member %q has no port", raw.fullPath())
		}
		m := Member{Node: at.host, Port: at.port}
		if err := l.codec.decode(raw, reflect.ValueOf(&m).Elem()); err != nil {
			return nil, fmt.Errorf("member %q: %w", raw.fullPath(), err)
		}
		m.Monitors, m.MinMonitors = parseMonitorRule(raw.text("monitor"))
		m.State, m.Health = readState(raw)
		m.Metadata, _ = readMetadata(raw)
		if raw.child("fqdn").text("tmName") != "" {
			m.Address = ""
		}
		if !valueOr(m.FQDN.Autopopulate) { // a static node takes no fqdn block
			m.FQDN = MemberFQDN{}
		}
		members = append(members, m)
	}
	return members, nil
}

func (l memberList) encode(m Member) props {
	body := l.codec.encode(reflect.ValueOf(m))
	maps.Copy(body, identity(m.key()))
	m.put(draft{body: body, changed: everything})
	return body
}

func (m Member) put(d draft) {
	d.putMonitors("members.", m.Monitors, m.MinMonitors, inheritedMonitors)
	d.putMetadata(m.Metadata, "", d.changed("members.metadata"))
	if d.changed("members.state") {
		m.State.put(d.body)
	}
}

// checkNodes keeps the device from making a node by itself, as it does for a
// member that is named after an address.
func (l memberList) checkNodes(ctx context.Context, members []Member) error {
	from, checked := l.reader(nil), map[string]bool{}
	for _, m := range members {
		if _, isAddress := parseAddress(baseName(m.Node)); !isAddress || checked[m.Node] {
			continue
		}
		if _, err := from.get(ctx, nodes, m.Node, "$select=name"); err != nil {
			return fmt.Errorf("the node of member %s: %w", m.key(), err)
		}
		checked[m.Node] = true
	}
	return nil
}

// update writes members one by one, since writing the pool's list would make all
// of them anew and reset their health.
func (l memberList) update(ctx context.Context, request reconcile.UpdateRequest[Pool]) error {
	if !request.Changed("members") {
		return nil
	}
	changes := reconcile.DiffList(request.Current.Members, request.Desired.Members)
	if err := l.checkNodes(ctx, changes.Added); err != nil {
		return err
	}
	pool, _ := request.Native.(props)
	natives := map[string]props{}
	for _, raw := range pool.subcollection("members") {
		at, _ := parseEndpoint(raw.fullPath())
		natives[at.String()] = raw
	}
	collection := pools + "/" + pathSegment(request.Desired.ObjectID().Key) + "/members"
	// The device may spell port 0 as a word.
	nameOf := func(m Member) string { return cmp.Or(natives[m.key()].fullPath(), m.key()) }

	// Whatever adds capacity comes before whatever takes it away.
	slices.SortStableFunc(changes.Changed, func(a, b reconcile.Pair[Member]) int { return cmp.Compare(withdrawal(a), withdrawal(b)) })
	var writes []rest.Request
	for _, m := range changes.Added {
		writes = append(writes, post(collection, l.encode(m)))
	}
	for _, pair := range changes.Changed {
		desired, native := reflect.ValueOf(pair.New), natives[pair.Old.key()]
		changed := l.codec.changedBetween(reflect.ValueOf(pair.Old), desired)
		body := l.codec.encodeChanges(desired, changed, native)
		if pair.New.put(draft{body, changed, native}); len(body) > 0 {
			writes = append(writes, patch(collection, nameOf(pair.Old), body))
		}
	}
	if err := l.doEach(ctx, writes); err != nil {
		return err
	}
	for _, pair := range changes.Rebound {
		if err := l.recreate(ctx, collection, nameOf(pair.Old), pair); err != nil {
			return err
		}
	}
	writes = nil
	for _, m := range changes.Removed {
		writes = append(writes, remove(collection, nameOf(m)))
	}
	return l.doEach(ctx, writes)
}

func (d *device) doEach(ctx context.Context, writes []rest.Request) error {
	for _, write := range writes {
		if err := d.do(ctx, write); err != nil {
			return err
		}
	}
	return nil
}

// recreate removes a member and adds it again. A transaction would fold the two
// into a change in place, so after any failure it puts the old member back itself.
func (l memberList) recreate(ctx context.Context, collection, name string, pair reconcile.Pair[Member]) error {
	err := l.doEach(ctx, []rest.Request{remove(collection, name), post(collection, l.encode(pair.New))})
	if err == nil {
		return nil
	}
	restore := post(collection, l.encode(pair.Old))
	restore.Safety = rest.Idempotent
	if failure := l.do(ctx, restore); failure != nil && !errors.Is(failure, reconcile.ErrExists) {
		return fmt.Errorf("%w; member %s may now be missing, as it could not be put back: %s", err, name, failure.Error())
	}
	return err
}

// withdrawal is how far a change takes a member out of service; below 0 it brings it back.
func withdrawal(change reconcile.Pair[Member]) int {
	scale := []State{Enabled, Disabled, ForcedOffline}
	return slices.Index(scale, change.New.State) - slices.Index(scale, change.Old.State)
}
