package gce

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/reconcile"
)

// review blocks the plans that would come to grief only after a delete.
func (a *api) review(ctx context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
	wants := wantsOf(request)
	found := make([][]reconcile.Blocker, len(request.Changes))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inspectors)
	for i, c := range request.Changes {
		if wants.concern(c) {
			group.Go(func() (err error) {
				found[i], err = wants.check(ctx, look{a, request.Reading, false}, c)
				return err
			})
		}
	}
	err := group.Wait()
	return reconcile.Review{Blockers: append(slices.Concat(found...), unreadyCertificates(request)...)}, err
}

// wants is what the objects that a plan writes count on being there.
type wants struct {
	disks map[Ref]diskUse
	// ips are by address or by literal, as they were declared.
	ips map[Ref][]ipUse
}

type diskUse struct {
	by reconcile.ID
	// remakes is true if the VM says how to make the disk.
	remakes bool
}

// ipUse is a rule's use of an IP, or without a protocol a VM's of all of it.
type ipUse struct {
	by       reconcile.ID
	protocol IPProtocol
	ports    []string
}

func wantsOf(request reconcile.ReviewRequest) wants {
	written := map[reconcile.ID]bool{}
	for _, c := range request.Changes {
		if c.ID.Kind == instances.kind || c.ID.Kind == forwardingRules.kind {
			written[c.ID] = c.Action != reconcile.Adopt
		}
	}
	w := wants{map[Ref]diskUse{}, map[Ref][]ipUse{}}
	for _, object := range request.Desired {
		if len(written) == 0 || !written[object.ObjectID()] {
			continue
		}
		switch o := object.(type) {
		case ForwardingRule:
			w.ips[o.IPAddress] = append(w.ips[o.IPAddress], o.use())
		case Instance:
			for _, d := range o.Disks {
				w.disks[d.disk(o)] = diskUse{o.ObjectID(), d.Source == ""}
			}
			for _, ip := range o.ips() {
				w.ips[ip] = append(w.ips[ip], ipUse{by: o.ObjectID()})
			}
		}
	}
	delete(w.disks, "")
	delete(w.ips, "")
	return w
}

// undeclarablePolicies are the fields, by kind, in which Cloud Armor is not modelled.
var undeclarablePolicies = map[string]string{targetPools.kind: "securityPolicy", backendServices.kind: "edgeSecurityPolicy"}

// concern reports whether c removes an object that is worth reading again.
func (w wants) concern(c reconcile.Change) bool {
	switch {
	case c.Action != reconcile.Delete && c.Action != reconcile.Replace:
		return false
	case c.ID.Kind == instances.kind:
		return len(w.disks)+len(w.ips) > 0
	case c.ID.Kind == forwardingRules.kind:
		return len(w.ips) > 0
	}
	return c.Action == reconcile.Replace && undeclarablePolicies[c.ID.Kind] != ""
}

// removal is an object that a plan deletes or replaces, as Google has it.
type removal struct {
	reconcile.Change
	link     link
	reply    doc
	blockers []reconcile.Blocker
}

func (r *removal) block(format string, args ...any) {
	r.blockers = append(r.blockers, reconcile.Blocker{ID: r.ID, Reason: fmt.Sprintf(format, args...)})
}

func (w wants) check(ctx context.Context, l look, c reconcile.Change) (_ []reconcile.Blocker, err error) {
	r := removal{Change: c, link: Ref(cmp.Or(c.Replaces, c.ID).Key).link()}
	if r.reply, err = l.get(ctx, r.link); isNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if policy := textAt(r.reply, undeclarablePolicies[c.ID.Kind]); policy != "" {
		r.block("the replace would drop its %s %q, which cannot be declared; take that off first", undeclarablePolicies[c.ID.Kind], lastSegment(policy))
	}
	w.checkDisks(&r, l.project)
	err = w.checkIPs(ctx, l, &r)
	return r.blockers, err
}

func (w wants) checkDisks(r *removal, project string) {
	for _, attached := range docsAt(r.reply, "disks") {
		disk := Ref(textAt(attached, "source")).link().ref(project)
		use, wanted := w.disks[disk]
		if wanted && attached["autoDelete"] == true && (!use.remakes || use.by.Key != r.link.path()) {
			r.block("%s would be deleted with the VM %s, but %s is to have it; turn its autoDelete off in an earlier run", disk, r.link.name, use.by)
		}
	}
}

// heldIP is an IP of an object that is removed.
type heldIP struct {
	ipUse
	ip         string
	subnetwork Ref
}

func (r *removal) ips() (held []heldIP) {
	if ip := textAt(r.reply, "IPAddress"); ip != "" {
		rule := ForwardingRule{
			IPProtocol: IPProtocol(textAt(r.reply, "IPProtocol")), PortRange: textAt(r.reply, "portRange"), Ports: elements[string](r.reply["ports"]),
		}
		rule.PortRange, _ = parsePorts(rule.PortRange)
		canonicalPorts(rule.Ports)
		held = append(held, heldIP{rule.use(), ip, Ref(textAt(r.reply, "subnetwork"))})
	}
	for _, nic := range docsAt(r.reply, "networkInterfaces") {
		held = append(held, heldIP{ip: textAt(nic, "networkIP"), subnetwork: Ref(textAt(nic, "subnetwork"))})
		for _, access := range docsAt(nic, "accessConfigs") {
			held = append(held, heldIP{ip: textAt(access, "natIP")})
		}
	}
	return held
}

func (w wants) checkIPs(ctx context.Context, l look, r *removal) error {
	if len(w.ips) == 0 {
		return nil
	}
	for _, held := range r.ips() {
		address, err := l.reservation(ctx, r.link, held.subnetwork, held.ip)
		if err != nil {
			return err
		}
		for _, use := range slices.Concat(w.ips[address], w.ips[Ref(canonicalIP(held.ip))]) {
			switch {
			case address == "" && held.subnetwork == "":
				r.block("its IP %s is ephemeral and goes with it, but %s is to have it; make it an address in an earlier run", held.ip, use.by)
			case address != "" && r.Action == reconcile.Delete && held.collides(use):
				r.block("it holds %s until it is deleted, which is too late for %s; remove it in an earlier run", address, use.by)
			}
		}
	}
	return nil
}

// collides reports whether two uses of an IP exclude each other in a way that
// unique keys cannot say, so that the plan does not put them in order.
func (u ipUse) collides(other ipUse) bool {
	if u.protocol == "" || other.protocol == "" {
		return u.protocol != other.protocol
	}
	same, overlap := false, false
	for _, ours := range u.ports {
		for _, theirs := range other.ports {
			same, overlap = same || ours == theirs, overlap || portsOverlap(ours, theirs)
		}
	}
	return u.protocol == other.protocol && overlap && !same
}

func (r ForwardingRule) use() ipUse {
	use := ipUse{r.ObjectID(), cmp.Or(r.IPProtocol, IPProtocolTCP), r.Ports}
	if len(use.ports) == 0 {
		use.ports = []string{cmp.Or(r.PortRange, "1-65535")}
	}
	return use
}
