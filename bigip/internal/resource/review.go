package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// reviewer finds what would make the device refuse a plan. It looks only at objects
// that change, so an empty plan reads nothing more.
type reviewer struct {
	*Store
	reconcile.Review
	from api.Reader
	// listed holds the desired objects, and the ids of the desired route domains.
	listed map[reference]bool
}

// Review blocks what the engine cannot see to be missing or in the way.
func (s *Store) Review(ctx context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
	review, desired := reviewer{Store: s, from: s.Reader(request.Reading), listed: map[reference]bool{}}, map[reconcile.ID]Object{}
	for _, object := range request.Desired {
		id := object.ObjectID()
		r := s.byKind[id.Kind]
		desired[id], review.listed[reference{names: r.names, key: id.Key}] = object, true
		if f := r.fields.Named("id"); r.Collection == routeDomains && f != nil {
			review.listed[reference{names: routeDomains, key: fmt.Sprint(codec.OrZero(f.Of(reflect.ValueOf(object))))}] = true
		}
	}
	for _, change := range request.Changes {
		if err := review.judge(ctx, change, desired[change.ID]); err != nil {
			return review.Review, err
		}
	}
	return review.Review, nil
}

func (v *reviewer) block(id reconcile.ID, format string, args ...any) {
	v.Blockers = append(v.Blockers, reconcile.Blocker{ID: id, Reason: fmt.Sprintf(format, args...)})
}

// judge gets a nil object if the change removes it.
func (v *reviewer) judge(ctx context.Context, change reconcile.Change, object Object) error {
	r := v.byKind[change.ID.Kind]
	if r == nil {
		return nil
	}
	if change.Action == reconcile.Create {
		if err := v.guardPlace(ctx, r, change.ID); err != nil {
			return err
		}
	}
	if lack, err := r.lacking(ctx, v.from); lack != "" {
		if object != nil {
			v.block(change.ID, "%s", lack)
		}
		return err
	}
	if r.Collection == policies && change.Action != reconcile.Delete {
		err := checkNoDraft(ctx, v.from, change.ID.Key)
		if input, ok := errors.AsType[*reconcile.InputError](err); ok {
			v.block(change.ID, "%s", input.Err)
		} else if err != nil {
			return err
		}
	}
	if err := v.guardManagement(ctx, r, change); err != nil || object == nil || len(change.Differences) == 0 && change.Action != reconcile.Create {
		return err
	}
	return cmp.Or(v.checkReferences(ctx, r, object), v.checkDomains(ctx, r, object))
}

// guardPlace blocks a create where another tool would delete or be upset by the object.
func (v *reviewer) guardPlace(ctx context.Context, r *Resource, id reconcile.ID) error {
	if r.Collection == Partitions {
		v.strays.expect(id.Key, true)
	}
	tool, err := toolAt(ctx, v.from, id.Key, false)
	if tool != "" {
		v.Blockers = append(v.Blockers, reconcile.Blocker{ID: id, Reason: "its place is managed by " + tool, Permission: reconcile.TakeOver})
	}
	return err
}

func (v *reviewer) checkReferences(ctx context.Context, r *Resource, object Object) error {
	for _, ref := range r.uncheckedReferences(object) {
		if v.listed[reference{names: ref.names, key: ref.key}] || v.isBuiltIn(ref.names, ref.key) {
			continue
		}
		exists, err := reconcile.Once(v.from.Reading, "exists "+string(ref.names)+" "+ref.key, func() (bool, error) { return r.exists(ctx, v.from, ref) })
		if err != nil {
			return err
		}
		if !exists {
			v.block(object.ObjectID(), "%s refers to %s %q, which is neither listed nor on the device", ref.field, ref.names, ref.key)
		}
	}
	return nil
}

func (v *reviewer) checkDomains(ctx context.Context, r *Resource, object Object) error {
	for _, id := range r.domainsOf(object) {
		if v.listed[reference{names: routeDomains, key: id}] {
			continue
		}
		domains, err := v.from.List(ctx, routeDomains, "")
		if errors.Is(err, reconcile.ErrForbidden) { // the device will judge
			return nil
		} else if err != nil {
			return err
		}
		if !slices.ContainsFunc(domains, func(raw api.Props) bool { return codec.TextAt(raw, "id") == id }) {
			v.block(object.ObjectID(), "it needs route domain %s, which is neither listed nor on the device", id)
		}
	}
	return nil
}

// guardManagement blocks a change to the self IP through which the client reaches
// the device, to its VLAN, or to the route domain that this VLAN is in.
func (v *reviewer) guardManagement(ctx context.Context, r *Resource, change reconcile.Change) error {
	harmful := change.Action == reconcile.Delete || slices.ContainsFunc(change.Differences, func(d reconcile.Difference) bool {
		return d.Field != "description" && (change.Action != reconcile.Create || r.Collection == routeDomains)
	})
	if !harmful || r.Collection != selfIPs && r.Collection != vlans && r.Collection != routeDomains {
		return nil
	}
	self, err := reconcile.Once(v.from.Reading, "management self IP", func() (api.Props, error) { return v.managementSelfIP(ctx) })
	if self == nil {
		return err
	}
	movesVLAN := slices.ContainsFunc(change.Differences, func(d reconcile.Difference) bool {
		return d.Field == "vlans" && slices.Contains(strings.FieldsFunc(d.Old+" "+d.New, isPunctuation), self.Text("vlan"))
	})
	if key := cmp.Or(change.Replaces, change.ID).Key; movesVLAN || key == map[string]string{selfIPs: self.FullPath(), vlans: self.Text("vlan")}[r.Collection] {
		v.block(change.ID, "this connection goes through self IP %s on VLAN %s, and the change could cut it; connect to another address", self.FullPath(), self.Text("vlan"))
	}
	return nil
}

func isPunctuation(r rune) bool { return strings.ContainsRune(`[]", `, r) }

// managementSelfIP gives the self IP that the configured host means, or nil.
func (v *reviewer) managementSelfIP(ctx context.Context) (api.Props, error) {
	// A name that does not resolve here is resolved by a proxy, and cannot be told.
	ours, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", (&url.URL{Host: v.REST.Host()}).Hostname())
	selves, err := v.from.List(ctx, selfIPs, "")
	for _, self := range selves {
		host, _, _ := strings.Cut(self.Text("address"), "/")
		if a, _ := address.Parse(host); slices.ContainsFunc(ours, func(ip netip.Addr) bool { return ip.Unmap() == a.IP }) {
			return self, nil
		}
	}
	return nil, err
}
