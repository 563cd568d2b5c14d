package plan

import (
	"fmt"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// findOutages notes what each change takes from something that stays. Only a run that
// guards against outages reads more in order to tell.
func (d *draft) findOutages() {
	before, after := d.view(false), d.view(true)
	for _, e := range d.all {
		if !e.desired() || e.partOf != nil || !e.creates() && len(e.differences) == 0 {
			continue
		}
		if e.have != nil {
			e.outages = slices.Concat(lostByItself(e, before, after), d.lostByOthers(e, before, after))
		}
		if e.kind.Certificate != nil || e.kind.Serving != nil && e.have != nil {
			e.outages = append(e.outages, d.compareCertificates(e, before, after)...)
		}
	}
	if d.GuardOutages {
		d.needs.Read.Objects = slices.Concat(d.needs.Read.Objects, before.missed, after.missed)
	}
}

func lostByItself(e *decision, before, after *view) (outages []string) {
	if e.kind.Serving == nil {
		return nil
	}
	id := e.folded
	was, is := before.serving(id), after.serving(id)
	if before.disabled(id) {
		return nil // it has no traffic to lose
	}
	if was.Address != "" && after.disabled(id) {
		return []string{"it is disabled"}
	}
	if was.Address != "" && was.Address != is.Address {
		outages = append(outages, "it leaves the address "+was.Address)
	}
	if closed := lists.Filter(was.Ports, func(port string) bool { return !slices.Contains(is.Ports, port) }); len(closed) > 0 {
		outages = append(outages, "it leaves the port "+lists.Abridge(closed, ", "))
	}
	if !slices.Equal(was.TLS, is.TLS) && before.hasTLS(id) && !after.hasTLS(id) {
		outages = append(outages, "it loses its TLS")
	}
	changed := was.Endpoint != is.Endpoint || !slices.Equal(was.Backends, is.Backends)
	if changed && !passesThrough(was) && before.hasBackend(id) && !after.hasBackend(id) {
		outages = append(outages, "it loses its last serving backend")
	}
	return outages
}

// passesThrough is true of an object that only stands for one backend, as a service
// does for its server. Whether losing it is an outage shows in what uses it.
func passesThrough(s kind.Serving) bool {
	return s.Address == "" && len(s.Backends) <= 1 && !slices.ContainsFunc(s.Backends, func(b kind.Backend) bool { return b.Member != "" })
}

// lostByOthers follows an object that stops serving to those that are left with nothing.
func (d *draft) lostByOthers(e *decision, before, after *view) []string {
	wasDisabled, isDisabled := e.kind.Disabled(e.have.Value), e.kind.Disabled(e.goal)
	relays := e.kind.Serving != nil && passesThrough(before.serving(e.folded))
	if wasDisabled || !isDisabled && !relays || !before.isServing(e.folded) || after.isServing(e.folded) {
		return nil
	}
	var victims []ident.ID
	chain := []ident.ID{e.folded}
	for i := 0; i < len(chain); i++ {
		if o := d.snapshot.Get(chain[i]); d.GuardOutages && !d.snapshot.Traced(o) {
			d.needs.Read.ReferrersOf = append(d.needs.Read.ReferrersOf, o.ID)
		}
		for _, user := range d.snapshot.Referrers(chain[i]) {
			switch id := user.Folded; {
			case slices.Contains(chain, id), !after.exists(id), !before.isServing(id), after.hasBackend(id):
			case passesThrough(before.serving(id)):
				chain = append(chain, id)
			default:
				victims = append(victims, user.ID)
				if other := d.decisions[id]; other != nil {
					e.allowsOutage = e.allowsOutage || other.allow.Has(permit.Downtime)
				}
			}
		}
	}
	if len(victims) == 0 {
		return nil
	}
	return []string{lists.Text(ident.SetOf(victims, ident.ID{})) + " is left with no serving backend"}
}

// compareCertificates records those that e stops and starts to present.
func (d *draft) compareCertificates(e *decision, before, after *view) (outages []string) {
	if e.kind.Certificate == nil && slices.Equal(before.serving(e.folded).TLS, after.serving(e.folded).TLS) {
		return nil
	}
	was, is := before.certificates(e.predecessor().folded), after.certificates(e.folded)
	e.oldCertificates, e.newCertificates = notAmong(was, is), notAmong(is, was)
	installed := e.newCertificates
	if e.kind.Certificate != nil {
		e.oldCertificates, e.newCertificates = was, is // a renewed one may read the same
	}
	for _, c := range installed {
		switch {
		case !c.NotAfter.IsZero() && d.Now.After(c.NotAfter):
			outages = append(outages, fmt.Sprintf("the certificate %s expired on %s", c.Subject, c.NotAfter.UTC().Format(time.DateOnly)))
		case d.Now.Before(c.NotBefore):
			outages = append(outages, fmt.Sprintf("the certificate %s is not valid until %s", c.Subject, c.NotBefore.UTC().Format(time.RFC3339)))
		}
	}
	// A certificate that the device has yet to issue tells no names, and may have any.
	if len(is) == 0 || slices.ContainsFunc(is, func(c kind.Certificate) bool { return len(c.Names) == 0 }) {
		return outages
	}
	var lost []string
	for _, old := range e.oldCertificates {
		lost = append(lost, lists.Filter(old.Names, func(name string) bool {
			return !slices.ContainsFunc(is, func(c kind.Certificate) bool { return c.Covers(name) })
		})...)
	}
	if len(lost) > 0 {
		outages = append(outages, "it loses its certificate for "+lists.Abridge(slices.Compact(slices.Sorted(slices.Values(lost))), ", "))
	}
	return outages
}

func notAmong(certificates, others []kind.Certificate) []kind.Certificate {
	return lists.Filter(certificates, func(c kind.Certificate) bool {
		return !slices.ContainsFunc(others, func(other kind.Certificate) bool {
			return c.String() == other.String() && c.NotAfter.Equal(other.NotAfter)
		})
	})
}
