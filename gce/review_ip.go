package gce

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ipUse is a rule's use of some ports of an IP, or without a protocol a VM's use of
// all of it.
type ipUse struct {
	by reconcile.ID
	// ip is an address or a literal. An internal literal is unique only in its subnetwork.
	ip, subnetwork Ref
	protocol       IPProtocol
	ports          []string
}

func (r ForwardingRule) use() ipUse {
	use := ipUse{r.ObjectID(), r.IPAddress, r.Subnetwork, cmp.Or(r.IPProtocol, IPProtocolTCP), r.Ports}
	if len(use.ports) == 0 {
		use.ports = []string{cmp.Or(r.PortRange, "1-65535")}
	}
	return use
}

func (i Instance) uses() (all []ipUse) {
	for _, nic := range i.NetworkInterfaces {
		all = append(all, ipUse{by: i.ObjectID(), ip: nic.NetworkIP, subnetwork: nic.Subnetwork})
		for _, access := range nic.AccessConfigs {
			all = append(all, ipUse{by: i.ObjectID(), ip: access.NatIP})
		}
	}
	return all
}

// usesIn lists the IPs in the reply about a rule, a VM or a router.
func (reader addressReader) usesIn(reply doc) (all []ipUse) {
	ref := func(d doc, key string) Ref { return Ref(canonicalIP(reader.Key(codec.TextAt(d, key)))) }
	id, _ := reader.Identify(string(ref(reply, "selfLink")))
	if id.Kind == forwardingRules.Kind {
		rule := ForwardingRule{IPProtocol: IPProtocol(codec.TextAt(reply, "IPProtocol")), Ports: api.Elements[string](reply["ports"])}
		rule.PortRange = portRanges.Canonical(codec.TextAt(reply, "portRange"))
		vendorkit.RespellAll(rule.Ports, portRanges.Canonical)
		use := rule.use()
		return []ipUse{{id, ref(reply, "IPAddress"), ref(reply, "subnetwork"), use.protocol, use.ports}}
	}
	for _, gateway := range codec.ObjectsAt(reply, "nats") {
		for _, address := range api.Elements[string](gateway["natIps"]) {
			all = append(all, ipUse{by: id, ip: Ref(reader.Key(address))})
		}
	}
	for _, nic := range codec.ObjectsAt(reply, "networkInterfaces") {
		all = append(all, ipUse{by: id, ip: ref(nic, "networkIP"), subnetwork: ref(nic, "subnetwork")})
		for _, access := range codec.ObjectsAt(nic, "accessConfigs") {
			all = append(all, ipUse{by: id, ip: ref(access, "natIP")})
		}
	}
	return all
}

// excludes reports whether two objects cannot use one IP in these ways.
func (u ipUse) excludes(other ipUse) bool {
	return u.protocol == "" || other.protocol == "" || u.protocol == other.protocol && slices.ContainsFunc(u.ports, func(ours string) bool {
		return slices.ContainsFunc(other.ports, func(theirs string) bool { return portsOverlap(ours, theirs) })
	})
}

// sharesKey reports whether two uses of an address have a unique key in common.
func (u ipUse) sharesKey(other ipUse) bool {
	return u.protocol == other.protocol && (u.protocol == "" || slices.ContainsFunc(u.ports, func(port string) bool { return slices.Contains(other.ports, port) }))
}

// ipClaim is the use of an IP by an object that the plan writes.
type ipClaim struct {
	ipUse
	// address reserves the IP. keyed is true if the engine knows that, and so itself
	// orders or blocks the uses that share a key.
	address Ref
	keyed   bool
	// holders are the uses of the IP today.
	holders []ipUse
}

func (c ipClaim) name() Ref { return cmp.Or(c.address, c.ip) }

// ipPlan is what a plan does to the objects that hold IPs, by their present IDs.
type ipPlan map[reconcile.ID]reconcile.Change

// checkIPClaims treats an IP as one claim across rules and VMs, whoever owns them
// and whether or not they are declared with it. Google would refuse the second user
// only after a replace has deleted it.
func checkIPClaims(ctx context.Context, reader resource.Reader, request reconcile.ReviewRequest) (blockers []reconcile.Blocker, err error) {
	plan := ipPlan{}
	for _, c := range request.Changes {
		plan[c.ID], plan[cmp.Or(c.Replaces, c.ID)] = c, c
	}
	var uses []ipUse
	for _, rule := range written[ForwardingRule](request) {
		if plan[rule.ObjectID()].Action != reconcile.Update { // which changes neither IP nor ports
			uses = append(uses, rule.use())
		}
	}
	for _, vm := range written[Instance](request) {
		if c := plan[vm.ObjectID()]; c.Action != reconcile.Update || changesInterfaces(c) {
			uses = append(uses, vm.uses()...)
		}
	}
	uses = slices.DeleteFunc(uses, func(use ipUse) bool { return use.ip == "" || use.ip == "0.0.0.0" })
	reader.Listing = len(uses) > 2*resource.Inspectors
	claims, err := resource.EachOf(ctx, uses, func(ctx context.Context, use ipUse) ([]ipClaim, error) {
		claim, err := addressReader{reader}.claim(ctx, use, plan)
		return []ipClaim{claim}, err
	})
	earlier := map[Ref][]ipClaim{}
	for _, claim := range claims {
		for _, other := range earlier[claim.name()] {
			if claim.by != other.by && claim.excludes(other.ipUse) && (claim.address != "" || claim.subnetwork == other.subnetwork) {
				blockers = append(blockers, resource.Block(claim.by, "%s is also wanted by %s", claim.name(), other.by))
			}
		}
		earlier[claim.name()] = append(earlier[claim.name()], claim)
		blockers = append(blockers, plan.obstacles(claim)...)
	}
	return blockers, err
}

func changesInterfaces(c reconcile.Change) bool {
	return slices.ContainsFunc(c.Differences, func(d reconcile.Difference) bool { return strings.HasPrefix(d.Field, "networkInterfaces") })
}

// claim finds out who has the IP that use wants.
func (reader addressReader) claim(ctx context.Context, use ipUse, plan ipPlan) (c ipClaim, err error) {
	c = ipClaim{ipUse: use, keyed: use.ip.link().Name != "" || plan[use.by].Action != reconcile.Update}
	if c.address, err = reader.named(ctx, Ref(use.by.Key).link(), use.subnetwork, use.ip); err != nil {
		return c, err
	}
	var replies []doc
	ip := use.ip
	if c.address.link().Name == "" {
		c.address, c.keyed = "", false
		replies, err = reader.possibleHolders(ctx, plan)
	} else if id, ours := reader.Identify(string(c.address)); ours && plan[id].Action != reconcile.Create && plan[id].Action != reconcile.Replace {
		ip, replies, err = reader.usersOf(ctx, c.address)
	}
	for _, reply := range replies {
		for _, held := range reader.usesIn(reply) {
			if (held.ip == ip || held.ip == c.name()) && (c.address != "" || held.subnetwork == "" || held.subnetwork == cmp.Or(use.subnetwork, defaultSubnetwork(use.by))) {
				c.holders = append(c.holders, held)
			}
		}
	}
	return c, err
}

func defaultSubnetwork(user reconcile.ID) Ref {
	return Ref(api.Link{Scope: Ref(user.Key).link().Region(), Collection: subnetworks.Name, Name: defaultNetwork}.Path())
}

// usersOf reads an address's IP, and the rules and VMs on it.
func (reader addressReader) usersOf(ctx context.Context, address Ref) (ip Ref, users []doc, err error) {
	reply, err := reader.address(ctx, address.link())
	if api.IsNotFound(err) {
		return "", nil, nil
	}
	ids, _ := reader.SortUsers(api.Elements[string](reply["users"]))
	for _, id := range ids {
		user, err := reader.Get(ctx, Ref(id.Key).link())
		if err != nil && !api.IsNotFound(err) {
			return "", nil, err
		}
		users = append(users, user)
	}
	return Ref(canonicalIP(codec.TextAt(reply, "address"))), users, err
}

func (reader addressReader) address(ctx context.Context, address api.Link) (doc, error) {
	if !reader.Listing {
		return reader.Get(ctx, address)
	}
	byKey, err := reconcile.Once(reader.Reading, "addresses by key", func() (map[string]doc, error) {
		all, err := reader.ListOnce(ctx, addresses.Name)
		byKey := make(map[string]doc, len(all))
		for _, reply := range all {
			byKey[addresses.ID(codec.TextAt(reply, "region"), codec.TextAt(reply, "name")).Key] = reply
		}
		return byKey, err
	})
	return byKey[address.Path()], err
}

// possibleHolders reads every rule and VM, since nothing else tells who has an IP
// that is not reserved. That is worth it only if the plan takes something away.
func (reader addressReader) possibleHolders(ctx context.Context, plan ipPlan) ([]doc, error) {
	return reconcile.Once(reader.Reading, "holders of IPs", func() ([]doc, error) {
		for id, c := range plan {
			if (id.Kind == instances.Kind || id.Kind == forwardingRules.Kind) && c.Action != reconcile.Create && c.Action != reconcile.Adopt {
				rules, err := reader.ListOnce(ctx, forwardingRules.Name)
				if err != nil {
					return nil, err
				}
				vms, err := reader.ListOnce(ctx, instances.Name)
				return slices.Concat(rules, vms), err
			}
		}
		return nil, nil
	})
}

// obstacles says why the IP's holders leave no room for claim, or not in time.
func (plan ipPlan) obstacles(claim ipClaim) (blockers []reconcile.Blocker) {
	for _, held := range claim.holders {
		c := plan[held.by]
		removed := c.Action == reconcile.Delete || c.Action == reconcile.Replace
		switch {
		case removed && claim.address == "" && held.subnetwork == "":
			blockers = append(blockers, resource.Block(c.ID, "its IP %s is ephemeral and goes with it, but %s is to have it; make it an address in an earlier run", claim.ip, claim.by))
		case c.ID == claim.by, !claim.excludes(held), claim.keyed && claim.sharesKey(held):
		case removed:
			blockers = append(blockers, resource.Block(c.ID, "it holds %s until it is deleted, which is too late for %s; remove it in an earlier run", claim.name(), claim.by))
		case changesInterfaces(c):
			blockers = append(blockers, resource.Block(c.ID, "it holds %s, and giving that up in this run is too late for %s; take it off in an earlier run", claim.name(), claim.by))
		default:
			blockers = append(blockers, resource.Block(claim.by, "%s is held by %s, which stays (leaving an IP out of a declaration does not take it off)", claim.name(), held.by))
		}
	}
	return blockers
}
